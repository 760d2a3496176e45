import csv
import json

import pytest

from eventx_jax import Document, EventXError, read
from eventx_jax.cli import main
from eventx_jax.config import DataSettings
from eventx_jax.corpora import load_splits
from eventx_jax.formats.jsonl import to_line
from tests.samples import event, rich_documents, write_jsonl


def test_a_spreadsheet_of_news_becomes_a_spreadsheet_of_events(tmp_path, capsys):
    table = "编号,报道,见报\n7,12月31日晚，城东一仓库起火。,2024/1/2\n8,昨天，一辆客车侧翻。,\n"
    (tmp_path / "news.csv").write_text(table, encoding="gbk")
    options = ["--text-column", "报道", "--date-column", "见报", "--date", "2020-03-01"]
    assert main(["extract", str(tmp_path / "news.csv"), *options, "-o", str(tmp_path / "events.csv")]) == 0
    rows = csv.DictReader((tmp_path / "events.csv").read_text("utf-8-sig").splitlines())
    assert [(row["编号"], row["trigger"], row["time_from"]) for row in rows] == [
        ("7", "起火", "2023-12-31 18:00:00"),
        ("8", "侧翻", "2020-02-29 00:00:00"),
    ]
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("bad", [b"{", b'{"text": 3}', '{"text": "起火'.encode()[:-1] + b'"}'])
def test_a_bad_record_is_reported_and_the_rest_are_kept(tmp_path, capsys, bad):
    lines = list(map(to_line, rich_documents()))
    (tmp_path / "in.jsonl").write_bytes(b"".join([*lines[:2], bad + b"\n", *lines[2:]]))
    assert main(["convert", str(tmp_path / "in.jsonl"), "-o", str(tmp_path / "out.jsonl")]) == 1
    assert "in.jsonl, line 3: " in capsys.readouterr().err
    assert list(read(tmp_path / "out.jsonl")) == rich_documents()


def test_a_bad_file_does_not_stop_its_folder(tmp_path, capsys):
    (tmp_path / "a.xml").write_text("<broken")
    (tmp_path / "b.txt").write_text("起火", encoding="utf-8")
    assert main(["convert", str(tmp_path)]) == 1
    output, errors = capsys.readouterr()
    assert (json.loads(output)["text"], "a.xml: broken XML" in errors) == ("起火", True)


def test_brat_never_replaces_a_folder_of_corrections(tmp_path, capsys):
    arguments = ["convert", str(write_jsonl(tmp_path / "a.jsonl", rich_documents())), "--to", "brat"]
    assert [main([*arguments, "-o", str(tmp_path / "out")]) for _ in range(2)] == [0, 1]
    assert "already holds files" in capsys.readouterr().err


@pytest.mark.parametrize(("form", "suffix"), [("brat", ""), ("doccano", ".jsonl"), ("label-studio", ".json")])
def test_training_and_scoring_take_a_tools_files(tmp_path, capsys, form, suffix):
    for split, ending in (("train", "。"), ("dev", "了")):
        source = write_jsonl(tmp_path / "source.jsonl", rich_documents(ending))
        assert main(["convert", str(source), "--to", form, "-o", str(tmp_path / "data" / f"{split}{suffix}")]) == 0
    kept = 5 if form == "doccano" else 6  # which cannot tell a text with no events from one that nobody read
    assert [len(each) for each in load_splits(DataSettings(path=str(tmp_path / "data")))[:3]] == [kept, kept, 0]
    dev = str(tmp_path / "data" / f"dev{suffix}")
    assert main(["eval", "--gold", dev, "--from", form, "--predictions", dev, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["typed_role"]["gold"] == 11


def test_check_counts_and_names_the_place_of_each_finding(tmp_path, capsys):
    text = "The explosion hit"
    cut = Document(id=1, text=text, events=[event(text, "explo", "Injury", [("place", "The ")])])
    far = Document(id=1, text=(text := "甲" + "啊" * 300 + "火"), events=[event(text, "火", None, [("place", "甲")])])
    write_jsonl(tmp_path / "train.jsonl", [*rich_documents(), rich_documents()[0], cut, far])
    write_jsonl(tmp_path / "dev.jsonl", rich_documents()[1:2]).open("a").write(
        json.dumps(cut.to_dict() | {"text": "x" * 20})
    )
    assert main(["check", str(tmp_path), "--json"]) == 1
    report = json.loads(capsys.readouterr().out)
    assert (report["splits"]["train"]["events"], report["labels"]["role"]["victim"]) == (11, {"train": 3, "dev": 1})
    found = [(each["kind"], each["place"].removeprefix(f"{tmp_path}/")) for each in report["findings"]]
    assert [each for each in found if each[0] != "rare label"] == [
        ("bad record", "dev.jsonl, line 2 (id 1)"),
        ("misaligned span", "train.jsonl, line 5"),
        ("duplicate text", "train.jsonl, line 7"),
        *[("misaligned span", "train.jsonl, line 8 (id 1)")] * 2,
        ("duplicate id", "train.jsonl, line 9 (id 1)"),
        ("distant argument", "train.jsonl, line 9 (id 1)"),
        ("text in two splits", "dev.jsonl, line 1"),
        ("label spelt two ways", "train.jsonl, line 8 (id 1)"),
    ]
    assert ("rare label", "train.jsonl, line 4") in found
    assert main(["check", str(tmp_path / "train.jsonl")]) == 0
    assert "Duplicate text (1)" in capsys.readouterr().out


@pytest.mark.parametrize(
    "labels",
    [
        {"Events": [{"trigger": {"start": 2, "end": 4, "text": "起火"}}]},
        {"labels": [{"trigger": ["起火", 2]}]},
        {"gold": [{"event_trigger": "起火"}]},
    ],
)
def test_labels_in_no_known_form_are_a_finding_and_stop_training(tmp_path, capsys, labels):
    path = write_jsonl(tmp_path / "a.jsonl", rich_documents())
    path.open("a").write(json.dumps({"text": "仓库起火"} | labels))
    assert main(["check", str(path), "--json"]) == 0
    (finding,) = [each for each in json.loads(capsys.readouterr().out)["findings"] if each["kind"] == "not kept"]
    assert (finding["place"], f'"{min(labels)}"' in finding["message"]) == (f"{path}, line 7", True)
    with pytest.raises(EventXError, match="line 7: has labels under"):
        load_splits(DataSettings(path=str(path)))


def test_eval_and_check_count_events_that_they_take_for_one(tmp_path, capsys):
    text = "甲和乙分别收购了丙和丁"
    deals = [event(text, "收购", "收购", [("买方", buyer)]) for buyer in "甲乙乙"]
    path = str(write_jsonl(tmp_path / "a.jsonl", [Document(text=text, events=deals)]))
    assert main(["eval", "--gold", path, "--predictions", path]) == main(["check", path]) == 0
    output, errors = capsys.readouterr()
    assert "2 gold event(s) have the trigger and type of another" in errors
    assert "1 event(s) have the trigger, type and arguments of another" in output
