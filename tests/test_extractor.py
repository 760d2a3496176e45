import logging
import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, repeat

import pytest

import eventx_jax as ex
from eventx_jax.corpora.packaged import DEMO_CORPUS
from eventx_jax.document import MAX_CHARACTERS
from tests.samples import gist, without_scores

TEXT = "昨晚，城东一仓库起火，2人受伤。"
EVENTS = [("起火", [("Time", "昨晚"), ("Location", "城东"), ("Object", "仓库")]), ("受伤", [("Participant", "2人")])]


def test_finds_the_events(demo):
    assert gist(demo(TEXT)) == EVENTS


def test_a_trigger_is_a_position_not_a_spelling(demo):
    first, second = demo("昨晚，城东一仓库起火。今天凌晨，青禾镇一处厂房起火。").events
    assert (first.trigger.bounds, second.trigger.bounds) == ((8, 10), (23, 25))
    assert [first.arguments[-1].text, second.arguments[-1].text] == ["仓库", "厂房"]


@pytest.mark.parametrize(
    "typed",
    [
        "昨晚，城东一仓库起火，２人受伤。",
        "昨晚 ， 城东 一 仓库 起火 ， 2 人 受伤 。",
        "昨晚，城东一仓库起\r\n火，2人受\n伤。",
        "昨晚，城東一倉庫起火，2人受傷。",
        "\ufeff" + TEXT,
        "🔥３０℃下㈱ﬁ。" + TEXT,
    ],
)
def test_other_ways_of_typing_give_the_same_events_at_true_offsets(demo, typed):
    document = demo(typed)
    document.check()
    plain = str.maketrans("２東倉庫傷", "2东仓库伤", " \r\n")
    found = [
        (trigger.translate(plain), [(role, text.translate(plain)) for role, text in rest])
        for trigger, rest in gist(document)
    ]
    assert found[-2:] == EVENTS


@pytest.mark.parametrize("length", [*range(50, 66), 508])
def test_no_window_edge_splits_or_doubles_a_span(demo, length):
    text = "，" * length + "仓库起火" + "，" * 70
    assert [each.trigger.bounds for each in demo(text).events if "火" in each.trigger.text] == [
        (length + 2, length + 4)
    ]


def test_nothing_in_a_long_text_is_cut_short(demo):
    assert gist(demo(TEXT * 12_500)) == EVENTS * 12_500


def test_empty_input(demo):
    assert [demo(text).events for text in ("", " ", "\n")] == [[], [], []]
    assert demo("火").text == "火"
    assert list(demo.pipe([])) == []


@pytest.mark.parametrize("run", ["demo_run", "span_run"])
def test_alone_in_a_batch_or_from_threads_is_the_same(request, run):
    extractor = ex.load(request.getfixturevalue(run), precision="float32")
    texts = [each.text for each in ex.read(DEMO_CORPUS)]
    alone = [without_scores(extractor(text)) for text in texts]
    assert any(each["events"] for each in alone)
    assert [without_scores(each) for each in extractor.pipe(texts * 3)] == alone * 3
    with ThreadPoolExecutor(8) as pool:
        assert [without_scores(each) for each in pool.map(extractor, texts)] == alone


def test_pipe_streams(demo):
    assert [gist(each) for each in islice(demo.pipe(repeat(TEXT)), 2)] == [EVENTS] * 2


def test_a_moved_model_folder_works(demo_run, tmp_path):
    assert gist(ex.load(shutil.copytree(demo_run / "model", tmp_path / "别处"))(TEXT)) == EVENTS


def test_wrong_arguments_are_named(demo):
    with pytest.raises(ex.EventXError, match="got NoneType"):
        demo(None)
    with pytest.raises(ex.EventXError, match="several texts"):
        list(demo.pipe(TEXT))
    with pytest.raises(ex.EventXError, match="split it"):
        demo("a" * (MAX_CHARACTERS + 1))


def test_other_languages_get_a_message_and_no_events(demo_run, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("eventx_jax"), "propagate", True)
    english = "The warehouse caught fire last night, and 2 people were hurt."
    results = list(ex.load(demo_run).pipe([english, f"{TEXT}{english}", TEXT]))
    assert list(map(gist, results)) == [[], EVENTS, EVENTS]
    assert [each.fields.get("unread_text") for each in results] == [
        [{"start": 0, "end": len(english)}],
        [{"start": len(TEXT), "end": len(TEXT + english)}],
        None,
    ]
    assert {("not Chinese" in message, "warehouse" in message) for message in caplog.messages} == {(True, False)}
