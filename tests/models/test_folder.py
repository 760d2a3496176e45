import codecs
import json
import shutil
import subprocess
from pathlib import Path

import pytest
from safetensors.numpy import load_file

import eventx_jax as ex
from eventx_jax.cli import main
from eventx_jax.models.folder import SHIPPED, load_model, save_model
from eventx_jax.training.loop import train
from eventx_jax.training.run_folder import RunFolder
from tests.samples import gist, rich_documents, train_on, without_scores, write_jsonl
from tests.training.runs import history, snapshot, stop_before_checkpoint

pytestmark = pytest.mark.usefixtures("quick_compiles")

STORED = Path(__file__).parent.parent / "stored"


@pytest.fixture
def folder(demo_run, tmp_path):
    return shutil.copytree(demo_run / "model", tmp_path / "model")


def test_holds_json_and_safetensors_alone(folder):
    assert sorted(path.name for path in folder.iterdir()) == ["model.json", "vocabulary.json", "weights.safetensors"]


@pytest.mark.parametrize("name", ["model.json", "vocabulary.json", "weights.safetensors"])
def test_a_cut_file_is_a_clear_error(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:-9])
    with pytest.raises(ex.EventXError, match="damaged"):
        ex.load(folder)


def test_the_shipped_model_is_refused_with_part_of_its_weights_zeroed(tmp_path):
    folder = shutil.copytree(SHIPPED["chinese"], tmp_path / "model")
    assert ex.load(folder)("仓库起火。").events
    with (folder / "weights.safetensors").open("r+b") as stream:
        stream.seek(3_000_000)
        stream.write(bytes(4_000_000))
    with pytest.raises(ex.EventXError, match=r"weights\.safetensors does not match its checksum"):
        ex.load(folder)


@pytest.mark.parametrize("kind", ["bert", "compact", "nouns"])
def test_every_saved_file_has_a_checksum(kind, tmp_path):
    folder = tmp_path / "model"
    save_model(load_model(STORED / f"{kind}-1"), folder)
    files = [file for file in folder.iterdir() if file.name != "model.json"]
    assert len(files) == 2
    for file in files:
        whole = file.read_bytes()
        middle = len(whole) // 2
        file.write_bytes(whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :])
        with pytest.raises(ex.EventXError, match=f"{file.name} does not match its checksum"):
            load_model(folder)
        file.write_bytes(whole)


