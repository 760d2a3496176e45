import json
import math

import pytest

from eventx_jax import Document, EventXError, read
from eventx_jax.formats.jsonl import to_line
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
        ('{"story": "火"}', r"no \"text\"; its keys are \['story'\]"),
        ('{"text": "火", "m": %s}' % ("[" * 900 + "]" * 900), "nested over 100 deep"),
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
    assert gist(second) == [("裁员", [("裁员方", "甲厂"), ("裁员人数", "900人")])]
    assert second.events[0].arguments[0].bounds == (0, 2)
    assert "lie closest" in caplog.text


def test_a_repeated_duee_trigger_is_placed_nearest_its_arguments(tmp_path, caplog):
    text = "质押公告。青禾公司质押了股份；此外，远川集团也办理了质押。"
    listed = [
        {"event_type": "质押", "trigger": "质押", "arguments": [{"role": "质押方", "argument": name}]}
        for name in ("青禾公司", "远川集团")
    ]
    absent = {"text": "另一则公告", "event_list": listed}
    (tmp_path / "a.json").write_text(f"{json.dumps({'text': text, 'event_list': listed})}\n{json.dumps(absent)}")
    (document,) = read(tmp_path / "a.json")
    assert [each.trigger.start for each in document.events] == [9, 26]
    assert "texts none of whose events could be placed: 1" in caplog.text


@pytest.mark.parametrize("extra", [{"modality": "drill", "polarity": "NEG"}, {"target": "仓库"}, {"fields": [1]}])
def test_an_events_other_keys_are_kept(extra):
    event = {"trigger": {"start": 0, "end": 1, "text": "火"}, **extra}
    document = Document.from_dict({"text": "火", "events": [event]})
    assert document.events[0].attributes == extra
    assert document.to_dict()["events"] == [event | {"arguments": []}]


@pytest.mark.parametrize("key", ["content", "Body", "正文内容", "full_text"])
def test_the_text_is_found_under_a_usual_name_and_that_is_said_once(tmp_path, caplog, key):
    (tmp_path / "a.jsonl").write_text(f"{json.dumps({'id': 1, key: '起火'})}\n" * 3)
    (tmp_path / "b.csv").write_text(f"id,{key}\n1,起火\n", encoding="utf-8")
    assert [each.text for each in read(tmp_path, labelled=False)] == ["起火"] * 4
    assert caplog.text.count(f"the text is in {key!r}") == 1


def test_records_wrapped_in_an_object_are_read(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps({"status": "ok", "articles": [{"content": "甲"}, {"content": "乙"}]}))
    assert [each.text for each in read(tmp_path, labelled=False)] == ["甲", "乙"]


def test_nan_becomes_null_and_the_users_own_words_are_not_replaced(tmp_path, caplog):
    (tmp_path / "a.jsonl").write_text('{"id": NaN, "text": "a", "x": [NaN], "y": 1e999, "events": "my list"}')
    (document,) = read(tmp_path, labelled=False)
    assert document.to_dict() == {"text": "a", "x": [None], "y": None, "events_1": "my list", "events": []}
    assert "NaN and infinities, which are now null: 1" in caplog.text
    assert to_line(Document(text="a", fields={"x": math.nan})) == b'{"text": "a", "x": null, "events": []}\n'


@pytest.mark.parametrize("empty", ['""', "null"])
def test_an_empty_text_gives_way_to_a_filled_one(tmp_path, empty):
    (tmp_path / "a.jsonl").write_text(f'{{"text": {empty}, "content": "仓库起火"}}', encoding="utf-8")
    assert [each.text for each in read(tmp_path / "a.jsonl")] == ["仓库起火"]
