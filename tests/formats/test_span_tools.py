import json
import shutil

import pytest

from eventx_jax import Document, EventXError, Relation, read
from eventx_jax.formats.annotation.doccano import write_doccano
from eventx_jax.formats.annotation.label_studio import write_config, write_tasks
from eventx_jax.formats.notes import Notes
from tests.samples import gist, rich_documents

TEXT = "🔥甲厂起火，乙厂起火"


def region(name, start, end, text, label):
    value = {"start": start, "end": end, "text": text, "labels": [label]}
    return {"id": name, "type": "labels", "from_name": "label", "to_name": "text", "value": value}


def link(source, target, labels, direction="right"):
    return {"type": "relation", "from_id": source, "to_id": target, "labels": labels, "direction": direction}


def task(*results, data=None):
    return {"id": 5, "data": data or {"text": TEXT}, "annotations": [{"result": list(results)}], "predictions": [12]}


def saved(tmp_path, *records, encoding="utf-8", **options):
    text = json.dumps(records, ensure_ascii=False, indent=1).replace("\n", "\r\n")
    (tmp_path / "export.json").write_bytes(text.encode(encoding))
    return list(read(tmp_path / "export.json", **options))


FIRE, PLANT = region("a", 3, 5, "起火", "火灾"), region("b", 1, 3, "甲厂", "工厂")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("shift", [0, 1])
def test_label_studio_offsets_after_an_emoji(tmp_path, shift, encoding):
    fire, plant = region("a", 8 + shift, 10 + shift, "起火", "火灾"), region("b", 6 + shift, 8 + shift, "乙厂", "工厂")
    (document,) = saved(tmp_path, task(fire, plant, link("a", "b", ["地点"])), encoding=encoding)
    assert (gist(document), document.events[0].trigger.bounds) == ([("起火", [("地点", "乙厂")])], (8, 10))
    assert (document.id, document.events[0].type) == (5, "火灾")


@pytest.mark.parametrize("relation", [link("a", "b", []), link("a", "b", None), link("b", "a", [], "left")])
def test_an_unlabelled_link_takes_its_role_from_the_span(tmp_path, relation):
    assert gist(saved(tmp_path, task(FIRE, PLANT, relation))[0]) == [("起火", [("工厂", "甲厂")])]


def test_text_under_another_key_is_found_or_asked_for(tmp_path):
    results = FIRE, PLANT, link("a", "b", ["地点"])
    (document,) = saved(tmp_path, task(*results, data={"source": "某网", "正文": TEXT}))
    assert (document.text, document.fields) == (TEXT, {"source": "某网"})
    unclear = task(*results, data={"a": TEXT, "b": TEXT + "。"})
    with pytest.raises(EventXError, match=r"record 1 \(id 5\): .*--text-column"):
        saved(tmp_path, unclear)
    assert saved(tmp_path, unclear, text_column="b")[0].text == TEXT + "。"


def test_only_what_people_annotated_is_read(tmp_path, caplog):
    done = task(FIRE, PLANT, link("a", "b", ["地点"]))
    done["annotations"] += [{"result": [], "was_cancelled": True}]
    waiting = {"data": {"text": TEXT}, "annotations": [], "predictions": [{"result": [FIRE]}]}
    assert list(map(gist, saved(tmp_path, done, waiting, task()))) == [[("起火", [("地点", "甲厂")])], []]
    assert "rows that nobody labelled: 1" in caplog.text


def test_bad_predictions_matter_only_where_they_are_read(tmp_path):
    waiting = {"data": {"text": TEXT}, "predictions": [{"result": [link("a", "gone", [])]}]}
    assert len(saved(tmp_path, waiting, task(FIRE, PLANT, link("a", "b", ["地点"])))) == 1
    with pytest.raises(EventXError, match="record 1: a link names the span 'a'"):
        saved(tmp_path, waiting)


def entity(number, start, end, label):
    return {"id": number, "start_offset": start, "end_offset": end, "label": label}


