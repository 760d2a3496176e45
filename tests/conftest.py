import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests.samples import TINY_MATCH, rich_documents, tiny_encoder, train_on, write_jsonl

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EVENTX_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def data():
    """The folder of public corpora."""
    if not os.environ.get("EVENTX_DATA"):
        pytest.skip("set EVENTX_DATA to run the tests that need a corpus")
    return Path(os.environ["EVENTX_DATA"]).resolve()


@pytest.fixture(scope="session")
def demo_run(tmp_path_factory):
    from eventx_jax.cli import main

    workdir = tmp_path_factory.mktemp("runs") / "demo"
    assert main(["train", "--config", "demo", "--workdir", str(workdir)]) == 0
    return workdir


@pytest.fixture(scope="session")
def demo(demo_run):
    from eventx_jax import load

    return load(demo_run / "model", precision="float32")


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    return tiny_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="session")
def span_run(tmp_path_factory, encoder):
    """A span model that has learnt `rich_documents`."""
    folder = tmp_path_factory.mktemp("span")
    overrides = {"model.encoder": str(encoder), "model.window": 64, "model.head_size": 64, "model.boundary_size": 16}
    overrides |= {"model.dropout": 0.0, "model.encoder_dropout": 0.0, "model.token_dropout": 0.0}
    overrides |= {
        "train.epochs": 8,
        "train.batch_tokens": 128,
        "train.learning_rate": 5e-3,
        "train.encoder_learning_rate": 3e-3,
    }
    train_on(folder, "custom", rich_documents() * 40, rich_documents(ending="！"), overrides)
    return folder / "run"


@pytest.fixture
def tiny_run(tmp_path):
    """The arguments of `eventx train` for a run of a few seconds."""
    path = write_jsonl(tmp_path / "data.jsonl", rich_documents() + rich_documents(ending="！"))
    overrides = TINY_MATCH | {"data.corpus": "", "data.path": path, "data.dev_share": 0.3}
    return ["train", "--config", "demo", *(f"--config.{key}={value}" for key, value in overrides.items())]
