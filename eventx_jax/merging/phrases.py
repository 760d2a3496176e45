"""What an account's words say beside its values, read as its language needs."""

import re
from typing import NamedTuple

from eventx_jax.document import Span
from eventx_jax.incident import Incident
from eventx_jax.merging.kinds import HABITS, ORDINARY
from eventx_jax.merging.locations import Location, Point, location_of, point_of, provinces_named, remainder
from eventx_jax.merging.wording import hashed, is_spaced, unspaced_terms
from eventx_jax.text.folding import fold

MOST_WORDING, MOST_SPACED_WORDING = 400, 800  # characters, from the first sentences that name the incident
NAME = re.compile(r' ?"([^\W\d]{2,12})"')  # right after a mention: 台风"杜苏芮"


class Phrases(NamedTuple):
    is_spaced: bool
    point: Point | None
    wording: set[int]
    place_wording: set[int]  # less the names that its divisions and point stand for
    provinces: tuple[str, ...]  # those that its place names, if it has no one province
    name: str | None  # a storm's


def phrases_of(incident: Incident, text: str, sentences: list[str]) -> Phrases:
    wording = " ".join(sentences)
    if is_spaced(wording[:MOST_WORDING]):
        return _english(incident, text, fold(wording[:MOST_SPACED_WORDING])[0], location_of(incident))
    return _chinese(incident, text, fold(wording[:MOST_WORDING])[0], location_of(incident))


def folded(spans: list[Span]) -> str:
    return fold("|".join(span.text for span in spans)[:MOST_WORDING])[0] if spans else ""


def _chinese(incident: Incident, text: str, wording: str, location: Location) -> Phrases:
    place, point = folded(incident.place), point_of(incident)
    names = (
        NAME.match(fold(text[each.end : each.end + 20])[0]) for each in incident.mentions if incident.kind == "storm"
    )
    return Phrases(
        is_spaced=False,
        point=point,
        wording=hashed(unspaced_terms(wording)),
        place_wording=hashed(unspaced_terms(remainder(place, location, point))),
        provinces=provinces_named(place) if place and not location.province else (),
        name=next((each[1] for each in names if each), None),
    )


def _english(incident: Incident, text: str, wording: str, location: Location) -> Phrases:
    from eventx_jax.merging.english import places
    from eventx_jax.merging.english.storms import storm_name
    from eventx_jax.merging.english.words import telling_words

    place, point = folded(incident.place), point_of(incident)
    point = point and places.with_english_places(point)
    covered = places.covered_words(place, location, point)
    # Short reports of one town's shootings would be alike by its name alone.
    is_frequent = HABITS.get(incident.kind, ORDINARY).doubt > ORDINARY.doubt
    names = (storm_name(each, text) for each in incident.mentions if incident.kind in ("storm", "cold"))
    return Phrases(
        is_spaced=True,
        point=point,
        wording=hashed(telling_words(wording) - (covered if is_frequent else set())),
        place_wording=hashed(telling_words(place) - covered),
        provinces=() if location.province else places.provinces_named(place),
        name=next(filter(None, names), None),
    )
