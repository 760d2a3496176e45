import subprocess
import sys
import time

import pytest

from eventx_jax.document import Document, Span
from eventx_jax.incident import Incident, incidents_of, with_incidents
from eventx_jax.places.incidents import with_incident_places
from tests.places.marking import placed, where


def in_any_case(marked: str, guess: str | None = None) -> str:
    [result] = {where(each, guess) for each in (marked, marked.lower(), marked.upper())}
    return result


@pytest.mark.parametrize(
    ("place", "expected"),
    [
        ("the U.S.", "US"),
        ("the US", "US"),
        ("Britain", "GB"),
        ("Scotland", "GB"),
        ("DR Congo", "CD"),
        ("Côte d’Ivoire", "CI"),
        ("the  Ivory  Coast", "CI"),
        ("New Mexico", "US"),
        ("Niger", "NE"),
        ("Niger State", "NG"),
        ("China's Hong Kong", "HK"),
        ("the French island of Réunion", "RE"),
        ("the Pakistani city of Hyderabad", "PK"),
        ("the Indonesian Hospital in Gaza", "PS"),
        ("a United States base in Iraq", "IQ"),
        ("Spain, Portugal and France", "ES"),
        ("Kerala, Bangladesh and Nepal", "IN"),
        ("Jishishan County, Gansu", "CN 甘肃 临夏 积石山"),
        ("northwest China's Shaanxi province", "CN 陕西"),
        ("Jilin City", "CN 吉林 吉林"),
        ("Fuzhou, Jiangxi", "CN 江西 抚州"),
        ("Chaoyang District, Beijing", "CN 北京 北京 朝阳"),
        ("Hunan and Jiangxi provinces", "CN"),
    ],
)
def test_reads_a_place(place, expected):
    assert in_any_case(f"Two died in [{place}] on Monday.") == expected


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("Jishishan County, Gansu", "甘肃积石山县"),
        ("Harbin", "哈尔滨"),
        ("Tibet", "西藏"),
        ("Izmir", "伊兹密尔"),
        ("İzmir", "伊兹密尔"),
        ("Sao Paulo, Brazil", "巴西圣保罗"),
        ("Hamburg", "汉堡"),
        ("Isfahan", "伊斯法罕"),
        ("Texas", "得克萨斯州"),
        ("New York", "纽约"),
        ("Washington, D.C.", "华盛顿"),
        ("Gaza", "加沙"),
        ("Rafah in the southern Gaza Strip", "加沙地带南部拉法"),
        ("Khan Younis, Gaza", "加沙汗尤尼斯"),
        ("the West Bank", "约旦河西岸"),
        ("the Indonesian island of Sumatra", "印尼苏门答腊岛"),
        ("Juba", "朱巴"),
        ("Kenya", "肯尼亚"),
    ],
)
def test_a_place_has_the_same_values_in_both_languages(english, chinese):
    fields = ("country", "province", "city", "county", "latitude", "longitude")
    ours, theirs = placed(f"Two died in [{english}] today."), placed(f"[{chinese}]起火")
    assert ours.latitude is not None
    assert [getattr(ours, each) for each in fields] == [getattr(theirs, each) for each in fields]


@pytest.mark.parametrize(
    ("marked", "point"),
    [
        ("in [Springfield, Ill.] today", (39.8, -89.6)),
        ("in [Portland, OR] today", (45.5, -122.7)),
        ("in [Portland, Maine]", (43.7, -70.3)),
        ("in [Mobile, Alabama]", (30.7, -88.0)),
        ("in [Buffalo, New York]", (42.9, -78.9)),
        ("in [Palu] on [Sulawesi]", (-0.9, 119.9)),
        ("in [Brooklyn, New York City]", (40.7, -74.0)),
        ("[20 km east of Jakarta]", (-6.2, 106.8)),
        # Spans that are too short or too long
        ("in [Paris], Texas", (33.7, -95.6)),
        ("in New [York]", (40.7, -74.0)),
        ("at [a market] in Kano", (12.0, 8.5)),
        ("[in Kano on] Monday", (12.0, 8.5)),
    ],
)
def test_coordinates_are_the_finest_places(marked, point):
    for change in (str, str.lower, str.upper):
        found = placed(change(f"Two people died {marked}."))
        assert (found.latitude, found.longitude) == pytest.approx(point, abs=0.1)


@pytest.mark.parametrize(
    ("place", "sure"),
    [
        ("Moscow, Tennessee", "Tennessee"),
        ("Smallburg, Ill.", "Illinois"),
        ("Houston and Dallas", "Texas"),
        ("Springfield", "the United States"),
        ("Indiana, Pennsylvania and Ohio", "the United States"),
        ("the Ohio River", "the United States"),
        ("the sea 300 km east of Jakarta", "Indonesia"),
    ],
)
def test_coordinates_are_no_finer_than_is_sure(place, sure):
    found, expected = (placed(f"Two people died in [{each}] today.") for each in (place, sure))
    assert expected.latitude is not None
    assert (found.latitude, found.longitude) == (expected.latitude, expected.longitude)


