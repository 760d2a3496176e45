"""What merging keeps of a document: a small record for each of its incidents, without the text."""

import re
from array import array
from bisect import bisect_right
from hashlib import blake2b
from heapq import nsmallest
from sys import intern

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from eventx_jax.document import Document, Span
from eventx_jax.incident import TOLLS, Incident, incidents_of
from eventx_jax.merging.locations import Location, Point, location_of, point_of, provinces_named, remainder
from eventx_jax.merging.periods import period_of
from eventx_jax.merging.wording import Sketch, sketch_of, terms_of
from eventx_jax.text.folding import fold
from eventx_jax.text.sentences import sentence_ends
from eventx_jax.times.datelines import report_date

MOST_WORDING = 400  # characters, from the first sentences that name the incident
REACH = 200  # characters to each side of a span, beyond which a sentence is cut
PLACE_HOOKS, WORDING_HOOKS = 2, 3

MAGNITUDE = re.compile(r"\d(?:[.,]\d)?")  # 6.2级
MINUTE = re.compile(r"\d\s?[:时点]\s?([0-5]?\d)(?!\d)")  # 23时59分 or 8:49pm
# Right after a mention: 台风"杜苏芮" or Hurricane Ian
NAME = re.compile(r' ?"([^\W\d]{2,12})"| ([A-Z][a-z]{2,})\b')


class Count(Struct, frozen=True, order=True, gc=False):
    number: int
    at_least: bool


class Account(Struct, kw_only=True, gc=False):
    """One document's account of one incident."""

    key: bytes  # a hash of all that it says: copies share it, whatever their ids
    text_key: bytes  # shared by the accounts of one document
    document: str | int
    reported: str | None
    kind: str
    score: float | None
    date: str | None
    location: Location
    point: Point | None
    place: str | None
    cause: str | None
    magnitude: str | None
    tolls: tuple[Count | None, ...]  # in the order of `TOLLS`
    sentence: str
    start: int
    # The rest serves only to compare accounts.
    provinces: tuple[str, ...]  # those that its place names, if it has no one province
    strength: float | None  # the magnitude as a number
    minute: int | None  # of the hour, which unlike the hour is the same in most time zones
    name: str | None
    wording: Sketch
    place_wording: Sketch
    hooks: bytes  # its smallest hashes of terms: alike texts are likely to share one


def accounts_of(document: Document) -> list[Account]:
    """In the order of its incidents."""
    incidents = incidents_of(document)
    if not incidents:
        return []
    reported = report_date(document)
    text_key = _text_key(document, reported)
    ends = sentence_ends(document.text)
    return [_account(each, document, ends, reported, text_key) for each in incidents]


def keys_of(document: Document, incidents: list[Incident]) -> list[bytes]:
    """Those of its accounts, at a fraction of their cost."""
    text_key = _text_key(document, report_date(document))
    return [_key(each, text_key) for each in incidents]


def _hash(content: bytes) -> bytes:
    return blake2b(content, digest_size=15).digest()


def _text_key(document: Document, reported: str | None) -> bytes:
    return _hash(f"{reported} {document.text}".encode(errors="surrogatepass"))


def _key(incident: Incident, text_key: bytes) -> bytes:
    # A score's last digits differ between devices, and an incoming story may be of another pile.
    return _hash(text_key + ascii(msgspec.to_builtins(replace(incident, score=None, story=None))).encode())


def _account(incident: Incident, document: Document, ends: list[int], reported: str | None, text_key: bytes) -> Account:
    text = document.text
    location, point = location_of(incident), point_of(incident)
    sentences = sorted({_sentence_around(span, text, ends) for span in [*incident.mentions, *_toll_spans(incident)]})
    wording = terms_of(fold(" ".join(text[start:end] for start, end in sentences)[:MOST_WORDING])[0])
    place = _folded(incident.place)
    place_wording = terms_of(remainder(place, location, point))
    start, end = _supporting_sentence(incident, text, ends)
    strength = MAGNITUDE.search(_folded(incident.magnitude))
    minute = MINUTE.search(_folded(incident.time))
    return Account(
        key=_key(incident, text_key),
        text_key=text_key,
        document=text_key.hex()[:12] if document.id is None else document.id,
        reported=reported and intern(reported),
        kind=intern(incident.kind),
        score=incident.score,
        date=intern(incident.date) if incident.date and period_of(incident.date) else None,
        location=location,
        point=point,
        place=max((span.text for span in incident.place), key=len, default=None),
        cause=incident.cause[0].text if incident.cause else None,
        magnitude=incident.magnitude[0].text if incident.magnitude else None,
        tolls=tuple(_count(incident, name) for name in TOLLS),
        sentence=text[start:end],
        start=start,
        provinces=provinces_named(place) if place and not location.province else (),
        strength=float(strength[0].replace(",", ".")) if strength else None,
        minute=int(minute[1]) if minute else None,
        name=_name(incident, text),
        wording=sketch_of(*wording),
        place_wording=sketch_of(*place_wording),
        hooks=array("I", nsmallest(PLACE_HOOKS, place_wording[0]) + sorted(wording[0])[:WORDING_HOOKS]).tobytes(),
    )


def _count(incident: Incident, name: str) -> Count | None:
    toll = getattr(incident, name)
    return Count(toll.count, toll.at_least) if toll and toll.count is not None else None


def _toll_spans(incident: Incident) -> list[Span]:
    return [span for toll in incident.tolls.values() for span in toll.spans]


def _folded(spans: list[Span]) -> str:
    return fold("|".join(span.text for span in spans)[:MOST_WORDING])[0] if spans else ""


def _name(incident: Incident, text: str) -> str | None:
    if incident.kind != "storm":
        return None
    for mention in incident.mentions:
        if match := NAME.match(fold(text[mention.end : mention.end + 20])[0]):
            return match[1] or match[2]
    return None


def _sentence_around(span: Span, text: str, ends: list[int]) -> tuple[int, int]:
    first, last = bisect_right(ends, span.start), bisect_right(ends, span.end - 1)
    start = max(ends[first - 1] if first else 0, span.start - REACH)
    end = min(ends[last], span.end + REACH)
    sentence = text[start:end]
    return end - len(sentence.lstrip()), start + len(sentence.rstrip())


def _supporting_sentence(incident: Incident, text: str, ends: list[int]) -> tuple[int, int]:
    """The first that gives the most: the dead above all, then the other tolls, then the other fields."""
    fields: dict[tuple[int, int], set[str]] = {}
    for name, span in incident.spans():
        fields.setdefault(_sentence_around(span, text, ends), set()).add(name)

    def worth(bounds: tuple[int, int]) -> tuple[bool, int, int]:
        return "dead" in fields[bounds], len(fields[bounds].intersection(TOLLS)), len(fields[bounds])

    return max(sorted(fields), key=worth)
