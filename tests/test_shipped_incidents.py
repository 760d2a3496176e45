"""The shipped incident model, on invented reports and on dev."""

import json

import pytest

import eventx_jax as ex
from eventx_jax.cli import main
from eventx_jax.extractor import load_incidents
from eventx_jax.incident import incidents_of

FILLER = "当地政府表示，将继续做好各项民生保障工作，稳步推进城市更新，不断改善居民的生活环境。"


@pytest.fixture(scope="module")
def extractor():
    return load_incidents()


@pytest.fixture(scope="module")
def find(extractor):
    return lambda text: incidents_of(extractor(text, date="2024-03-12"))


def counts(incident):
    return {name: toll.count for name, toll in incident.tolls.items()}


def test_a_plain_report_gives_every_field(find):
    (fire,) = find(
        "中新网北京3月12日电 11日晚，浙江省义乌市一仓库发生火灾，造成3人死亡、至少5人受伤。"
        "初步调查，火灾由电线短路引起。"
    )
    assert (fire.kind, fire.date) == ("fire", "2024-03-11")
    assert (fire.country, fire.province, fire.city) == ("CN", "浙江", "金华")
    assert counts(fire) == {"dead": 3, "injured": 5}
    assert (fire.dead.at_least, fire.injured.at_least) == (False, True)
    assert [each.text for each in fire.cause] == ["电线短路"]


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("造成3死5伤。", {"dead": 3, "injured": 5}),
        ("造成两人死亡、十二人受伤。", {"dead": 2, "injured": 12}),
        ("造成2人重伤、7人轻伤。", {"injured": 9}),
        ("造成9人受伤，其中2人伤势较重。", {"injured": 9}),
        ("死亡人数已由4人上升至6人。", {"dead": 6}),
        ("未造成人员伤亡。", {"dead": 0, "injured": 0}),
        ("一名28岁男子当场死亡。", {"dead": 1}),
        ("造成27人伤亡，其中7人死亡。", {"dead": 7}),
        ("造成数十人受伤。", {"injured": None}),
        ("原因正在调查中。", {}),
    ],
)
def test_tolls(find, rest, expected):
    (crash,) = find(f"3月10日上午，湖南省长沙市一辆客车与货车相撞，{rest}")
    assert (crash.kind, counts(crash)) == ("road", expected)


@pytest.mark.parametrize(
    "text",
    [
        "昨天，该县举行地震应急演练。演练假设县城发生6.5级地震，造成20人死亡。",
        "气象台预计，明天该省北部有暴雨，可能引发山洪和泥石流，请注意防范。",
        "网传某化工厂爆炸致30人死亡，经核实系谣言。",
        "去年全省共发生火灾3120起，造成45人死亡，同比分别下降一成和两成。",
        FILLER,
        "",
    ],
)
def test_what_did_not_happen_is_no_incident(find, text):
    assert find(text) == []


def test_each_of_two_incidents_has_its_own_values(find):
    found = find("10日，泰国南部发生洪灾，造成12人死亡。另据报道，秘鲁一辆大巴9日坠入山谷，事故造成25人死亡。")
    assert [(each.kind, each.date, each.country, each.province, each.dead.count) for each in found] == [
        ("flood", "2024-03-10", "TH", None, 12),
        ("road", "2024-03-09", "PE", None, 25),
    ]


def test_a_toll_far_down_the_page_reaches_its_incident(find):
    (blast,) = find(f"3月10日，山东省青岛市一化工厂发生爆炸。{FILLER * 60}截至12日，此次爆炸事故已造成7人死亡。")
    assert (blast.kind, blast.date, blast.dead.count) == ("explosion", "2024-03-10", 7)


def test_traditional_characters_and_hard_wraps_change_nothing(find):
    plain = find("3月10日，云南省大理州发生5.2级地震，造成2人受伤。")
    other = find("３月１０日，雲南省大理州發生５.２級地震，造成２人\r\n受傷。")
    assert [(each.kind, each.date, each.city, counts(each)) for each in plain + other] == 2 * [
        ("earthquake", "2024-03-10", "大理", {"injured": 2})
    ]


def test_a_users_own_column_of_that_name_is_kept(extractor):
    found = extractor(ex.Document(text=FILLER, fields={"incidents": 3}))
    assert found.fields == {"incidents": [], "incidents_1": 3}


def test_a_documents_incidents_do_not_depend_on_the_others(extractor, data):
    documents = list(ex.read(data / "incidents/zh/dev.jsonl"))[::4]
    together = [each.fields for each in extractor.pipe(documents)]
    assert together == [each.fields for each in extractor.pipe(documents[::-1])][::-1]
    assert together[::5] == [extractor(each).fields for each in documents[::5]]


def test_scores_on_dev(data, capsys):
    assert main(["eval", "--gold", str(data / "incidents/zh/dev.jsonl"), "--json"]) == 0
    table = json.loads(capsys.readouterr().out)["incidents"]
    floors = {"incident": 87, "kind": 80, "dead": 80, "injured": 80, "day": 78, "country": 85, "row": 58, "merge": 92}
    assert {row: table[row]["f1"] for row, floor in floors.items() if table[row]["f1"] < floor} == {}
