import subprocess
import sys

import pytest

from eventx_jax.document import Span
from eventx_jax.merging.accounts import accounts_of
from eventx_jax.merging.english.storms import storm_name
from eventx_jax.merging.rows import merge
from eventx_jax.places.incidents import with_incident_places
from tests.merging.reports import groups, quake, report

DAY, NEXT_DAY = "2024-03-05", "2024-03-06"
HOUSTON = {"country": "US", "latitude": 29.76, "longitude": -95.36}
DALLAS = {"country": "US", "latitude": 32.78, "longitude": -96.81}
IDLIB = {"country": "SY", "latitude": 35.93, "longitude": 36.63}
ALEPPO = {"country": "SY", "latitude": 36.2, "longitude": 37.16}


def news(name, text, kind, mention, case=str, **fields):
    fields |= {key: case(fields[key]) for key in fields.keys() & {"place", "time", "magnitude"}}
    return report(name, fields.get("date") or DAY, case(text), kind, case(mention), **{"date": DAY} | fields)


def shooting(name, place, dead, case=str, **fields):
    text = f"At least {dead} people are killed and several others are injured in a shooting in {place}, police say."
    return news(name, text, "attack", "shooting", case, place=place, dead=dead, **fields)


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
def test_shootings_told_in_the_same_words_stay_apart(case):
    club = shooting("a", "the Blue Parrot nightclub in Houston, Texas, United States", 3, case, **HOUSTON)
    shop = shooting("b", "a grocery store in Houston, Texas, United States", 2, case, **HOUSTON)
    far = shooting("c", "Dallas, Texas, United States", 3, case, **DALLAS)
    text = "A gunman who opened fire at Houston's Blue Parrot nightclub is still at large."
    again = news("d", text, "attack", "opened fire", place="Houston's Blue Parrot nightclub", **HOUSTON)
    assert groups(club, shop, far, again) == ["ad", "b", "c"]


def test_shootings_with_only_a_country_stay_apart():
    places = {"a": "Ohio, United States", "b": "Nevada, United States"}
    assert groups(*(shooting(name, place, 2, country="US") for name, place in places.items())) == ["a", "b"]


def placed_groups(*documents):
    return groups(*map(with_incident_places, documents))


def test_shootings_in_neighbouring_states_stay_apart_and_a_state_holds_its_towns():
    ohio, indiana, town = shooting("a", "Ohio", 4), shooting("b", "Indiana", 4), shooting("c", "Akron, Ohio", 4)
    assert placed_groups(ohio, indiana, town) == ["ac", "b"]


def test_both_languages_find_one_place_in_china():
    text = "A landslide in Zhaotong, in southwest China's Yunnan province, has killed 11 people."
    english = news("a", text, "landslide", "landslide", place="Zhaotong, in southwest China's Yunnan province", dead=11)
    chinese = news("b", "云南省昭通市发生山体滑坡，8人遇难。", "landslide", "滑坡", place="云南省昭通市", dead=8)
    other = news("c", "贵州省毕节市发生山体滑坡，11人遇难。", "landslide", "滑坡", place="贵州省毕节市", dead=11)
    assert placed_groups(english, chinese, other) == ["ab", "c"]


def test_an_english_report_of_several_provinces_fits_an_incident_in_one_of_them():
    def follow_up(place):
        text = f"Power is back after the quake in {place}."
        return report("b", "2024-01-01", text, "earthquake", "quake", place=place, country="CN", dead=100)

    assert groups(quake("a", "2023-12-31", dead=40), follow_up("Gansu and Qinghai")) == ["ab"]
    assert groups(quake("a", "2023-12-31", dead=40), follow_up("Sichuan and Yunnan")) == ["a", "b"]


