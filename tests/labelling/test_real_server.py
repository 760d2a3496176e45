"""Against a real server, if EVENTX_TEST_LLM gives its address. It checks the exchange, and not the model's skill."""

import os
from pathlib import Path

import pytest

import eventx_jax as ex
from eventx_jax.cli import main

ADDRESS = os.environ.get("EVENTX_TEST_LLM", "")
TEXTS = [
    "Halden Group bought Birch Labs on Friday.",
    "Corvo Air will cut 900 jobs.",
    "Oakline bought Fenn Steel for $40 million, and may cut 60 jobs.",
    "It rained all day.",
]

pytestmark = pytest.mark.skipif(not ADDRESS, reason="set EVENTX_TEST_LLM to a server's address")


@pytest.fixture
def label_for_real(schema_file, capsys):
    def run(texts, most_tokens):
        arguments = ["--llm", ADDRESS, "--llm-model", os.environ.get("EVENTX_TEST_LLM_MODEL", "default")]
        arguments += ["--llm-option", "temperature=0", "--llm-option", f"max_completion_tokens={most_tokens}"]
        arguments += ["--schema", str(schema_file), "--parallel", "1", "--retries", "0", "-o", "out.jsonl"]
        status = main(["label", *(f"--text={text}" for text in texts), *arguments])
        errors = capsys.readouterr().err
        with capsys.disabled():
            print(errors, *(path.read_text(encoding="utf-8") for path in Path().glob("out.jsonl")))
        return status, errors

    return run


def test_answers_become_documents_and_are_not_asked_for_twice(label_for_real):
    label_for_real(TEXTS, 300)
    documents = list(ex.read("out.jsonl"))  # which checks every offset
    assert {event.type for each in documents for event in each.events} & {"acquisition", "layoff"}
    status, errors = label_for_real([each.text for each in documents], 300)
    assert (status, list(ex.read("out.jsonl"))) == (0, documents)
    assert ": 0 request(s)" in errors


def test_a_cut_off_answer_is_a_failure(label_for_real):
    status, errors = label_for_real(TEXTS[:1], 2)
    assert (status, Path("out.jsonl").exists()) == (1, False)
    assert "cut off" in errors
