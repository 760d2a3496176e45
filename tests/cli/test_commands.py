import io
import json
import os
import subprocess
import sys

import pytest
from rich.cells import cell_len

from eventx_jax import Document
from eventx_jax.cli import main
from eventx_jax.render.events import event_table
from tests.samples import event, rich_documents, write_jsonl

TEXT = "昨晚，城东一仓库起火，2人受伤。"
RUN_MAIN = "import sys; from eventx_jax.cli import main; sys.exit(main())"


@pytest.fixture
def extract(demo_run):
    return ["extract", "--model", str(demo_run / "model")]


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def triggers(record):
    return [each["trigger"]["text"] for each in record["events"]]


def test_extracts_from_text_files_and_folders_in_order(extract, tmp_path, capsys):
    (tmp_path / "a.txt").write_bytes((TEXT + "\r\n").encode("gbk"))
    (tmp_path / "b.jsonl").write_text(json.dumps({"id": 1, "text": TEXT, "url": "u", "events": "old"}))
    (tmp_path / "._a.txt").write_bytes(b"\x00\x05\x16")
    assert main([*extract, "--text", TEXT, str(tmp_path)]) == 0
    found = records(capsys.readouterr().out)
    assert [triggers(each) for each in found] == [["起火", "受伤"]] * 3
    assert [each.get("id") for each in found] == [None, str(tmp_path / "a.txt"), 1]
    assert (found[1]["text"], found[2]["url"]) == (TEXT + "\r\n", "u")


@pytest.mark.parametrize("piped", [TEXT, json.dumps({"text": TEXT})])
def test_reads_standard_input(extract, piped, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped.encode())))
    assert main(extract) == 0
    assert [triggers(each) for each in records(capsys.readouterr().out)] == [["起火", "受伤"]]


def test_output_is_utf8_in_any_locale(extract):
    environment = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [sys.executable, "-c", RUN_MAIN, *extract, "--text", TEXT], env=environment, capture_output=True
    )
    assert triggers(json.loads(done.stdout.decode("utf-8"))) == ["起火", "受伤"]


def test_a_failed_job_leaves_the_old_output_and_never_overwrites_its_input(extract, tmp_path, capsys):
    bad, output = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
    bad.write_text("\n{")
    output.write_text("old")
    assert main([*extract, str(bad), "-o", str(output)]) == 1
    assert "in.jsonl, line 2: not JSON" in capsys.readouterr().err
    assert main([*extract, str(output), "-o", str(output)]) == 1
    assert "is also an input" in capsys.readouterr().err
    assert output.read_text() == "old"
    assert sorted(tmp_path.iterdir()) == [bad, output]


def test_scoring_a_model_equals_scoring_its_saved_predictions(span_run, tmp_path, capsys):
    gold, predictions = str(write_jsonl(tmp_path / "gold.jsonl", rich_documents())), str(tmp_path / "out.jsonl")
    assert main(["extract", gold, "--model", str(span_run), "-o", predictions]) == 0
    assert main(["eval", "--gold", gold, "--predictions", predictions, "--json"]) == 0
    assert main(["eval", "--gold", gold, "--model", str(span_run), "--json"]) == 0
    saved, direct = records(capsys.readouterr().out)
    assert direct.pop("out_of_reach")["relations"] == {"count": 0, "gold": 1}
    assert saved == direct
    assert saved["typed_role"]["f1"] == saved["causal"]["f1"] == 100


def test_eval_prints_its_tables(demo_run, capsys):
    assert main(["eval", "--config", "demo", "--workdir", str(demo_run), "--errors"]) == 0
    output = capsys.readouterr().out
    for expected in (
        "Exact span, on dev",
        "95% interval",
        "Participant",
        "Token level",
        "trigger_macro",
        "missed role",
    ):
        assert expected in output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["extract", "--model", "nowhere", "--text", "火"], "nowhere: not a model folder"),
        (["extract", "--model", "nowhere", "absent.txt"], "absent.txt: no such file"),
        (["train", "--config", "absent"], "the presets are cec, "),
        (["train", "--config", "custom"], "--config.data.path"),
        (["eval", "--config", "cec"], "train first"),
        (["eval", "--model", "m"], "--gold"),
    ],
)
def test_bad_input_gets_one_message(arguments, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(arguments) == 1
    output, errors = capsys.readouterr()
    assert (output, errors.count("\n")) == ("", 1)
    assert message in errors


def test_help_does_not_import_jax_or_the_readers_libraries():
    code = "import sys, atexit; atexit.register(lambda: print(*sys.modules)); " + RUN_MAIN
    imported = subprocess.check_output([sys.executable, "-c", code, "--help"], text=True).splitlines()[-1].split()
    heavy = "jax numpy chardet feedparser lxml mammoth markdown_it openpyxl pyarrow pypdf trafilatura xlrd xlsxwriter"
    assert "eventx_jax.formats.catalogue" in imported
    assert set(imported) & set(heavy.split()) == set()


def test_the_table_aligns_chinese_and_keeps_text_as_text():
    text = "\x1b[2J[bold]仓库未起火，a collapse"
    events = [
        event(text, "起火", "one", [("Object", "\x1b[2J[bold]仓库")], negated=True),
        event(text, "collapse", "two"),
    ]
    output = event_table(Document(text=text, events=events))
    assert "\x1b" not in output
    first, second = output.splitlines()[3:5]
    assert "起火 (negated)" in first
    assert "[bold]仓库" in first
    assert cell_len(first.partition("one")[0]) == cell_len(second.partition("two")[0])
