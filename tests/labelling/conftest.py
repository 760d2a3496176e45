import json
from pathlib import Path
from typing import NamedTuple

import pytest

from eventx_jax.cli import main
from tests.labelling.mock import SCHEMA, serving


class Outcome(NamedTuple):
    status: int
    records: list
    errors: str

    @property
    def texts(self):
        return [record["text"] for record in self.records]


@pytest.fixture
def schema_file(tmp_path, monkeypatch):
    """In the working folder, which has a cache of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("EVENTX_CACHE", str(tmp_path / "cache"))
    Path("schema.toml").write_text(SCHEMA, encoding="utf-8")
    return Path("schema.toml")


@pytest.fixture
def server():
    with serving() as running:
        yield running


@pytest.fixture
def elsewhere():
    with serving() as running:
        yield running


@pytest.fixture
def label(schema_file, server, capsys, monkeypatch):
    """Run the command against the mock. The records are those of its standard output."""
    pytest.importorskip("openai")
    monkeypatch.delenv("EVENTX_LLM_KEY", raising=False)

    def run(texts, *arguments):
        given = [f"--text={text}" for text in texts]
        fixed = ["--schema", str(schema_file), "--llm", server.address, "--llm-model", "mock", "--parallel", "1"]
        status = main(["label", *given, *fixed, *map(str, arguments)])
        output, errors = capsys.readouterr()
        return Outcome(status, [json.loads(line) for line in output.splitlines()], errors)

    return run
