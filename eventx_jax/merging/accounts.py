"""What merging keeps of a document: a small record for each of its incidents, without the text."""

import hashlib
from bisect import bisect_right

from msgspec import Struct

from eventx_jax.document import Document, Span
from eventx_jax.incident import TOLLS, Incident, incidents_of
from eventx_jax.text.sentences import sentence_ends
from eventx_jax.times.dates import day_in_china, parse_date, written_date

Count = tuple[int, bool]  # a toll, and whether it is a lower bound


class Account(Struct, kw_only=True, gc=False):
    key: bytes
    document: str | int
    reported: str | None
    kind: str
    score: float | None
    date: str | None
    country: str | None
    province: str | None
    city: str | None
    county: str | None
    latitude: float | None
    longitude: float | None
    place: str | None
    cause: str | None
    magnitude: str | None
    tolls: tuple[Count | None, ...]
    sentence: Span


def accounts_of(document: Document) -> list[Account]:
    incidents = incidents_of(document)
    if not incidents:
        return []
    ends = sentence_ends(document.text)
    written = parse_date(written_date(document))
    digest = hashlib.blake2b(repr((document.id, document.text)).encode(), digest_size=12).digest()
    return [
        Account(
            key=hashlib.blake2b(digest + str(number).encode(), digest_size=12).digest(),
            document=digest.hex()[:12] if document.id is None else document.id,
            reported=day_in_china(written).isoformat() if written else None,
            kind=each.kind,
            score=each.score,
            date=each.date,
            country=each.country,
            province=each.province,
            city=each.city,
            county=each.county,
            latitude=each.latitude,
            longitude=each.longitude,
            place=each.place[0].text if each.place else None,
            cause=each.cause[0].text if each.cause else None,
            magnitude=each.magnitude[0].text if each.magnitude else None,
            tolls=tuple(_count(each, name) for name in TOLLS),
            sentence=_sentence(document.text, ends, each),
        )
        for number, each in enumerate(incidents)
    ]


def _count(incident: Incident, name: str) -> Count | None:
    toll = incident.tolls.get(name)
    return (toll.count, toll.at_least) if toll and toll.count is not None else None


def _sentence(text: str, ends: list[int], incident: Incident) -> Span:
    spans = [span for toll in incident.tolls.values() for span in toll.spans] + incident.mentions
    number = bisect_right(ends, spans[0].start)
    start, end = ends[number - 1] if number else 0, ends[number]
    return Span(start, end, text[start:end])
