import codecs
import json
import shutil
from pathlib import Path

import pytest

import eventx_jax as ex
from eventx_jax.bundle import SHIPPED, load_bundle
from eventx_jax.cli import main
from eventx_jax.training.loop import train
from eventx_jax.training.run_folder import RunFolder
from tests.samples import gist, rich_documents, without_scores, write_jsonl
from tests.training.runs import history, stop_before_checkpoint

STORED = Path(__file__).parent / "stored"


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
    folder = shutil.copytree(SHIPPED, tmp_path / "model")
    assert ex.load(folder)("仓库起火。").events
    with (folder / "weights.safetensors").open("r+b") as stream:
        stream.seek(3_000_000)
        stream.write(bytes(4_000_000))
    with pytest.raises(ex.EventXError, match=r"weights\.safetensors does not match its checksum"):
        ex.load(folder)


@pytest.mark.parametrize("kind", ["bert", "compact", "nouns"])
def test_every_saved_file_has_a_checksum(kind, tmp_path):
    folder = tmp_path / "model"
    load_bundle(STORED / f"{kind}-1").save(folder)
    files = [file for file in folder.iterdir() if file.name != "model.json"]
    assert len(files) == 2
    for file in files:
        whole = file.read_bytes()
        middle = len(whole) // 2
        file.write_bytes(whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :])
        with pytest.raises(ex.EventXError, match=f"{file.name} does not match its checksum"):
            load_bundle(folder)
        file.write_bytes(whole)


def test_line_ends_and_thresholds_may_change(tmp_path):
    folder, original = tmp_path / "model", load_bundle(STORED / "nouns-1")
    original.save(folder)
    features = folder / "features.json"
    features.write_bytes(codecs.BOM_UTF8 + features.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    metadata = json.loads((folder / "model.json").read_bytes())
    metadata["thresholds"]["trigger"] = 0.25
    (folder / "model.json").write_text(json.dumps(metadata, indent=1), newline="\r\n")
    changed = load_bundle(folder)
    assert (changed.model.features, changed.metadata.thresholds.trigger) == (original.model.features, 0.25)


def test_files_of_different_models_do_not_mix_even_without_checksums(tmp_path):
    folder = shutil.copytree(STORED / "match-1", tmp_path / "model")
    (folder / "vocabulary.json").write_text('["a"]')
    with pytest.raises(ex.EventXError, match="does not fit"):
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


@pytest.mark.parametrize("encoder", ["bert", "compact"])
def test_a_stored_span_model_of_format_1_still_works(encoder):
    found = ex.load(STORED / f"{encoder}-1").pipe(rich_documents())
    assert [without_scores(each) for each in found] == [each.to_dict() for each in rich_documents()]


@pytest.mark.parametrize("kind", ["hnn", "dmcnn", "jrnn"])
def test_a_stored_baseline_of_format_1_still_works(kind):
    expected = [("起火", [("Time", "周一"), ("Object", "甲厂")]), ("倒塌", [("Time", "周三"), ("Object", "乙店")])]
    found = gist(ex.load(STORED / f"{kind}-1")("周一甲厂起火，周三乙店倒塌。"))
    assert found == [(trigger, [] if kind == "hnn" else arguments) for trigger, arguments in expected]


def test_a_stopped_run_of_format_1_still_resumes(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED / "run-1", tmp_path / "run"))
    run, before = RunFolder(Path()), Path("metrics.jsonl").read_text()
    train(run.read().settings, run.path)
    # The first two epochs keep their times, so they were not run again.
    assert run.metrics.read_text().startswith(before)
    assert (len(history(run.path)), run.read().finished) == (3, True)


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
