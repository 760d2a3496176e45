from eventx_jax.places.gazetteer import GAZETTEER, SHORTEST, alias_lines, gazetteer
from eventx_jax.text.folding import fold


def test_it_is_small():
    assert GAZETTEER.stat().st_size < 1_000_000


def test_aliases_can_be_found_in_folded_text():
    for _, aliases in alias_lines():
        assert all(len(alias) >= SHORTEST and fold(alias)[0] == alias for alias in aliases)


def test_every_place_is_on_the_globe_and_in_a_country():
    known = gazetteer()
    for index, place in enumerate(known.places):
        assert abs(place.latitude) <= 90
        assert abs(place.longitude) <= 180
        assert known.places[known.chain(index)[0]].level == "country"


def test_mainland_china_has_its_provinces_by_short_name():
    provinces = {place.name for place in gazetteer().places if place.level == "province"}
    assert len(provinces) == 31
    assert {"内蒙古", "广西", "新疆", "北京", "黑龙江"} <= provinces