def test_doccano_as_uie_users_annotate(tmp_path, caplog):
    entities = [
        entity(7, 4, 6, "火灾触发词"),
        entity(8, 2, 4, "主体"),
        entity(9, 9, 11, "火灾触发词"),
        entity(10, 7, 9, "主体"),
    ]
    ends = [(8, 7, "起火方"), (7, 9, "因果"), (8, 10, "邻居")]
    relations = [{"id": 1, "from_id": source, "to_id": target, "type": label} for source, target, label in ends]
    (document,) = saved(tmp_path, {"id": 1, "text": TEXT, "entities": entities, "relations": relations, "Comments": []})
    assert gist(document) == [("起火", [("起火方", "甲厂")]), ("起火", [])]
    assert ([each.type for each in document.events], document.relations) == (["火灾"] * 2, [Relation("因果", 0, 1)])
    assert "neither is a trigger: 1" in caplog.text
    assert "linked to none: 1" in caplog.text


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (
            {"text": TEXT, "label": [FIRE["value"]], "annotator": 1, "annotation_id": 2},
            "JSON-MIN has spans but no links",
        ),
        ({"text": TEXT, "label": [[4, 6, "火灾"]]}, "has spans but no links"),
        ({"text": TEXT, "entities": [entity(1, 4, 6, "火灾")], "relations": []}, "has spans but no links"),
        (task(FIRE, PLANT), "has spans but no links"),
        (task(region("a", 0, 2, "起火", "火灾")), "the span says '起火', but the text at 0:2 is '🔥甲'"),
        (task(FIRE, link("a", "gone", [])), "names the span 'gone'"),
        ({"text": TEXT, "entities": [entity(1, 1, 3, "火灾")]}, "cuts an emoji in half"),
        ({"text": TEXT, "entities": [{"start_offset": 1}]}, "missing required field"),
    ],
)
def test_exports_that_cannot_be_events_are_refused(tmp_path, record, message):
    with pytest.raises(EventXError, match=r"export\.json.*" + message):
        saved(tmp_path, record)


def test_label_studio_accepts_the_pre_annotations_and_their_config():
    interface = pytest.importorskip("label_studio_sdk.label_interface").LabelInterface(
        b"".join(write_config(rich_documents(), Notes())).decode()
    )
    interface.validate()
    tasks = json.loads(b"".join(write_tasks(rich_documents(), Notes())))
    for each in tasks:
        assert interface.validate_task({"data": each["data"]})
        assert interface.validate_prediction(each["predictions"][0])
    tasks[0]["predictions"][0]["result"][0]["value"]["labels"] = ["not in the config"]
    assert not interface.validate_prediction(tasks[0]["predictions"][0])


PLACES = ["东桥镇", "南湖村", "北山街", "西河乡", "柳林路"]


def row(number, trigger="火灾触发词", role="地点", backwards=False):
    """Of a doccano export. With no trigger, nobody has labelled it."""
    record = {"id": number, "text": f"{PLACES[number % 5]}发生火灾。", "entities": [], "relations": []}
    if trigger:
        record["entities"] = [entity(0, 0, 3, "地点"), entity(1, 5, 7, trigger)]
        record["relations"] = [{"id": 0, "from_id": int(not backwards), "to_id": int(backwards), "type": role}]
    return record


def export(path, rows):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(json.dumps(each) + "\n" for each in rows))
    return path


@pytest.mark.parametrize(("count", "odd_role"), [(3, "地点"), (5, "地点"), (20, "现场")])
def test_one_backwards_arrow_is_named_and_makes_no_events(tmp_path, caplog, count, odd_role):
    rows = [*(row(number, "事故") for number in range(count - 1)), row(count - 1, "事故", odd_role, backwards=True)]
    events = [each for document in read(export(tmp_path / "a.jsonl", rows)) for each in document.events]
    assert [(each.trigger.text, len(each.arguments)) for each in events] == [("火灾", 1)] * count
    assert "the triggers are ['事故']" in caplog.text
    assert f"turned round: 1, in {tmp_path / 'a.jsonl'}, line {count} " in caplog.text


