import json
import shutil

import pytest

import eventx_jax as ex
from eventx_jax.cli import main
from eventx_jax.corpora.packaged import DEMO_CORPUS
from eventx_jax.training.run_folder import RunFolder
from tests.samples import TINY_MATCH, event, gist, train_on
from tests.training.runs import snapshot, stop_before_checkpoint

pytestmark = pytest.mark.usefixtures("quick_compiles")


def test_a_run_holds_its_stages_its_curves_and_the_best_model(demo_run, capsys):
    lines = [json.loads(line) for line in (demo_run / "metrics.jsonl").read_text().splitlines()]
    assert [line["stage"] for line in lines] == ["trigger"] * 2 + ["argument"] * 3 + ["joint"] * 20
    assert list(lines[-1]) == ["stage", "epoch", "seconds", "loss", "dev"]
    assert (demo_run / "curves.png").read_bytes().startswith(b"\x89PNG")
    assert main(["eval", "--config", "demo", "--workdir", str(demo_run), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    best = max(sum(line["dev"].values()) for line in lines[5:])
    assert sum(report[row]["f1"] for row in lines[-1]["dev"]) == pytest.approx(best, abs=0.02)


def test_a_finished_run_is_never_overwritten(demo_run, capsys):
    before, arguments = snapshot(demo_run), ["train", "--config", "demo", "--workdir", str(demo_run)]
    assert main(arguments) == 0
    assert "nothing was trained" in capsys.readouterr().err
    assert main([*arguments, "--config.train.epochs=21"]) == 1
    assert "finished run that differs from this one: train.epochs was 20, now 21" in capsys.readouterr().err
    assert snapshot(demo_run) == before


def test_a_stopped_run_resumes_only_as_it_began(tiny_run, tmp_path, capsys):
    arguments = [*tiny_run, "--workdir", str(tmp_path / "run")]
    stop_before_checkpoint(2, arguments)
    assert main([*arguments, "--config.train.seed=1"]) == 1
    assert "train.seed was 0, now 1" in capsys.readouterr().err
    with RunFolder(tmp_path / "run").locked():
        assert main(arguments) == 1
    assert "another run is training here" in capsys.readouterr().err
    with (tmp_path / "data.jsonl").open("a") as data:
        data.write('{"text": "more"}\n')
    assert main(arguments) == 1
    assert "the data has changed" in capsys.readouterr().err


def test_a_finished_run_without_a_whole_model_is_an_error(demo_run, tmp_path, capsys):
    run = shutil.copytree(demo_run, tmp_path / "run")
    arguments = ["train", "--config", "demo", "--workdir", str(run)]
    (run / "model" / "weights.safetensors").unlink()
    assert main(arguments) == 1
    assert "the model folder is damaged" in capsys.readouterr().err
    shutil.rmtree(run / "model")
    assert main(arguments) == 1
    assert f"{run / 'model'}: the run's best model is missing" in capsys.readouterr().err


def test_a_stopped_run_goes_on_only_with_its_model(tiny_run, tmp_path, capsys):
    run = RunFolder(tmp_path / "run")
    arguments = [*tiny_run, "--workdir", str(run.path)]
    stop_before_checkpoint(2, arguments)
    assert not run.model.exists()  # none is kept before the joint stage, and none is missed
    stop_before_checkpoint(5, arguments)
    aside = run.model.rename(tmp_path / "aside")
    assert main(arguments) == 1
    assert "the run's best model is missing" in capsys.readouterr().err
    assert not run.read().finished
    aside.rename(run.model)
    assert main(arguments) == 0


def test_someone_elses_model_folder_is_left_alone(tiny_run, tmp_path, capsys):
    (tmp_path / "model").mkdir()
    assert main([*tiny_run, "--workdir", str(tmp_path)]) == 1
    assert "holds model but is not a run's folder" in capsys.readouterr().err


def test_twenty_sentences_are_memorised(tmp_path):
    reports = list(ex.read(DEMO_CORPUS))[:7]
    assert sum(report.text.count("。") for report in reports) >= 20
    dev = [ex.Document(text=report.text + "好", events=report.events) for report in reports]
    overrides = {
        "model.dropout": 0.0,
        "model.token_dropout": 0.0,
        "train.epochs": 8,
        "train.trigger_epochs": 0,
        "train.argument_epochs": 0,
    }
    extractor = ex.load(train_on(tmp_path, "demo", reports * 8, dev, overrides))
    assert [gist(each) for each in extractor.pipe(reports)] == [gist(each) for each in reports]


@pytest.mark.parametrize("config", ["demo", "custom"])
def test_bare_triggers_and_texts_without_events_train(tmp_path, encoder, config):
    def labelled(ending):
        return [
            ex.Document(text="仓库起火" + ending, events=[event("仓库起火", "起火")]),
            ex.Document(text="天气很好" + ending),
            ex.Document(text=""),
        ]

    overrides = (
        TINY_MATCH
        if config == "demo"
        else {"model.encoder": str(encoder), "model.window": 32, "train.batch_tokens": 32}
    )
    model = train_on(
        tmp_path,
        config,
        labelled("。") * 40,
        labelled("！")[:2],
        overrides | {"train.epochs": 3, "train.learning_rate": 1e-2},
    )
    assert [gist(each) for each in ex.load(model).pipe(labelled("。"))] == [[("起火", [])], [], []]
