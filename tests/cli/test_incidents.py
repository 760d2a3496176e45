"""The command and `ex.incidents`, with the shipped model on the invented articles."""

import json
import pickle
import shutil
from datetime import date
from functools import cache
from pathlib import Path

import pytest

import eventx_jax as ex
from eventx_jax import extractor
from eventx_jax.bulk import cluster
from eventx_jax.bulk import rows as call
from eventx_jax.cli import incidents as command
from eventx_jax.cli import main

FIRE = "昨晚，广东省佛山市一仓库发生火灾，造成2人死亡。"
ARTICLES = [json.loads(line) for line in command.EXAMPLE.read_bytes().splitlines()]
load_once = cache(extractor.load_incidents)


@pytest.fixture(autouse=True)
def one_model(monkeypatch):
    monkeypatch.setattr(extractor, "load_incidents", load_once)


@pytest.fixture
def run(capsys):
    def records(*arguments):
        assert main(["incidents", *map(str, arguments)]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return records


def sources(rows):
    return [[source["id"] for source in row["sources"]] for row in rows]


def test_the_example_has_a_rising_toll_and_a_drill_that_gives_no_row(run):
    rows = run("--example")
    places = [(row["date"], row["province"]) for row in rows]
    assert places == [("2024-03-12", "广东"), ("2024-03-15", "云南"), ("2024-03-18", "四川")]
    assert sources(rows) == [["invented-3", "invented-1"], ["invented-4"], ["invented-5"]]
    fire, road, _ = rows
    assert (fire["kind"], fire["dead"], fire["missing"], road["injured_at_least"]) == ("fire", 4, None, True)
    assert ex.incidents(ARTICLES[::-1]) == ex.incidents(command.EXAMPLE) == rows


def test_a_name_chooses_the_report_or_geojson(run, tmp_path):
    assert run("--example", "-o", tmp_path / "a.html") == run("--example", "-o", tmp_path / "a.geojson") == []
    page = (tmp_path / "a.html").read_text("utf-8")
    assert ('["电线短路","cause"]' in page, ARTICLES[2]["title"] in page) == (True, True)
    assert ("已被警方控制" in page, "did not happen" in page) == (False, False)  # no other sentence, and no other field
    features = json.loads((tmp_path / "a.geojson").read_bytes())["features"]
    assert [each["id"] for each in features] == [row["id"] for row in run("--example")]


def test_by_document_keeps_the_records_and_names_each_incidents_row(run):
    fire, road, landslide = (row["id"] for row in run("--example"))
    documents = run("--example", "--by-document")
    stories = [[each["story"] for each in document.pop("incidents")] for document in documents]
    assert stories == [[fire], [], [fire], [road], [landslide]]
    assert documents == [each | {"text": f"{each['title']}\n\n{each['text']}"} for each in ARTICLES]


def test_a_title_is_joined_once_and_a_record_with_no_id_is_named_by_its_place(run, tmp_path):
    records = [{"标题": "快讯", "正文": "起火"}, {"id": None, "title": "佛山 快讯", "text": " 佛山快讯 起火"}]
    records += [{"id": 0, "title": "快讯", "text": ""}, {"id": "", "title": {"a": 1}, "text": "起火"}]
    (path := tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, records)))
    assert [(each["id"], each["text"]) for each in run(path, "--text", "好", "--by-document")] == [
        ("text 1", "好"),
        (f"{path}, line 1", "快讯\n\n起火"),
        (f"{path}, line 2", " 佛山快讯 起火"),
        (0, "快讯"),
        (f"{path}, line 4", "起火"),
    ]


def test_a_job_that_is_stopped_before_it_writes_resumes(run, tmp_path, monkeypatch, capsys):
    def stop(*_):
        raise KeyboardInterrupt

    arguments = ["incidents", str(command.EXAMPLE), "-o", str(output := tmp_path / "rows.jsonl")]
    with monkeypatch.context() as patch:
        patch.setattr(command, "write_stream", stop)
        assert (main(arguments), output.exists()) == (130, False)
    assert main(arguments) == 0
    assert ("Resuming after 5" in capsys.readouterr().err, list(tmp_path.iterdir())) == (True, [output])
    assert [json.loads(line) for line in output.read_bytes().splitlines()] == run("--example")


def test_rays_reader_and_worker_give_the_same_rows(run, monkeypatch):
    """Without Ray itself, which takes ten seconds to start."""

    def in_this_process(job, *_):
        worker = cluster._Worker(job, cpus=1)
        for group in cluster._read({"files": pickle.dumps(job.files)}, pickle.loads(pickle.dumps(job)), Path.cwd()):
            yield from pickle.loads(worker(group)["group"])[0]

    monkeypatch.setattr(cluster, "extract_on_ray", in_this_process)
    monkeypatch.setenv("PJRT_NPROC", "1")  # so that the worker's setting is undone
    assert run("--example", "--ray") == run("--example")


def test_no_incidents_is_said_and_is_no_error(tmp_path, capsys):
    assert main(["incidents", "--text", "今天天气很好。Двое погибли при пожаре.", "-o", str(tmp_path / "a.json")]) == 0
    errors = capsys.readouterr().err
    assert ((tmp_path / "a.json").read_text(), "No incidents" in errors, "not read" in errors) == ("[]\n", True, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a.jsonl -o a.jsonl", "is also an input"),
        ("a.jsonl -o b.pdf", ".pdf files are not written"),
        ("a.jsonl --by-document -o b.csv", "end its name in .jsonl, .ndjson, .json"),
        ("a.jsonl --by-document --to table", "writes jsonl or json"),
        ("a.jsonl --example", "leave it out"),
        ("a.jsonl --kind fires", "earthquake"),
        ("a.jsonl --kind fires --ray", "earthquake"),
    ],
)
def test_a_mistake_gets_one_message(arguments, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copy(command.EXAMPLE, "a.jsonl")
    assert main(["incidents", *arguments.split()]) == 1
    output, errors = capsys.readouterr()
    assert (output, errors.count("\n"), message in errors) == ("", 1, True)
    assert (tmp_path / "a.jsonl").read_bytes() == command.EXAMPLE.read_bytes()


def test_the_call_takes_one_text_or_several_and_keeps_its_model(monkeypatch):
    [row] = rows = ex.incidents(FIRE, date=date(2024, 1, 2))
    assert (row["date"], row["dead"], "<td>2024-01-01</td>" in rows._repr_html_()) == ("2024-01-01", 2, True)
    monkeypatch.setattr(call, "load_incidents", None)
    assert sources(ex.incidents(iter(["好", ex.Document(text=FIRE)]))) == [[1]]
    assert ex.incidents([]) == []


def test_the_call_takes_a_pandas_table_and_its_rows_make_one():
    pandas = pytest.importorskip("pandas")
    news = pandas.DataFrame(
        {"正文": ["好", FIRE], "title": ["好", None], "date": pandas.to_datetime([None, "2024-01-02"])}
    )
    table = pandas.DataFrame(ex.incidents(news))
    assert table[["kind", "date", "dead"]].to_numpy().tolist() == [["fire", "2024-01-01", 2]]


@pytest.mark.parametrize(
    ("reports", "message"),
    [([FIRE, None], r"documents\[1\]: expected a str"), ([{"a": 1}], 'no "text"'), (__file__, "pass Path")],
)
def test_the_call_names_what_it_cannot_read(reports, message):
    with pytest.raises(ex.EventXError, match=message):
        ex.incidents(reports)
