"""What merging keeps of a document: a small record for each of its incidents, without the text."""

import re
from array import array
from hashlib import blake2b
from heapq import nsmallest
from sys import intern

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from eventx_jax.document import Document
from eventx_jax.incident import TOLLS, Incident, incidents_of
from eventx_jax.merging.locations import Location, Point, location_of
from eventx_jax.merging.periods import period_of
from eventx_jax.merging.phrases import folded, phrases_of
from eventx_jax.merging.sentences import naming_sentences, sentences_of, supporting_sentence
from eventx_jax.merging.wording import Sketch, sketch_of
from eventx_jax.text.sentences import sentence_ends
from eventx_jax.times.datelines import report_date

PLACE_HOOKS, WORDING_HOOKS = 2, 3

MAGNITUDE = re.compile(r"\d(?:[.,]\d)?")  # 6.2级 or 6.1-magnitude
MINUTE = re.compile(r"\d\s?(?:[:时点]|\.(?=\d\d ?[aApP]\.?[mM]))\s?([0-5]?\d)(?!\d)")  # 23时59分, 8:49 or 8.49pm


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
    sentences = sentences_of(incident, text, ends)
    phrases = phrases_of(incident, text, naming_sentences(sentences, text))
    start, end = supporting_sentence(sentences)
    strength = MAGNITUDE.search(folded(incident.magnitude))
    minute = MINUTE.search(folded(incident.time))
    hooks = nsmallest(PLACE_HOOKS, phrases.place_wording) + sorted(phrases.wording)[:WORDING_HOOKS]
    return Account(
        key=_key(incident, text_key),
        text_key=text_key,
        document=text_key.hex()[:12] if document.id is None else document.id,
        reported=reported and intern(reported),
        kind=intern(incident.kind),
        score=incident.score,
        date=intern(incident.date) if incident.date and period_of(incident.date) else None,
        location=location_of(incident),
        point=phrases.point,
        place=max((span.text for span in incident.place), key=len, default=None),
        cause=incident.cause[0].text if incident.cause else None,
        magnitude=incident.magnitude[0].text if incident.magnitude else None,
        tolls=tuple(_count(incident, name) for name in TOLLS),
        sentence=text[start:end],
        start=start,
        provinces=phrases.provinces,
        strength=float(strength[0].replace(",", ".")) if strength else None,
        minute=int(minute[1]) if minute else None,
        name=phrases.name,
        wording=sketch_of(phrases.wording, phrases.is_spaced),
        place_wording=sketch_of(phrases.place_wording, phrases.is_spaced),
        hooks=array("I", hooks).tobytes(),
    )


def _count(incident: Incident, name: str) -> Count | None:
    toll = getattr(incident, name)
    return Count(toll.count, toll.at_least) if toll and toll.count is not None else None
