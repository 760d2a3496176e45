"""The stage that gives each incident its country, divisions and coordinates."""

from msgspec.structs import replace

from eventx_jax.document import Document
from eventx_jax.incident import Incident, incidents_of, with_incidents
from eventx_jax.places.gazetteer import Chain
from eventx_jax.places.geography import place_at
from eventx_jax.places.locating import Locator

MUNICIPALITIES = frozenset({"北京", "天津", "上海", "重庆"})  # each is its own prefecture


def with_incident_places(document: Document) -> Document:
    """An incident's `country`, if it has one, is taken as a guess: it stands unless its place phrases say otherwise."""
    incidents = incidents_of(document)
    if not incidents:
        return document
    locator = Locator(document.text, [span for incident in incidents for span in incident.place])
    return with_incidents(document, [placed(incident, locator.locate(incident)) for incident in incidents])


def placed(incident: Incident, chain: Chain | None) -> Incident:
    if chain is None:
        return replace(incident, country=None)
    if not chain:
        return incident
    places = [place_at(each) for each in chain]
    names = {place.level: place.name for place in places}
    province = names.get("province")
    is_vague = names["country"] == "CN" and province is None  # a point would pass for some province's
    return replace(
        incident,
        country=names["country"],
        province=province,
        city=province if province in MUNICIPALITIES else names.get("city"),
        county=names.get("county"),
        latitude=None if is_vague else places[-1].latitude,
        longitude=None if is_vague else places[-1].longitude,
    )