def test_arrows_that_point_both_ways_equally_get_a_message(tmp_path):
    with pytest.raises(EventXError, match="links point both ways"):
        list(read(export(tmp_path / "a.jsonl", [row(0, "事故"), row(1, "事故", backwards=True)])))


@pytest.mark.parametrize("zipped", [False, True])
def test_each_persons_file_gives_the_rows_that_they_labelled(tmp_path, caplog, zipped):
    export(tmp_path / "all/admin.jsonl", [row(number, None) for number in range(5)])
    export(tmp_path / "all/a.jsonl", [row(0), row(1), row(2), row(3, None), row(4, None)])
    export(tmp_path / "all/b.jsonl", [row(0, None), row(1), row(2, role="现场"), row(3), row(4, None)])
    path = shutil.make_archive(str(tmp_path / "all"), "zip", tmp_path / "all") if zipped else tmp_path / "all"
    assert sorted((each.id, gist(each)) for each in read(path)) == [
        (number, [("火灾", [("地点", PLACES[number])])]) for number in range(4)
    ]
    assert "rows that nobody labelled: 1" in caplog.text
    (conflict,) = [message for message in caplog.messages if "conflicting" in message]
    assert ("b.jsonl, line 3" in conflict, "a.jsonl, line 3" in conflict) == (True, True)


def test_a_partly_labelled_export_gives_only_its_labelled_rows(tmp_path, caplog):
    rows = [row(number, None if number % 4 else "火灾触发词") for number in range(16)]
    assert [each.id for each in read(export(tmp_path / "a.jsonl", rows))] == [0, 4, 8, 12]
    assert "rows that nobody labelled: 12" in caplog.text


def test_a_later_empty_annotation_does_not_win(tmp_path, caplog):
    filled = {"result": [FIRE, PLANT, link("a", "b", ["地点"])], "updated_at": "2024-01-01"}
    both = task() | {"annotations": [filled, {"result": [], "updated_at": "2024-01-02"}]}
    assert gist(saved(tmp_path, both)[0]) == [("起火", [("地点", "甲厂")])]
    assert "conflicting labels of a row that has others: 1, in " in caplog.text


@pytest.mark.parametrize(
    ("start", "end", "quoted"),
    [(3, 9, "甲厂\\n\\n仓库"), (3, 9, "甲厂\r\\n仓库"), (2, 7, "甲厂\\n仓库"), (2, 7, "甲厂\n仓库")],
)
def test_a_label_studio_span_across_crlf(tmp_path, start, end, quoted):
    results = region("a", end, end + 2, "起火", "火灾"), region("b", start, end, quoted, "地点")
    (document,) = saved(tmp_path, task(*results, link("a", "b", []), data={"text": "讯\r\n甲厂\r\n仓库起火"}))
    assert gist(document) == [("起火", [("地点", "甲厂\r\n仓库")])]


def test_a_link_in_both_directions_is_two_relations(tmp_path):
    other = region("c", 8, 10, "起火", "火灾")
    links = link("a", "b", ["地点"]), link("a", "c", ["伴随"], "bi")
    (document,) = saved(tmp_path, task(FIRE, PLANT, other, *links))
    assert document.relations == [Relation("伴随", 0, 1), Relation("伴随", 1, 0)]


def test_records_for_doccano_have_the_same_keys_and_no_null():
    first = Document(id=1, text="甲", fields={"page": 3})
    second = Document(text="乙", fields={"url": None, "entities": "x"})
    records = [json.loads(line) for line in write_doccano([first, second], Notes())]
    assert list(records[0]) == list(records[1])
    assert [(each["page"], each["url"], each["entities_1"]) for each in records] == [(3, "", ""), ("", "", "x")]
