import logging
import os
import shutil
from functools import partial
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

from tests.samples import rich_documents, tiny_arguments, tiny_encoder, train_on

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
# Most of the suite's time goes on compiling. This level is a third quicker at it, and gives the same numbers.
os.environ.setdefault("XLA_FLAGS", "--xla_backend_optimization_level=1")


@pytest.fixture(scope="session")
def made_once(tmp_path_factory):
    """Give the folder of this name, which the first of pytest's workers to want it fills."""
    base = tmp_path_factory.getbasetemp()
    root = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base

    def folder(name, fill):
        with FileLock(root / f"{name}.lock"):
            if not (root / name).exists():
                (root / name).mkdir()
                fill(root / name)
        return root / name

    return folder


@pytest.fixture(scope="session", autouse=True)
def private_cache(made_once):
    """Not the user's, but one for all workers, so that each program is compiled once."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EVENTX_CACHE", str(made_once("cache", lambda folder: None)))
        yield


@pytest.fixture
def quick_compiles(monkeypatch):
    """For a test that takes only a few steps."""
    import jax

    from tests.quick import QUICK_OPTIONS

    monkeypatch.setattr("eventx_jax.training.step.compiled", partial(jax.jit, compiler_options=QUICK_OPTIONS))


@pytest.fixture(autouse=True)
def plain_logging():
    """Undo what `main` does to the package's logger, so that `caplog` sees each message once."""
    log = logging.getLogger("eventx_jax")
    log.handlers, log.propagate = [], True


@pytest.fixture(scope="session")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (program := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium on PATH")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    quiet += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=quiet)


@pytest.fixture
def new_tab(browser):
    """Open a page that fails its test on any script error, dialog or blocked resource."""
    pages, problems = [], []

    def opened(locale="en-US", **options):
        pages.append(page := browser.new_page(locale=locale, **options))
        page.on("pageerror", problems.append)
        page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda message: "Content Security Policy" in message.text and problems.append(message.text))
        return page

    yield opened
    for page in pages:
        page.close()
    assert problems == []


@pytest.fixture
def tab(new_tab):
    return new_tab()


@pytest.fixture(scope="session")
def data():
    """The folder of public corpora."""
    if not os.environ.get("EVENTX_DATA"):
        pytest.skip("set EVENTX_DATA to run the tests that need a corpus")
    return Path(os.environ["EVENTX_DATA"]).resolve()


@pytest.fixture(scope="session")
def demo_run(made_once):
    from eventx_jax.cli import main

    def train(workdir):
        assert main(["train", "--config", "demo", "--workdir", str(workdir)]) == 0

    return made_once("demo", train)


@pytest.fixture(scope="session")
def demo(demo_run):
    from eventx_jax import load

    return load(demo_run / "model", precision="float32")


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    return tiny_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="session")
def span_run(made_once, encoder):
    """A span model that has learnt `rich_documents`."""
    overrides = {"model.encoder": str(encoder), "model.window": 64, "model.head_size": 64, "model.boundary_size": 16}
    overrides |= {"model.dropout": 0.0, "model.encoder_dropout": 0.0, "model.token_dropout": 0.0}
    overrides |= {
        "train.background_rate": 0,  # this encoder knows too few characters to read other topics
        "train.epochs": 8,
        "train.batch_tokens": 128,
        "train.learning_rate": 5e-3,
        "train.encoder_learning_rate": 3e-3,
    }
    train, dev = rich_documents() * 40, rich_documents(ending="！")
    return made_once("trained-span", lambda folder: train_on(folder, "custom", train, dev, overrides)) / "run"


@pytest.fixture
def tiny_run(tmp_path):
    return tiny_arguments(tmp_path)