@pytest.mark.parametrize(
    ("place", "rest", "guess", "expected"),
    [
        ("Georgia", "police said", None, ""),
        ("Georgia", "Atlanta police said", None, "US"),
        ("Georgia", "officials in Tbilisi said", None, "GE"),
        ("Georgia", "police said", "GE", "GE"),
        ("Georgia", "police said", "FR", ""),
        ("Georgia", "and Armenia sent help", None, ""),
        ("Tripoli", "the Lebanese army said", None, "LB"),
        ("Cambridge", "police said", None, ""),
        ("Cambridge", "police said", "GB", "GB"),
        ("Punjab", "officials in Lahore said", None, "PK"),
        ("London", "police said", "US", "GB"),
        ("Moscow", "US officials said", None, "RU"),
        ("a factory", "police said", "FR", "FR"),
        ("a factory", "German officials said", "FR", "FR"),
        ("a factory", "police in Germany said", "FR", "DE"),
        ("the country's south", "Mexican officials said", None, "MX"),
        ("the Aegean Sea", "Greek officials said", None, "GR"),
        ("the Indian Ocean", "Greek officials said", None, ""),
    ],
)
def test_the_text_or_the_guess_settles_it_or_nothing_does(place, rest, guess, expected):
    assert in_any_case(f"Two died in [{place}], {rest}.", guess) == expected


@pytest.mark.parametrize(
    "marked",
    [
        "LONDON (Reuters) - Two died at [a factory].",
        "KABUL, Afghanistan (AP) — Two died at [a factory].",
        "SPRINGFIELD, Ill. — Two died at [a factory].",
        "BEIJING, Dec. 19 (Xinhua) -- Two died at [a factory].",
        "Fire kills two\n\nNEW DELHI: Two died at [a factory].",
        "Two died at [a factory]. (New York Times) (Greater Kashmir)",
        "Two died at [a factory], the Washington Post reported.",
        "Two French tourists died when a bus crashed.",
        "A Nigerian man died in a crash.",
        "Five died in a US drone strike.",
        "Two died, police told us.",
        "Two died in [a mobile home park].",
        "Two died at [a turkey farm].",
        "Two died in [the reading room]. Nice weather followed.",
        "Two died on [Oxford Street] in March.",
        "Michael Jordan saw two die. Jordan was unhurt.",
        "Two died at [the home of Jordan Smith].",
        "Hurricane Florence killed two.",
    ],
)
def test_a_name_may_not_say_where(marked):
    assert in_any_case(marked) == ""


@pytest.mark.parametrize(
    ("place", "expected"), [("Nice", "FR"), ("Reading", "GB"), ("Mobile", "US"), ("Jordan", "JO"), ("Turkey", "TR")]
)
def test_a_word_is_a_place_where_it_stands_as_one(place, expected):
    assert in_any_case(f"Two died in [{place}] on Monday.") == expected


def test_a_text_may_mix_the_languages():
    assert where("Two died in [Chaoyang District]. 长春消防赶到。") == "CN 吉林 长春 朝阳"
    assert where("[一家工厂]起火。The fire broke out in Lagos on Monday.") == "NG"
    assert where("[Izmir]一家工厂起火") == "TR"


def test_each_incident_takes_the_country_named_near_it():
    text = "A ferry sank in Greece. " + "Divers searched all night. " * 8 + "A mine flooded in Peru."
    words = [Span(text.index(word), text.index(word) + len(word), word) for word in ("sank", "flooded")]
    document = with_incidents(Document(text=text), [Incident(kind="accident", mentions=[each]) for each in words])
    assert [each.country for each in incidents_of(with_incident_places(document))] == ["GR", "PE"]


def test_chinese_text_loads_nothing_english():
    script = (
        "import sys; from tests.places.marking import where;"
        "assert where('据CNN报道，[洛杉矶一家KTV]起火（AP Photo）') == 'US';"
        "assert not any('places.english' in name for name in sys.modules)"
    )
    subprocess.run(
        [sys.executable, "-c", script], check=True, cwd=__file__.removesuffix("tests/places/test_english.py")
    )


@pytest.mark.parametrize(
    "piece", ["Paris, Texas, ", "A.", "(A ", "NEW DELHI ", "Fire hit Kano, Nigeria. ", "起火 in a Kano "]
)
def test_time_is_linear(piece):
    def seconds(count: int) -> float:
        start = time.process_time()
        placed(f"[{piece * count}]")
        return time.process_time() - start

    seconds(1)
    assert seconds(1000) < 25 * seconds(100) + 0.05
