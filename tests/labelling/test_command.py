"""What is read, chosen, asked and written."""

import signal
import sys
import threading
from pathlib import Path

import pytest

import eventx_jax as ex
from eventx_jax.bulk.job import Job
from eventx_jax.document import Document, Event, Span
from eventx_jax.extractor import Extractor
from tests.labelling.mock import answer, purchases, quoted

TEXTS = ["Acme bought Birch.", "It rained.", "Cole bought Dale."]


def asked(server):
    return [request.text for request in server.requests]


def test_texts_are_labelled_in_order_and_paid_for_once(label, server):
    first = label([*TEXTS, TEXTS[0]], "--parallel", 3)
    assert (first.status, first.texts) == (0, [*TEXTS, TEXTS[0]])
    assert first.records[0]["events"] == [
        {
            "trigger": {"start": 5, "end": 11, "text": "bought"},
            "type": "acquisition",
            "arguments": [
                {"start": 0, "end": 4, "text": "Acme", "role": "buyer"},
                {"start": 12, "end": 17, "text": "Birch", "role": "target"},
            ],
        }
    ]
    assert first.records[1]["events"] == []
    assert f"4 text(s): 3 request(s) to {server.address}" in first.errors
    assert label([*TEXTS, TEXTS[0]]).records == first.records
    assert [request.path for request in server.requests] == ["/v1/chat/completions"] * 3


def test_another_schema_model_or_option_or_a_damaged_answer_is_asked_again(label, server, schema_file):
    label(TEXTS[:1])
    next(Path("cache/answers").iterdir()).write_text('{"events": [')
    label(TEXTS[:1])
    label(TEXTS[:1], "--llm-model", "other")
    label(TEXTS[:1], "--llm-option", "temperature=0", "--llm-option", "store=null")
    schema_file.write_text(schema_file.read_text().replace("cuts jobs", "sheds staff"))
    label(TEXTS[:1])
    bodies = [request.body for request in server.requests]
    assert len(bodies) == 5
    assert (bodies[0]["store"], bodies[0]["response_format"]["json_schema"]["strict"]) == (False, True)
    assert (bodies[3]["temperature"], "store" in bodies[3]) == (0, False)


def test_a_table_is_read_as_extract_reads_it_and_only_its_text_is_sent(label, server):
    Path("news.csv").write_text("编号,头,报道\nsecret-7,快讯,Acme bought Birch.\n", encoding="gb18030")
    outcome = label([], "news.csv", "--text-column", "报道", "--title-column", "头", "--encoding", "gb18030")
    assert asked(server) == outcome.texts == ["快讯\n\nAcme bought Birch."]
    assert outcome.records[0]["编号"] == "secret-7"
    assert "secret-7" not in str(server.requests)


@pytest.mark.parametrize("form", ["jsonl", "doccano", "label-studio"])
def test_events_on_one_trigger_survive_each_output(label, server, form):
    events = [
        quoted("bought", buyer="Acme", target="Birch"),
        quoted("bought", buyer="Cole", target="Dale"),
        quoted("cut", type="layoff", attributes={"negated": True, "modality": "possible"}, jobs="9 jobs"),
    ]
    server.reply = lambda text: answer(*events)
    text = "😀 Acme and Cole bought Birch and Dale, and may not cut 9 jobs."
    assert label([text], "--to", form, "-o", "out.json").status == 0
    (document,) = ex.read("out.json")
    assert [([each.text for each in event.arguments], event.marks) for event in document.events] == [
        (["Acme", "Birch"], []),
        (["Cole", "Dale"], []),
        (["9 jobs"], ["negated", "modality: possible"]),
    ]


def test_a_long_text_is_cut_at_sentence_ends_and_comes_out_whole(label, server):
    text = "Acme bought Birch. It rained. Cole bought Dale. Mr. Elm bought Fir."
    outcome = label([text, "word " * 9], "--max-characters", 30)
    assert asked(server) == ["Acme bought Birch. It rained.", " Cole bought Dale.", " Mr. Elm bought Fir."]
    (record,) = outcome.records
    assert [event.trigger.start for event in Document.from_dict(record).events] == [5, 35, 56]
    assert outcome.status == 1
    assert "document 2: has a sentence of 45 characters; raise --max-characters" in outcome.errors


def test_a_dry_run_sends_and_writes_nothing(label, server):
    outcome = label(TEXTS, "--dry-run", "-o", "out.jsonl")
    assert (outcome.status, server.requests, Path("out.jsonl").exists()) == (0, [], False)
    assert "3 request(s)" in outcome.errors


def test_the_limit_counts_requests_and_takes_whole_texts(label, server):
    texts = [TEXTS[0], "Elm bought Fir. Oak bought Yew.", *TEXTS[1:]]
    for _ in range(2):
        assert label(texts, "--limit", 2, "--max-characters", 20).texts == TEXTS[:2]
    assert asked(server) == TEXTS[:2]


def test_a_model_picks_the_texts_that_it_is_least_sure_of(label, server, monkeypatch):
    scores = {"Sure.": [0.99] * 9, "None.": [], "Faint.": [0.2], "Done.": [0.5] * 3, "Torn.": [0.45, 0.6]}

    def finder(documents):
        found = [[Event(trigger=Span(0, 1, "x"), score=score) for score in scores[each.text]] for each in documents]
        return [Document(text=each.text, events=events) for each, events in zip(documents, found, strict=True)]

    finder.group_characters = 10
    monkeypatch.setattr(Job, "load", lambda job: Extractor(finder))
    label(["Done."], "-o", "first.jsonl")
    outcome = label(scores, "--model", "folder", "--limit", 2, "--skip", "first.jsonl")
    assert outcome.records == [{"text": "Torn.", "events": []}, {"text": "Faint.", "events": []}]


def test_an_interrupted_job_keeps_the_answer_under_way_and_resumes(label, server):
    def interrupting(text):
        if text == TEXTS[1]:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        return purchases(text)

    server.reply = interrupting
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
    try:
        stopped = label(TEXTS)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert (stopped.status, stopped.records) == (130, [])
    assert label(TEXTS).texts == asked(server) == TEXTS


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--limit", 0], "--limit takes a number above 0"),
        (["--model", "folder"], "needs --limit"),
        (["--llm-option", "stream=true"], "--llm-option takes NAME=VALUE"),
        (["-o", "schema.toml"], "is also an input"),
    ],
)
def test_bad_options_are_refused_before_any_request(label, server, arguments, message):
    outcome = label(TEXTS, *arguments)
    assert (outcome.status, server.requests) == (1, [])
    assert message in outcome.errors


def test_without_the_extra_it_says_what_to_install(label, monkeypatch):
    monkeypatch.delitem(sys.modules, "eventx_jax.labelling.client", raising=False)
    monkeypatch.setitem(sys.modules, "openai", None)
    assert "eventx-jax[label]" in label(TEXTS).errors
