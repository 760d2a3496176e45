import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventx_jax import Document, read
from eventx_jax.formats.brat.names import escape, unescape
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.writing import write
from tests.samples import awkward_texts, event, labelled, rich_documents

FORMS = ["jsonl", "brat", "doccano", "label-studio"]
documents = awkward_texts.filter(bool).flatmap(lambda text: labelled(text, "报告/1.a"))


def meaning(document):
    """What is left when order, scores and repeats are set aside."""
    keys = [(each.trigger.bounds, each.trigger.text, each.type, each.negated) for each in document.events]
    arguments = {
        (key, each.bounds, each.text, each.role, each.shared)
        for key, owner in zip(keys, document.events, strict=True)
        for each in owner.arguments
    }
    relations = {(keys[each.source], keys[each.target], each.type) for each in document.relations}
    return document.text, set(keys), arguments, relations


def through(form, originals):
    with tempfile.TemporaryDirectory() as scratch:
        write(originals, form, path := Path(scratch, "out"), Notes())
        return list(read(path))


def brat_can_hold(document):
    """It has no way to begin or end a span with a line break, nor a text with a byte-order mark."""
    spans = [span.text for each in document.events for span in (each.trigger, *each.arguments)]
    return not document.text.startswith("\ufeff") and all(
        text.splitlines()[0] and text[-1].splitlines()[0] for text in spans
    )


@pytest.mark.parametrize("form", FORMS)
@given(data=st.data())
def test_any_document_comes_back(form, data):
    document = data.draw(documents.filter(brat_can_hold) if form == "brat" else documents)
    (found,) = through(form, [document])
    assert (found.id, meaning(found)) == (document.id, meaning(document))
    assert form != "jsonl" or found == document


@pytest.mark.parametrize("form", FORMS)
def test_labels_that_look_like_the_formats_own_marks_come_back(form):
    text = "🔥甲厂\n起火"
    roles = [("Arg1", "甲厂"), ("Effect trigger", "厂\n起"), ("触发词", "🔥")]
    odd = Document(text=text, events=[event(text, "起火", kind, roles) for kind in ("Untyped", "a b:c", "_u41_")])
    originals = [odd, *rich_documents()]
    assert list(map(meaning, through(form, originals))) == list(map(meaning, originals))


@pytest.mark.parametrize("form", ["jsonl", "doccano", "label-studio"])
def test_other_fields_come_back(form):
    original = rich_documents()[1]
    original.fields = {"date": "2024-01-02", "source": {"page": 3}}
    assert through(form, [original])[0].fields == original.fields


@given(st.text(min_size=1))
def test_any_label_has_a_name_that_brat_accepts(label):
    name = escape(label)
    assert name.isascii()
    assert name.replace("_", "a").replace("-", "a").isalnum()
    assert unescape(name.rstrip("0123456789")) == label


@pytest.mark.parametrize(
    ("folder", "documents", "events"), [("timebank", 183, 7935), ("timeml-aquaint", 73, 4431), ("brat-genia", 20, 244)]
)
def test_public_corpora_are_read_whole(data, folder, documents, events):
    found = list(read(data / folder))
    assert (len(found), sum(len(each.events) for each in found)) == (documents, events)
    for document in found:
        document.check()
