import json

from eventx_jax import read

TEXT = "昨晚仓库起火。"
RESULT = [{"id": "a", "type": "labels", "value": {"start": 4, "end": 6, "text": "起火", "labels": ["火灾触发词"]}}]


def opened(tmp_path, record):
    (tmp_path / "a.json").write_text(json.dumps([record]))
    (document,) = read(tmp_path / "a.json")
    return document.text, [event.type for event in document.events]


def test_completions_are_annotations(tmp_path):
    assert opened(tmp_path, {"data": {"text": TEXT}, "completions": [{"result": RESULT}]}) == (TEXT, ["火灾"])


def test_the_text_is_the_key_that_fits_the_offsets(tmp_path):
    task = {"data": {"title": "起火", "news": TEXT}, "annotations": [{"result": RESULT}]}
    assert opened(tmp_path, task) == (TEXT, ["火灾"])


def test_a_record_with_its_own_text_is_no_task(tmp_path):
    assert opened(tmp_path, {"content": TEXT, "data": {"source": "日报"}}) == (TEXT, [])


def test_an_export_with_no_labels_says_so(tmp_path, caplog):
    assert opened(tmp_path, {"data": {"text": TEXT}, "annotations": []}) == (TEXT, [])
    assert "no row has any labels" in caplog.text
