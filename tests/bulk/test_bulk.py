import json
import os
import resource
import subprocess
import time

import pytest

import eventx_jax as ex
from eventx_jax.cli import main
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.writing import write
from eventx_jax.storage import locked
from tests.samples import EVENTX, rich_documents, without_scores, write_jsonl

TEXT = "昨晚，城东一仓库起火，2人受伤。"


@pytest.fixture(scope="module")
def job(demo_run, tmp_path_factory):
    """The arguments for several groups' worth of work, and what an unbroken run writes."""
    folder = tmp_path_factory.mktemp("bulk")
    for part in range(2):
        documents = [ex.Document(id=f"{part}-{number}", text=TEXT + "好的，" * (number % 300)) for number in range(700)]
        write_jsonl(folder / f"{part}.jsonl", documents)
    arguments, output = ["extract", str(folder), "--model", str(demo_run)], folder.with_suffix(".jsonl")
    assert main([*arguments, "-o", str(output)]) == 0
    return arguments, output


def journal_size(folder):
    return sum(path.stat().st_size for path in folder.glob(".*.partial/*.jsonl"))


def test_a_killed_job_and_then_a_full_disk_resume_to_the_same_bytes(job, tmp_path, capsys):
    arguments, expected = [*job[0], "-o", str(output := tmp_path / "out.jsonl")], job[1].read_bytes()
    output.write_text("old")
    with subprocess.Popen([*EVENTX, *arguments]) as process:
        while journal_size(tmp_path) < len(expected) // 4 and process.poll() is None:
            time.sleep(0.005)
        process.kill()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(expected) - 100, limits[1]))
    try:
        assert main(arguments) == 1
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    errors = capsys.readouterr().err
    assert ("Resuming after" in errors, "could not be written" in errors, output.read_text()) == (True, True, "old")
    assert main(arguments) == 0
    assert (output.read_bytes(), list(tmp_path.iterdir())) == (expected, [output])


def test_a_changed_job_starts_again_and_a_second_one_is_refused(demo_run, tmp_path, capsys):
    source, partial = write_jsonl(tmp_path / "in.jsonl", [ex.Document(text=TEXT)]), tmp_path / ".out.csv.partial"
    arguments = ["extract", str(source), "--model", str(demo_run), "-o", str(tmp_path / "out.csv")]
    partial.mkdir()
    write_jsonl(partial / "other.jsonl", rich_documents())
    with locked(partial, ""):
        assert main(arguments) == 1
    assert "another job is writing it" in capsys.readouterr().err
    assert main(arguments) == 0
    assert "starts again" in capsys.readouterr().err
    assert (tmp_path / "out.csv").read_text("utf-8").count("\n") == 3


def test_parquet_keeps_events_and_the_other_columns(tmp_path, monkeypatch):
    parquet = pytest.importorskip("pyarrow.parquet")
    monkeypatch.setattr("eventx_jax.formats.parquet.ROWS_AT_ONCE", 2)
    documents = rich_documents()
    for number, document in enumerate(documents):
        document.id, document.fields = number, {"page": number or None, "mixed": number if number < 3 else "x"}
    write(documents, "parquet", tmp_path / "a.parquet", Notes())
    assert str(parquet.read_schema(tmp_path / "a.parquet").field("page").type) == "int64"
    for document in documents:
        document.fields["mixed"] = str(document.fields["mixed"])
    assert list(ex.read(tmp_path)) == documents


def test_ray_gives_each_document_once_though_a_worker_is_killed(job, tmp_path):
    pytest.importorskip("ray")
    psutil = pytest.importorskip("psutil")
    if len(os.sched_getaffinity(0)) < 2:
        pytest.skip("needs two cores")
    (tmp_path / "bad.jsonl").write_text("{\n")
    sources = [job[0][1]] * 2
    command = [*EVENTX, "extract", *sources, tmp_path / "bad.jsonl", *job[0][2:], "--workers", "2", "--ray"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=(tmp_path / "errors").open("w")) as process:
        lines = [process.stdout.readline()]
        children = psutil.Process(process.pid).children(recursive=True)
        commands = {child: " ".join(child.cmdline()) for child in children}
        workers = [child for child, line in commands.items() if line.startswith("ray::MapWorker")]
        assert len(workers) == 2
        assert not any("dashboard/dashboard.py" in line for line in commands.values())
        workers[0].kill()
        lines += process.stdout
    assert (process.returncode, "bad.jsonl, line 1" in (tmp_path / "errors").read_text()) == (1, True)
    found = [without_scores(ex.Document.from_dict(json.loads(line))) for line in lines]
    assert found == list(map(without_scores, ex.read(job[1]))) * 2