def test_line_ends_and_thresholds_may_change(tmp_path):
    folder, original = tmp_path / "model", load_model(STORED / "nouns-1")
    save_model(original, folder)
    features = folder / "features.json"
    features.write_bytes(codecs.BOM_UTF8 + features.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    metadata = json.loads((folder / "model.json").read_bytes())
    metadata["thresholds"]["trigger"] = 0.25
    (folder / "model.json").write_text(json.dumps(metadata, indent=1), newline="\r\n")
    changed = load_model(folder)
    assert (changed.classifier.features, changed.metadata.thresholds.trigger) == (original.classifier.features, 0.25)


def test_files_of_different_models_do_not_mix_even_without_checksums(tmp_path):
    folder = shutil.copytree(STORED / "match-1", tmp_path / "model")
    (folder / "vocabulary.json").write_text('["a"]')
    with pytest.raises(ex.EventXError, match="do not fit"):
        ex.load(folder)


def test_a_later_format_asks_for_an_upgrade(folder):
    (folder / "model.json").write_text('{"format_version": 99}')
    with pytest.raises(ex.EventXError, match="format 99, which needs a newer EventX"):
        ex.load(folder)


def test_a_stored_match_model_of_format_1_still_works():
    assert gist(ex.load(STORED / "match-1")("昨晚，城东一仓库起火，2人受伤。")) == [
        ("起火", [("Time", "昨晚"), ("Location", "城东"), ("Object", "仓库")]),
        ("受伤", [("Participant", "2人")]),
    ]


@pytest.mark.parametrize("name", ["bert-1", "compact-1", "bert-2", "compact-2"])
def test_a_stored_span_model_still_works(name):
    found = ex.load(STORED / name).pipe(rich_documents())
    assert [without_scores(each) for each in found] == [each.to_dict() for each in rich_documents()]


@pytest.mark.parametrize("name", sorted(path.name for path in STORED.iterdir()))
def test_a_stored_folder_opens_unchanged_and_is_saved_as_the_same_model(name, tmp_path):
    original, before = shutil.copytree(STORED / name, tmp_path / "original"), snapshot(STORED / name)
    model = load_model(original)
    assert sorted(snapshot(original).values()) == sorted(before.values())
    save_model(model, tmp_path / "saved")
    shutil.rmtree(original)
    saved = load_model(tmp_path / "saved")
    assert json.loads((tmp_path / "saved/model.json").read_bytes())["format_version"] == 2
    assert saved.metadata == model.metadata
    for key, weight in saved.write(tmp_path).items():
        assert (weight == model.write(tmp_path)[key]).all()


def test_the_first_releases_shipped_model_still_works(tmp_path):
    for name in ("model.json", "vocabulary.json", "weights.safetensors"):
        shown = subprocess.run(
            ["git", "show", f"85a208f:eventx_jax/pretrained/{name}"], capture_output=True, cwd=STORED
        )
        if shown.returncode:
            pytest.skip("needs the repository's history")
        (tmp_path / name).write_bytes(shown.stdout)
    document = ex.load(tmp_path)("昨晚，城东一仓库起火，2人受伤，现场未发生爆炸。")
    assert [(each.trigger.text, each.type, each.negated) for each in document.events] == [
        ("起火", "emergency", False),
        ("受伤", "stateChange", False),
        ("爆炸", "emergency", True),
    ]
    assert gist(document)[0][1] == [("Time", "昨晚"), ("Location", "城东一仓库")]


def test_a_fine_tuned_model_works_once_its_original_is_gone_and_keeps_its_heads_by_name(tmp_path):
    start = shutil.copytree(STORED / "compact-1", tmp_path / "start")
    documents = rich_documents()[1:]  # which lacks the first two types, and so moves every column
    overrides = {"model.encoder": str(start), "model.window": 64, "train.epochs": 1}
    overrides |= {"train.learning_rate": 1e-9, "train.encoder_learning_rate": 1e-9}
    folder = train_on(tmp_path, "custom", documents, rich_documents("！")[1:], overrides)
    shutil.rmtree(start)
    assert len(load_model(folder).metadata.schema.types) == 3
    assert [without_scores(each) for each in ex.load(folder).pipe(documents)] == [each.to_dict() for each in documents]


def test_the_shipped_weights_have_no_head_that_only_training_uses():
    assert [name for name in load_file(SHIPPED["chinese"] / "weights.safetensors") if "imitation" in name] == []


@pytest.mark.parametrize("kind", ["hnn", "dmcnn", "jrnn"])
def test_a_stored_baseline_of_format_1_still_works(kind):
    expected = [("起火", [("Time", "周一"), ("Object", "甲厂")]), ("倒塌", [("Time", "周三"), ("Object", "乙店")])]
    found = gist(ex.load(STORED / f"{kind}-1")("周一甲厂起火，周三乙店倒塌。"))
    assert found == [(trigger, [] if kind == "hnn" else arguments) for trigger, arguments in expected]


@pytest.mark.parametrize("name", ["run-1", "span-run-1", "run-2"])
def test_a_stopped_run_still_resumes(tmp_path, monkeypatch, name):
    monkeypatch.chdir(shutil.copytree(STORED / name, tmp_path / "run"))
    run, before = RunFolder(Path()), Path("metrics.jsonl").read_text()
    train(run.read().settings, run.path)
    # The earlier epochs keep their times, so they were not run again.
    assert run.metrics.read_text().startswith(before)
    assert (len(history(run.path)), run.read().finished) == (before.count("\n") + 1, True)
    assert history(run.path)[-1]["loss"] < history(run.path)[-2]["loss"]


def test_a_run_resumes_after_the_model_that_it_began_from_is_replaced(tmp_path):
    start = shutil.copytree(STORED / "compact-1", tmp_path / "start")
    data = write_jsonl(tmp_path / "data.jsonl", rich_documents() + rich_documents(ending="！"))
    changes = {"data.path": data, "data.dev_share": 0.3, "model.encoder": start, "model.window": 64, "train.epochs": 2}
    arguments = ["train", "--config", "custom", *(f"--config.{key}={value}" for key, value in changes.items())]
    assert main([*arguments, "--workdir", str(tmp_path / "whole")]) == 0
    stop_before_checkpoint(2, [*arguments, "--workdir", str(tmp_path / "stopped")])
    shutil.copytree(STORED / "bert-1", start, dirs_exist_ok=True)
    assert main([*arguments, "--workdir", str(tmp_path / "stopped")]) == 0
    assert history(tmp_path / "stopped") == history(tmp_path / "whole")
