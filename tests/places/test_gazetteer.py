from eventx_jax.places.english.names import ENGLISH, english_names
from eventx_jax.places.gazetteer import GAZETTEER, SHORTEST, alias_lines, gazetteer
from eventx_jax.text.folding import fold


def test_it_is_small():
    assert GAZETTEER.stat().st_size < 1_000_000
    assert ENGLISH.stat().st_size < 2_000_000


def test_aliases_can_be_found_in_folded_text():
    for _, line in alias_lines("zh"):
        aliases = line.split()
        assert all(len(alias) >= SHORTEST and fold(alias)[0] == alias for alias in aliases)


def test_every_place_is_on_the_globe_and_in_a_country():
    known = gazetteer()
    for index, place in enumerate(known.places):
        assert abs(place.latitude) <= 90
        assert abs(place.longitude) <= 180
        assert known.places[known.chain(index)[0]].level == "country"


def test_so_is_every_place_that_has_only_english_names():
    names = english_names()
    for index in names.indices()[::20]:
        assert abs(names.place(index).latitude) <= 90
        assert abs(names.place(index).longitude) <= 180
        assert names.place(names.chain(index)[0]).level == "country"


def test_every_country_and_division_of_china_has_an_english_name():
    """This fails too if only one of the two files has been rebuilt."""
    names = english_names()
    named = {place for key in names.rows for place in names.listed(key)}
    levels = ("country", "province", "city")
    assert [
        each.name for index, each in enumerate(gazetteer().places) if each.level in levels and index not in named
    ] == []


def test_mainland_china_has_its_provinces_by_short_name():
    provinces = {place.name for place in gazetteer().places if place.level == "province"}
    assert len(provinces) == 31
    assert {"内蒙古", "广西", "新疆", "北京", "黑龙江"} <= provinces
