import json

import pytest
from hypothesis import given

from eventx_jax import Document, EventXError, read
from eventx_jax.formats.jsonl import read_jsonl, to_line
from tests.samples import awkward_texts, labelled, rich_documents, write_jsonl


@given(awkward_texts.filter(bool).flatmap(labelled))
def test_round_trip(document):
    assert list(read_jsonl([to_line(document).decode()], "memory")) == [document]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n \n"])
def test_files_as_people_save_them(tmp_path, encoding, line_end):
    path = write_jsonl(tmp_path / "a.jsonl", rich_documents())
    path.write_bytes(path.read_text("utf-8").replace("\n", line_end).encode(encoding))
    assert list(read(path)) == rich_documents()


def test_odd_characters_and_other_fields_pass_through(tmp_path):
    record = {"id": 7, "text": "起\u2028火\ud83d", "url": "u", "fields": [1, {"n": 10**30}], "events": []}
    path = write_jsonl(tmp_path / "a.jsonl", [Document.from_dict(record)])
    assert json.loads(path.read_bytes()) == record
    assert [each.to_dict() for each in read(path)] == [record]


def with_trigger(start, end, text):
    return json.dumps(
        {"id": "r2", "text": "仓库起火", "events": [{"trigger": {"start": start, "end": end, "text": text}}]}
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (with_trigger(1, 3, "起火"), r"\(id 'r2'\): the span says '起火', but the text at 1:3 is '库起'"),
        (with_trigger(2, 9, "起火"), "outside the text's 4 characters"),
        (with_trigger(2, 4, "起火").replace("}}", '}, "args": []}'), 'has "args" but no "arguments"'),
        (with_trigger(2.5, 4, "起火"), r"events\[0\]\.trigger\.start"),
        ('{"text": "火", "relations": [{"type": "Causal", "source": 0, "target": 1}]}', "there are 0 events"),
        ('{"content": "火"}', r"no \"text\"; its keys are \['content'\]"),
        ('{"text": null}', "Expected `str`"),
        ('{"text": "火"', "not JSON"),
        ("[1]", "expected an object"),
    ],
)
def test_a_bad_record_is_named(tmp_path, line, message):
    (tmp_path / "bad.jsonl").write_text('{"text": "好"}\n' + line, encoding="utf-8")
    with pytest.raises(EventXError, match=r"bad\.jsonl, line 2.*" + message):
        list(read(tmp_path / "bad.jsonl"))


def test_offsets_and_labels_as_data_frames_write_them():
    event = {"trigger": {"start": 0.0, "end": "1", "text": "火"}, "type": " fire "}
    assert Document.from_dict({"id": "07", "text": "火", "events": [event]}).to_dict() == {
        "id": "07",
        "text": "火",
        "events": [{"trigger": {"start": 0, "end": 1, "text": "火"}, "type": "fire", "arguments": []}],
    }
