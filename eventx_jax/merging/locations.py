"""An incident's place, in parts that are compared apart: its divisions, its point, and the rest of its phrase."""

from functools import cache, lru_cache
from math import cos, hypot, radians
from typing import NamedTuple

from eventx_jax.incident import Incident
from eventx_jax.places.gazetteer import gazetteer
from eventx_jax.places.mentions import find_mentions

KILOMETRES_IN_DEGREE = 111


class Location(NamedTuple):
    """From the widest division to the narrowest."""

    country: str | None
    province: str | None
    city: str | None
    county: str | None


class Point(NamedTuple):
    latitude: float
    longitude: float
    breadth: int  # of what it stands for


TOWN, REGION, COUNTRY = range(3)
BREADTHS = {"country": COUNTRY, "region": REGION, "province": REGION}


def location_of(incident: Incident) -> Location:
    return _location(incident.country, incident.province, incident.city, incident.county)


@lru_cache(maxsize=1 << 15)  # so that accounts share one
def _location(*divisions: str | None) -> Location:
    return Location(*(each or None for each in divisions))


def point_of(incident: Incident) -> Point | None:
    if incident.latitude is None or incident.longitude is None:
        return None
    return _point(incident.latitude, incident.longitude)


@lru_cache(maxsize=1 << 15)
def _point(latitude: float, longitude: float) -> Point:
    """Where a region and its chief town share a point, it may be either, and counts as the region."""
    places = [gazetteer().places[each] for each in _places_at().get((latitude, longitude), [])]
    return Point(latitude, longitude, max((BREADTHS.get(each.level, TOWN) for each in places), default=TOWN))


@cache
def _places_at() -> dict[tuple[float, float], list[int]]:
    found: dict[tuple[float, float], list[int]] = {}
    for number, place in enumerate(gazetteer().places):
        found.setdefault((place.latitude, place.longitude), []).append(number)
    return found


def kilometres(one: Point, other: Point) -> float:
    east = (one.longitude - other.longitude + 180) % 360 - 180
    return KILOMETRES_IN_DEGREE * hypot(one.latitude - other.latitude, east * cos(radians(one.latitude % 360)))


def provinces_named(phrase: str) -> tuple[str, ...]:
    """By a folded phrase. An incident in several has none as its own."""
    known = gazetteer()
    readings = [known.names[each.text].places for each in find_mentions(phrase, 0, len(phrase))]
    places = [known.places[each] for reading in readings for each in reading]
    return tuple(sorted({each.name for each in places if each.level == "province"}))


def remainder(phrase: str, location: Location, point: Point | None) -> str:
    """A folded phrase, less the names that its divisions and point already stand for. They must not count twice."""
    if not phrase:
        return ""
    known = gazetteer()
    covered = {known.countries.get(location.country or "")}
    for place in _places_at().get(point[:2], []) if point else []:
        covered.update(known.chain(place))
    mentions = find_mentions(phrase, 0, len(phrase))
    names = [each.text for each in mentions if not covered.isdisjoint(known.names[each.text].places)]
    for name in [*names, *filter(None, location[1:])]:
        phrase = phrase.replace(name, "|")
    return phrase
