import json

import pytest

from eventx_jax import EventXError, Relation, read
from eventx_jax.formats.jsonl import to_json
from eventx_jax.formats.label_studio import labelling_config, to_task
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
    assert "not annotated yet: 1" in caplog.text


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
        labelling_config(rich_documents()).decode()
    )
    interface.validate()
    tasks = [json.loads(to_json(to_task(document))) for document in rich_documents()]
    for each in tasks:
        assert interface.validate_task({"data": each["data"]})
        assert interface.validate_prediction(each["predictions"][0])
    tasks[0]["predictions"][0]["result"][0]["value"]["labels"] = ["not in the config"]
    assert not interface.validate_prediction(tasks[0]["predictions"][0])
