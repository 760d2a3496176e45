import json

import pytest

from eventx_jax import Document, EventXError, read
from tests.samples import gist, rich_documents, write_jsonl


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


@pytest.mark.parametrize(
    "save",
    [
        json.dumps,
        lambda records: json.dumps(records, indent=2),
        lambda records: "\n".join(json.dumps(each, indent=2) for each in records),
    ],
)
def test_arrays_and_indented_objects_read_as_lines_do(tmp_path, save):
    (tmp_path / "a.json").write_text(save([each.to_dict() for each in rich_documents()]))
    assert list(read(tmp_path / "a.json")) == rich_documents()


@pytest.mark.parametrize("ending", ["", ",", ",]", ' {"text": "丙"}]', ', {"text": "丙'])
def test_a_broken_array_gives_its_whole_items_and_then_an_error(tmp_path, ending):
    (tmp_path / "a.json").write_text('[ ] [ {"text": "甲"} ,\n{"text": "乙"}' + ending, encoding="utf-8")
    documents = read(tmp_path / "a.json")
    assert [next(documents).text, next(documents).text] == ["甲", "乙"]
    with pytest.raises(EventXError, match=r"a\.json, line 2: not JSON"):
        next(documents)


def test_duee_with_and_without_offsets(tmp_path, caplog):
    text = "甲厂裁员900人，甲厂否认"
    arguments = [{"role": "裁员方", "argument": "甲厂", "alias": []}, {"role": "裁员人数", "argument": "900人"}]
    bare = {"event_type": "组织关系-裁员", "trigger": "裁员", "class": "组织关系", "arguments": arguments}
    placed = bare | {"trigger_start_index": 2, "arguments": [arguments[0] | {"argument_start_index": 9}]}
    lines = [json.dumps({"id": "a", "text": text, "event_list": [each]}) for each in (placed, bare)]
    (tmp_path / "a.json").write_text("\n".join(lines))
    first, second = read(tmp_path / "a.json")
    assert (first.events[0].type, first.events[0].arguments[0].bounds, first.fields) == ("组织关系-裁员", (9, 11), {})
    assert gist(second) == [("裁员", [("裁员人数", "900人")])]
    assert "does not have exactly once: 1, first in" in caplog.text
