import time

import pytest

from eventx_jax.document import Document, Span
from eventx_jax.incident import Incident, with_incidents
from eventx_jax.places import incidents
from eventx_jax.places.incidents import with_incident_places
from tests.places.marking import placed, where


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[广东省深圳市宝安区一厂房]起火", "CN 广东 深圳 宝安"),
        ("[积石山县]起火", "CN 甘肃 临夏 积石山"),
        ("[积石山保安族东乡族撒拉族自治县]起火", "CN 甘肃 临夏 积石山"),
        ("[阿坝州]起火", "CN 四川 阿坝"),
        ("[汶川]起火", "CN 四川 阿坝 汶川"),
        ("[上海浦东]起火", "CN 上海 上海 浦东"),
        ("[海南省定安县]起火", "CN 海南 定安"),
        ("[吉林]起火", "CN 吉林"),
        ("[吉林市]起火", "CN 吉林 吉林"),
        ("[临安市]起火", "CN 浙江 杭州 临安"),
        ("[廣東東莞]起火", "CN 广东 东莞"),
        ("[四川南部]起火", "CN 四川"),
        ("[四川南部县]起火", "CN 四川 南充 南部"),
        ("[泰国]起火", "TH"),
        ("[加州]起火", "US"),
        ("[刚果（金）]起火", "CD"),
        ("[紐西蘭]起火", "NZ"),
        ("[雪梨]起火", "AU"),
        ("[中国香港]起火", "HK"),
        ("[臺北市南京西路]起火", "TW"),
    ],
)
def test_reads_a_place_and_infers_those_that_hold_it(marked, expected):
    assert where(marked) == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("中新网北京5月13日电 [一家工厂]起火", ""),
        ("中新网[北京]5月13日电 一家工厂起火", ""),
        ("中新网北京5月13日电 [郑州一家工厂]起火", "CN 河南 郑州"),
        ("本报渭南讯 [一家工厂]起火", ""),
        ("北京时间13日，[一家工厂]起火", ""),
        ("13日本市[一家工厂]起火", ""),
        ("[南京路]起火", ""),
        ("[上海南京路]起火", "CN 上海 上海"),
        ("[加沙的印度尼西亚医院]起火", "PS"),
        ("[美国驻伊拉克大使馆]起火", "IQ"),
        ("伊拉克的[美军基地]起火，美国国防部证实", "IQ"),
        ("伊拉克的[美国军事基地]起火", "IQ"),
        ("以色列说，[黎南部]起火。黎巴嫩媒体证实", "LB"),
        ("美国说，[红海]一艘船起火", ""),
    ],
)
def test_a_name_may_not_say_where(marked, expected):
    assert where(marked) == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[朝阳区]起火", "CN"),
        ("中新网北京5月13日电 [朝阳区]起火", "CN"),
        ("[朝阳区]起火，长春消防赶到", "CN 吉林 长春 朝阳"),
        ("[鼓楼区]起火，北京专家赶到", "CN"),
        ("[德州]起火", ""),
        ("[德州]起火，山东消防赶到", "CN 山东 德州"),
        ("[德州]起火，美国媒体报道", "US"),
        ("[平原]起火", ""),
        ("[一家工厂]起火，杭州消防赶到", "CN 浙江 杭州"),
        ("[一家工厂]起火，杭州、成都都有报道", "CN"),
    ],
)
def test_the_rest_of_the_text_settles_a_name_or_nothing_does(marked, expected):
    assert where(marked) == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[巴林、卡塔尔和阿联酋]起火", "BH"),
        ("[湖南、江西等地]起火", "CN"),
        ("[河北保定、廊坊]起火", "CN 河北"),
        ("[华北多地]起火，北京消防赶到", "CN"),
        ("[四川与云南交界处]起火", "CN 四川"),
    ],
)
def test_several_places(marked, expected):
    assert where(marked) == expected


@pytest.mark.parametrize(
    ("marked", "guess", "expected"),
    [
        ("[泰国]起火", "CN", "TH"),
        ("[一家工厂]起火", "FR", "FR"),
        ("[一家工厂]起火，德国表示慰问", "FR", "FR"),
        ("德国[一家工厂]起火，柏林停电，德国哀悼", "FR", "DE"),
        ("[德州]起火", "US", "US"),
        ("[德州]起火", "CN", "CN 山东 德州"),
        ("[一家工厂]起火", "XX", "XX"),
    ],
)
def test_the_models_guess(marked, guess, expected):
    assert where(marked, guess) == expected


@pytest.mark.parametrize(
    ("place", "point"),
    [
        ("积石山县", (35.7, 102.9)),
        ("美国洛杉矶", (34.1, -118.2)),
        ("约旦河西岸", (31.9, 35.2)),
        ("苏门答腊岛棉兰", (3.6, 98.7)),
        ("伊朗库姆省", (34.6, 50.9)),
        ("朝阳区", (None, None)),
    ],
)
def test_coordinates_are_the_finest_places(place, point):
    found = placed(f"[{place}]起火")
    assert (found.latitude, found.longitude) == pytest.approx(point, abs=0.1)


def test_spans_hold_when_folding_changes_offsets():
    assert where("\u200b" * 9 + "  \r\n\r\n㈠ [成都]起火，杭州杭州杭州") == "CN 四川 成都"


def test_a_document_without_incidents_is_not_read(monkeypatch):
    monkeypatch.setattr(incidents, "Locator", None)
    document = Document(text="北京")
    assert with_incident_places(document) is document


def test_time_is_linear():
    def seconds(count: int) -> float:
        sentence = "四川成都起火，美国、日本表示慰问。"
        starts = range(0, count * len(sentence), len(sentence))
        found = [Incident(kind="fire", mentions=[Span(each + 5, each + 6, "火")]) for each in starts]
        document = with_incidents(Document(text=sentence * count), found)
        start = time.process_time()
        with_incident_places(document)
        return time.process_time() - start

    seconds(1)
    assert seconds(4000) < 25 * seconds(400)
