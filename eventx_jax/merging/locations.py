"""An incident's place, in parts that are compared apart: its divisions, its point, and the rest of its phrase."""

from functools import cache, lru_cache
from typing import NamedTuple

from eventx_jax.incident import Incident
from eventx_jax.places.gazetteer import Chain, gazetteer
from eventx_jax.places.geography import holds, place_at
from eventx_jax.places.mentions import find_mentions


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
    chains: tuple[Chain, ...]  # of the known places at it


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
    return point_among(latitude, longitude, tuple(map(gazetteer().chain, _places_at().get((latitude, longitude), []))))


def point_among(latitude: float, longitude: float, chains: tuple[Chain, ...]) -> Point:
    """Where a region and its chief town share a point, it may be either, and counts as the region."""
    breadths = (BREADTHS.get(place_at(chain[-1]).level, TOWN) for chain in chains)
    return Point(latitude, longitude, max(breadths, default=TOWN), chains)


@cache
def _places_at() -> dict[tuple[float, float], list[int]]:
    found: dict[tuple[float, float], list[int]] = {}
    for number, place in enumerate(gazetteer().places):
        found.setdefault((place.latitude, place.longitude), []).append(number)
    return found


@lru_cache(maxsize=1 << 15)
def are_nested(one: Point, other: Point) -> bool:
    """Whether either may stand for a place that holds the other, as Texas holds Houston."""
    return any(holds(ours, theirs) or holds(theirs, ours) for ours in one.chains for theirs in other.chains)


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
    covered = {known.countries.get(location.country or "")}.union(*point.chains if point else ())
    mentions = find_mentions(phrase, 0, len(phrase))
    names = [each.text for each in mentions if not covered.isdisjoint(known.names[each.text].places)]
    for name in [*names, *filter(None, location[1:])]:
        phrase = phrase.replace(name, "|")
    return phrase
