import csv
import gzip
import io
import json
import lzma
import subprocess

import pytest
from openpyxl import load_workbook

from eventx_jax.cli import main
from tests.samples import EVENTX, rich_documents, write_jsonl


@pytest.fixture
def source(tmp_path):
    return write_jsonl(tmp_path / "in.jsonl", rich_documents()[2:4])


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_a_log_that_the_shell_appends_to_survives(source, tmp_path, name):
    (log := tmp_path / "log").write_bytes(b"earlier\n")
    with log.open("ab") as stream:
        subprocess.run([*EVENTX, "convert", source, "-o", name], stdout=stream, check=True)
    assert log.read_bytes() == b"earlier\n" + source.read_bytes()


def test_an_input_is_not_overwritten_through_the_shell(source):
    before = source.read_bytes()
    with source.open("rb") as reading, source.open("ab") as appending:
        runs = [
            subprocess.run([*EVENTX, "extract", "-o", source], stdin=reading, stderr=subprocess.PIPE),
            subprocess.run([*EVENTX, "convert", source], stdout=appending, stderr=subprocess.PIPE),
        ]
    assert [(each.returncode, b"is also an input" in each.stderr) for each in runs] == [(1, True)] * 2
    assert source.read_bytes() == before


@pytest.mark.parametrize("command", ["convert", "extract"])
@pytest.mark.parametrize(("name", "content"), [("a.jsonl", ""), ("a.txt", "\n"), ("a.csv", "id,text\n")])
def test_an_empty_input_replaces_no_earlier_result(tmp_path, capsys, command, name, content):
    (tmp_path / name).write_text(content)
    (output := tmp_path / "out.jsonl").write_text("old")
    assert main([command, str(tmp_path / name), "-o", str(output)]) == 1
    assert (output.read_text(), "is left as it was" in capsys.readouterr().err) == ("old", True)
    assert main(["convert", str(tmp_path / name), "-o", str(tmp_path / "new.jsonl")]) == 0


def test_a_read_only_file_is_not_replaced(source, tmp_path, capsys):
    (output := tmp_path / "out.jsonl").write_text("old")
    output.chmod(0o444)
    assert main(["convert", str(source), "-o", str(output)]) == 1
    assert (output.read_text(), "is read-only" in capsys.readouterr().err) == ("old", True)


def lines(data):
    return [json.loads(line) for line in data.splitlines()]


def rows(data, delimiter=","):
    return [row["trigger"] for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")), delimiter=delimiter)]


@pytest.mark.parametrize("command", ["convert", "extract"])
@pytest.mark.parametrize(
    ("name", "items"),
    [
        ("x.jsonl.gz", lambda data: lines(gzip.decompress(data))),
        ("x.ndjson.xz", lambda data: lines(lzma.decompress(data))),
        ("x.csv.gz", lambda data: rows(gzip.decompress(data))),
        ("x.TSV", lambda data: rows(data, "\t")),
        ("x.json", json.loads),
        ("x.xlsx", lambda data: list(load_workbook(io.BytesIO(data)).active.values)[1:]),
    ],
)
def test_each_suffix_gives_what_it_says(tmp_path, command, name, items):
    source = write_jsonl(tmp_path / "in.jsonl", rich_documents()[2:3] * 3)
    assert main([command, str(source), "-o", str(tmp_path / name)]) == 0
    assert len(items((tmp_path / name).read_bytes())) == 3


@pytest.mark.parametrize("name", ["x.xls", "x.pdf", "x.zip", "x.xml", "x.md", "x.jsonl.zst"])
def test_a_suffix_that_would_lie_is_refused(source, tmp_path, capsys, name):
    assert main(["convert", str(source), "-o", str(tmp_path / name)]) == 1
    assert "files are not written" in capsys.readouterr().err


def test_text_left_unread_is_counted(capsys):
    assert main(["extract", "--text", "仓库起火。Два тела."]) == 0
    assert "the model does not read: 9, in document 1" in capsys.readouterr().err
