"""The shipped model, on the kinds of text that break extractors."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

import eventx_jax as ex
from eventx_jax.cli import main
from eventx_jax.config import DataSettings
from eventx_jax.corpora import load_splits
from eventx_jax.corpora.packaged import DEMO_CORPUS
from eventx_jax.models.folder import SHIPPED
from eventx_jax.scoring.scores import Scores
from tests.samples import gist, without_scores

PLAIN = "3月5日晚，城东一仓库发生爆炸，12人受伤。"


def scores_of(document):
    return [each.score for event in document.events for each in (event, *event.arguments)]


@pytest.fixture(scope="module")
def extractor():
    return ex.load()


def triggers(document):
    document.check()
    return [(each.trigger.text, each.negated) for each in document.events]


@pytest.mark.parametrize("folder", SHIPPED.values())
def test_each_languages_models_are_small(folder):
    assert sum(path.stat().st_size for path in [*folder.glob("*.*"), *folder.glob("incidents/*")]) <= 15_000_000


def test_finds_types_arguments_and_causes(extractor):
    document = extractor(PLAIN)
    assert [(each.trigger.text, each.type) for each in document.events] == [
        ("爆炸", "emergency"),
        ("受伤", "stateChange"),
    ]
    assert ("Time", "3月5日晚") in gist(document)[0][1]
    assert gist(document)[1][1] == [("Participant", "12人")]
    assert [(each.type, each.source, each.target) for each in document.relations] == [("Causal", 0, 1)]


def test_a_trigger_is_a_position_not_a_spelling(extractor):
    found = gist(extractor("周一甲厂起火，周三乙店起火。"))
    assert [(trigger, [text for _, text in arguments]) for trigger, arguments in found] == [
        ("起火", ["周一", "甲厂"]),
        ("起火", ["周三", "乙店"]),
    ]


@pytest.mark.parametrize(
    ("text", "trigger"),
    [
        ("🔥仓库起火", "起火"),
        ("快讯\r\n客车侧翻", "侧翻"),
        ("３０℃下㈱厂区…发生爆炸", "爆炸"),
        ("🔥<script>=1+1</script>化工厂发生爆炸", "爆炸"),
    ],
)
def test_offsets_are_into_the_untouched_text(extractor, text, trigger):
    assert (trigger, False) in triggers(extractor(text))


@pytest.mark.parametrize(
    "typed",
    [
        "３月５日晚，城东一仓库发生爆炸，１２人受伤。",
        "3月5日 晚 ， 城东 一 仓库 发生 爆炸 ， 12 人 受伤 。",
        "3月5日晚，城东一仓库发生爆\n炸，12人受伤。",
        "3月5日晚，城東一倉庫發生爆炸，12人受傷。",
    ],
)
def test_other_ways_of_typing_give_the_same_events(extractor, typed):
    def outline(document):
        document.check()
        return [(each.type, each.score, [(one.role, one.score) for one in each.arguments]) for each in document.events]

    assert outline(extractor(typed)) == outline(extractor(PLAIN)) != []


@pytest.mark.parametrize(
    ("text", "trigger"),
    [("事故没有造成人员伤亡。", "伤亡"), ("没有造成人员伤亡", "伤亡"), ("现场未发生爆炸。", "爆炸")],
)
def test_a_denied_event_is_negated_in_every_format(extractor, text, trigger, capsys):
    assert [negated for found, negated in triggers(extractor(text)) if found == trigger] == [True]
    assert main(["extract", "--text", text]) == 0
    assert json.loads(capsys.readouterr().out)["events"][-1]["negated"] is True
    assert main(["extract", "--text", text, "--to", "table"]) == 0
    assert f"{trigger} (negated)" in capsys.readouterr().out


def test_an_event_beside_a_denial_is_not_negated(extractor):
    found = triggers(extractor("一辆货车侧翻，司机经抢救无效死亡，其他人没有受伤。"))
    assert {("侧翻", False), ("死亡", False), ("受伤", True)} <= set(found)


@pytest.mark.parametrize("before", ["啊" * 508, "啊" * 250, "今天天气很好。" * 300])
def test_an_event_after_a_long_run_is_found_once(extractor, before):
    document = extractor(before + "化工厂发生爆炸")
    assert [each.trigger.bounds for each in document.events if "爆" in each.trigger.text] == [
        (len(before) + 5, len(before) + 7)
    ]


@pytest.mark.parametrize("unit", ["化工厂发生爆炸，3人受伤。", "化工厂发生爆炸造成3人受伤"])
def test_200_000_characters_are_all_read(extractor, unit):
    copies = 200_000 // len(unit)
    assert triggers(extractor(unit * copies)).count(("受伤", False)) == copies


def test_empty_and_foreign_text_has_no_events(extractor):
    assert [each.events for each in extractor.pipe(["", " ", "Die Brücke stürzte ein, drei Menschen starben."])] == [
        [],
        [],
        [],
    ]
    assert extractor("火").text == "火"


def test_alone_in_a_batch_or_from_threads_is_the_same(extractor):
    texts = [PLAIN, "一辆大巴翻下山坡。", "消防员赶到现场，扑灭了大火。", "事故没有造成人员伤亡。"] * 8
    alone = [without_scores(extractor(text)) for text in texts]
    assert [without_scores(each) for each in extractor.pipe(texts)] == alone
    with ThreadPoolExecutor(8) as pool:
        assert [without_scores(each) for each in pool.map(extractor, texts)] == alone


def test_a_report_has_the_same_scores_in_any_batch(extractor):
    texts = [each.text for each in ex.read(DEMO_CORPUS)] * 3
    assert list(map(scores_of, extractor.pipe(texts))) == [
        pytest.approx(scores_of(extractor(text)), abs=2e-4) for text in texts
    ]


def test_min_score_replaces_the_thresholds(extractor):
    scores = sorted(each.score for event in extractor(PLAIN).events for each in (event, *event.arguments))
    limit = (scores[0] + scores[1]) / 2
    assert (
        sorted(each.score for event in ex.load(min_score=limit)(PLAIN).events for each in (event, *event.arguments))
        == scores[1:]
    )


def test_names_in_kana_cost_no_passage(extractor):
    text = "今天天气很好。" * 35 + "位于东京的“セブンイレブン”和“ファミリーマート”等门店昨晚起火，造成2人死亡。"
    document = extractor(text)
    assert (triggers(document)[-2:], document.fields) == ([("起火", False), ("死亡", False)], {})


def test_radicals_give_the_events_of_their_characters(extractor):
    plain, typed = extractor.pipe(["昨日，青龙镇刮起龙卷风，3名村民受伤。", "昨日，⻘⻰镇刮起⻰卷⻛，3名村⺠受伤。"])
    assert triggers(plain)[0] == ("龙卷风", False)
    assert scores_of(typed) == scores_of(plain)


def test_nothing_runs_from_one_headline_into_the_next(extractor):
    document = extractor("仓库起火\n客车侧翻\n3人死亡\n云南地震\n学生中毒\n")
    assert [(trigger, [text for _, text in arguments]) for trigger, arguments in gist(document)] == [
        ("起火", ["仓库"]),
        ("侧翻", ["客车"]),
        ("死亡", ["3人"]),
        ("地震", ["云南"]),
        ("中毒", ["学生"]),
    ]
    assert document.relations == []


@pytest.mark.parametrize("gap", ["\n\n", "\r\n \r\n", "\u2029"])
def test_no_span_crosses_a_blank_line(extractor, gap):
    assert gist(extractor(f"死亡人数增至1{gap}2人受伤。"))[-1] == ("受伤", [("Participant", "2人")])


def test_scores_on_cec_dev_stay_above_their_floors(extractor, data):
    gold = load_splits(DataSettings(corpus="cec")).dev
    scores = Scores(zip(gold, extractor.pipe(each.text for each in gold), strict=True))
    floors = {"trigger": 76, "argument": 58, "role": 57, "causal": 41}
    assert {row: scores.total(row).f1 for row, floor in floors.items() if scores.total(row).f1 < floor} == {}


def test_scores_on_recent_news_stay_above_their_floors(extractor, data):
    gold = list(ex.read(next((data / "news-events/zh").glob("dev.jsonl*"))))
    scores = Scores(zip(gold, extractor.pipe(each.text for each in gold), strict=True))
    floors = {"trigger": 86, "role": 74, "type": 80, "causal": 55}
    assert {row: scores.total(row).f1 for row, floor in floors.items() if scores.total(row).f1 < floor} == {}


def told(document):
    return {each.trigger.text: "denied" if each.negated else each.modality for each in document.events}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("演练假设县城发生6.5级地震，造成20人死亡。", {"地震": "drill", "死亡": "drill"}),
        ("网传化工厂爆炸致30人死亡，经核实系谣言。", {"爆炸": "denied", "死亡": "denied"}),
        ("气象台预计，明天山区可能发生泥石流。", {"泥石流": "possible"}),
        ("去年全省共发生火灾3120起。", {"火灾": "generic"}),
        ("昨天县城发生6.5级地震，造成20人死亡。", {"地震": None, "死亡": None}),
    ],
)
def test_tells_fact_from_drill_rumour_and_forecast(extractor, text, expected):
    assert expected.items() <= told(extractor(text)).items()


def test_a_cause_may_be_named_after_its_effect(extractor):
    document = extractor("火灾由电线短路引起")
    words = [each.trigger.text for each in document.events]
    assert [(words[each.source], words[each.target]) for each in document.relations if each.type == "Causal"] == [
        ("短路", "火灾")
    ]


def test_only_emergencies_that_happened_are_kept_when_asked(capsys):
    text = "昨天两车相撞，3人受伤，现场未发生爆炸。一架飞机坠毁。一座厂房坍塌。明天可能发生泥石流。"
    assert main(["extract", "--text", text, "--type", "emergency", "--facts"]) == 0
    document = ex.Document.from_dict(json.loads(capsys.readouterr().out))
    assert [each.trigger.text for each in document.events] == ["相撞", "坠毁", "坍塌"]
    assert main(["extract", "--text", text, "--type", "fire"]) == 1
    assert "no event type 'fire'; it has action, emergency" in capsys.readouterr().err


@pytest.mark.parametrize("form", ["jsonl", "table", "csv", "html", "doccano", "label-studio"])
def test_modality_shows_in_every_output(capsys, form):
    assert main(["extract", "--text", "明天山区可能发生泥石流。", "--to", form]) == 0
    assert re.search(r'modality(": ?"|: |=|.*\r\n.*")possible', capsys.readouterr().out)
