"""The names in an English place phrase, beside the incident's divisions and point."""

from functools import cache, lru_cache

from eventx_jax.merging.english.words import telling_words
from eventx_jax.merging.locations import COUNTRY, Location, Point, point_among
from eventx_jax.places.english.names import english_names
from eventx_jax.places.english.spotting import find_spots
from eventx_jax.places.english.words import split_words
from eventx_jax.places.gazetteer import kilometres
from eventx_jax.places.geography import TOWN_REACH


@lru_cache(maxsize=1 << 15)
def with_english_places(point: Point) -> Point:
    """With those at it that have no Chinese name. One that has decides the breadth, as it does in Chinese."""
    chains = tuple(map(english_names().chain, _places_at().get(point[:2], ())))
    return point._replace(chains=point.chains + chains) if point.chains else point_among(*point[:2], chains)


@cache
def _places_at() -> dict[tuple[float, float], tuple[int, ...]]:
    names = english_names()
    found: dict[tuple[float, float], tuple[int, ...]] = {}
    for index in names.indices():
        point = names.place(index).point
        found[point] = (*found.get(point, ()), index)
    return found


def covered_words(phrase: str, location: Location, point: Point | None) -> set[str]:
    """Of the names in a folded phrase that its divisions and point already stand for. They must not count twice."""
    names = (name for name, places in _names(phrase) if any(_is_covered(each, location, point) for each in places))
    return telling_words(" ".join(names))


def _is_covered(index: int, location: Location, point: Point | None) -> bool:
    names = english_names()
    place = names.place(index)
    if names.place(names.chain(index)[0]).name != location.country:
        return False
    if place.level == "country" or (place.name and place.name in location):
        return True
    if not point or point.breadth == COUNTRY:
        return False
    return place.level in ("region", "province") or kilometres(place.point, point[:2]) <= TOWN_REACH


def provinces_named(phrase: str) -> tuple[str, ...]:
    """China's, by their Chinese names."""
    places = (english_names().place(each) for _, places in _names(phrase) for each in places)
    return tuple(sorted({each.name for each in places if each.level == "province"}))


@lru_cache(maxsize=1 << 12)
def _names(phrase: str) -> list[tuple[str, list[int]]]:
    """Each as it is written, with all the places that it may mean."""
    if not phrase:
        return []
    names = english_names()
    found = []
    for spot in find_spots(split_words(phrase, 0, len(phrase), bytearray(len(phrase)))):
        tables = names.aliases, names.demonyms, names.features, names.abbreviations
        places = names.listed(spot.key) + [each for table in tables for each in table.get(spot.key, [])]
        found.append((phrase[spot.words[spot.first].start : spot.words[spot.last].end], places))
    return found