def test_strikes_in_two_towns_each_find_their_chinese_report():
    def both(names, english, chinese, dead, where):
        text = f"An air strike on {english}, Syria, kills {dead} people."
        yield news(names[0], text, "warfare", "strike", place=f"{english}, Syria", dead=dead, **where)
        yield news(names[1], f"{chinese}遭空袭，{dead}人死亡。", "warfare", "空袭", place=chinese, dead=dead, **where)

    pile = [*both("ab", "Idlib", "伊德利卜", 14, IDLIB), *both("cd", "Aleppo", "阿勒颇", 14, ALEPPO)]
    assert groups(*pile) == groups(*reversed(pile)) == ["ab", "cd"]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"dead": 9, **HOUSTON}, ["ab"]),
        ({"dead": 9, "date": NEXT_DAY, **HOUSTON}, ["ab"]),
        ({"dead": 2, **HOUSTON}, ["a", "b"]),
        ({"dead": 9, **DALLAS}, ["a", "b"]),
        ({"country": "US"}, ["a", "b"]),
        ({"dead": 9, "date": "2024-03-09", **HOUSTON}, ["a", "b"]),
    ],
)
def test_values_decide_between_languages(fields, expected):
    chinese = news("b", "美国一家夜总会发生枪击。", "attack", "枪击", place="一家夜总会", **fields)
    assert groups(shooting("a", "a nightclub in Houston", 9, **HOUSTON), chinese) == expected


@pytest.mark.parametrize(("ours", "theirs", "rows"), [("6.1", "6.3", 1), ("5.1", "5.3", 1), ("4.2", "6.3", 2)])
def test_each_languages_agency_has_its_own_magnitude(ours, theirs, rows):
    text = f"A {ours}-magnitude earthquake shakes Aleppo."
    english = news("a", text, "earthquake", "earthquake", magnitude=f"{ours}-magnitude", **ALEPPO)
    chinese = news("b", f"阿勒颇发生{theirs}级地震。", "earthquake", "地震", magnitude=f"{theirs}级", **ALEPPO)
    assert len(merge([english, chinese])) == rows


@pytest.mark.parametrize(
    ("magnitude", "time"), [("6.1-magnitude", "8:49pm"), ("M6.1", "8.49 p.m."), ("magnitude 6.1", "20:49 GMT")]
)
def test_a_magnitude_and_a_minute_are_read(magnitude, time):
    (account,) = accounts_of(
        news("a", f"A {magnitude} quake at {time}", "earthquake", "quake", magnitude=magnitude, time=time)
    )
    assert (account.strength, account.minute) == (6.1, 49)


@pytest.mark.parametrize(
    ("text", "mention", "name"),
    [
        ("Hurricane Odile reached the coast.", "Hurricane", "odile"),
        ("Tropical Storm Agnes flooded homes.", "Tropical Storm Agnes", "agnes"),
        ("Winds of typhoon “Lorna” eased.", "Lorna", "lorna"),
        ("HURRICANE ODILE REACHES COAST", "HURRICANE", "odile"),
        ("hurricane odile reaches coast", "hurricane", "odile"),
        ("Storm Kills Five in Ohio", "Storm", None),
        ("TYPHOON BATTERS COAST", "TYPHOON", None),
        ("The storm tossed boats. Storm Odile came later.", "storm", None),
        ("A storm Tuesday flooded homes.", "storm", None),
    ],
)
def test_a_storms_name_is_found(text, mention, name):
    start = text.index(mention)
    assert storm_name(Span(start, start + len(mention), mention), text) == name


def test_a_named_storm_is_one_row_in_every_country():
    def storm(name, called, country, date):
        return news(name, f"Hurricane {called} makes landfall.", "storm", "Hurricane", country=country, date=date)

    pile = storm("a", "Odile", "CU", DAY), storm("b", "Odile", "US", "2024-03-07"), storm("c", "Pablo", "CU", DAY)
    assert groups(*pile) == ["ab", "c"]


@pytest.mark.parametrize("clauses", [5, 40])
def test_a_long_sentence_is_whole_or_else_cut_between_words(clauses):
    filler = "as neighbours looked on in horror and disbelief, " * clauses
    text = f"Earlier, {filler}the mill burned, {filler}witnesses said."
    ((source,),) = (row["sources"] for row in merge([news("a", text, "fire", "burned")]))
    assert source["sentence"] == text[source["start"] : source["end"]]
    assert (source["sentence"] == text) == (clauses == 5)
    assert f" {source['sentence']} " in f" {text} "


def test_a_chinese_pile_loads_nothing_english():
    code = (
        "import sys; from tests.merging.reports import groups, quake; groups(quake('a', None), quake('b', None));"
        "assert not [name for name in sys.modules if 'english' in name and ('merging' in name or 'places' in name)]"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
