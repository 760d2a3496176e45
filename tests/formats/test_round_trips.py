import csv
import io
import json
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from openpyxl import load_workbook

from eventx_jax import Document, read
from eventx_jax.formats.brat.names import escape, unescape
from eventx_jax.formats.catalogue import WRITABLE
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.writing import write
from tests.samples import awkward_texts, event, labelled, rich_documents

FORMS = ["jsonl", "json", "brat", "doccano", "label-studio", "parquet"]
LOSSLESS = ["jsonl", "json", "parquet"]
values = st.sampled_from(
    ["drill", "演练", "NEG", True, False, 3, 0.5, "a (b)", ["x"], {"k": None}, {"from": "a", "to": "b"}]
)
event_fields = st.dictionaries(
    st.sampled_from(["modality", "polarity", "Speculation", "id", "来源 1"]), values, max_size=2
)


@st.composite
def documents(draw):
    """With other keys on events, values on arguments, and at times two events of one type on one trigger."""
    document = draw(labelled(draw(awkward_texts.filter(bool)), "报告/1.a"))
    if document.events and draw(st.booleans()):
        document.events.append(replace(document.events[0], arguments=document.events[-1].arguments[1:]))
    for each in document.events:
        each.fields, each.evidence = draw(event_fields), draw(st.sampled_from([None, None, {"bias": -1.5}]))
        each.arguments = [replace(one, value=draw(st.none() | values)) for one in each.arguments]
    return document


def facts(document):
    """Everything that a document says, by a word of the note that would count its loss. None is never lost."""
    found = defaultdict(Counter)
    for each in document.events:
        key = each.trigger.bounds, each.trigger.text, each.type, each.negated
        found[None][key, frozenset((one.bounds, one.text, one.role, one.shared) for one in each.arguments)] += 1
        found["events' keys"].update((key, name, repr(value)) for name, value in each.fields.items())
        found["scores"].update([(key, each.score)] if each.score else [])
        found["evidence"].update([(key, repr(each.evidence))] if each.evidence else [])
        found["values"].update((key, repr(one.value)) for one in each.arguments if one.value is not None)
        found["repeated"].update((key, one.bounds, one.role) for one in each.arguments)
    for each in document.relations:
        ends = [document.events[end].trigger.bounds for end in (each.source, each.target)]
        found["repeated"][*ends, each.type] += 1
        found[None][*ends, each.type] = 1
    return found


def meaning(document):
    return document.text, facts(document)[None]


def through(form, originals, notes=None):
    if form == "parquet":
        pytest.importorskip("pyarrow")
    with tempfile.TemporaryDirectory() as scratch:
        write(originals, form, path := Path(scratch, "out"), notes or Notes())
        return list(read(path))


def test_every_writable_format_but_the_views_is_tried_here():
    assert set(WRITABLE) - {*FORMS, "csv", "tsv", "xlsx"} == {"html", "table", "label-studio-config"}


@pytest.mark.parametrize("form", FORMS)
@given(document=documents())
def test_a_round_trip_loses_nothing_that_is_not_counted(form, document):
    notes = Notes()
    if form == "brat":
        assume(not document.text.startswith("\ufeff"))  # which is read as a byte-order mark
    (found,) = through(form, [document], notes)
    if form in LOSSLESS:
        assert (found, notes.lost) == (document, {})
    assume("line breaks at the ends of spans" not in notes.lost)
    assert (found.id, meaning(found)) == (document.id, meaning(document))
    before, after = facts(document), facts(found)
    for kind in filter(None, list(before)):
        counted = sum(count for what, count in notes.lost.items() if kind in what)
        assert ((before[kind] - after[kind]).total(), after[kind] - before[kind]) == (counted, Counter())


@pytest.mark.parametrize("form", ["csv", "tsv", "xlsx"])
@settings(max_examples=25)
@given(document=documents())
def test_a_table_has_a_row_for_each_event_with_its_keys(form, document):
    notes = Notes()
    written = b"".join(WRITABLE[form].write([document], notes))
    if form == "xlsx":
        header, *rows = load_workbook(io.BytesIO(written)).active.values
    else:
        lines = io.StringIO(written.decode("utf-8-sig"), newline="")
        header, *rows = csv.reader(lines, delimiter="," if form == "csv" else "\t")
    assert notes.lost.total() == (not document.events)
    for cells, each in zip(rows, document.events, strict=True):
        row = dict(zip(header, cells, strict=True))
        assert (int(row["start"]), int(row["end"]), row["type"] or None) == (*each.trigger.bounds, each.type)
        for name, value in each.fields.items():
            cell = row["id_1" if name == "id" else name]
            assert value == cell or value == json.loads(cell)
        assert all(row[one.role] is not None for one in each.arguments)


@pytest.mark.parametrize("form", FORMS)
def test_labels_that_look_like_the_formats_own_marks_come_back(form):
    text = "🔥甲厂\n起火"
    roles = [("Arg1", "甲厂"), ("Effect trigger", "厂\n起"), ("触发词", "🔥")]
    odd = Document(text=text, events=[event(text, "起火", kind, roles) for kind in ("Untyped", "a b:c", "_u41_")])
    originals = [odd, *rich_documents()[:-1]]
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


@pytest.mark.parametrize("form", ["doccano", "label-studio"])
def test_genias_events_that_share_a_trigger_all_come_back(data, form):
    assert sum(len(each.events) for each in through(form, read(data / "brat-genia"))) == 244


def test_parquet_reads_a_text_column_of_bytes_and_writes_deep_values(tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet")
    texts = ["昨晚，城东一仓库起火。", "今天凌晨，一辆客车侧翻。"]
    table = pytest.importorskip("pyarrow").table({"content": [texts[0].encode(), texts[1].encode("gbk")]})
    parquet.write_table(table, tmp_path / "a.parquet")
    assert [each.text for each in read(tmp_path, labelled=False)] == texts
    deep = "[" * 95 + "1" + "]" * 95
    assert through("parquet", [Document(text="a", fields={"m": json.loads(deep)})])[0].fields == {"m": deep}
