"""The keys under which English news may name a place."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from eventx_jax.places.english import wording
from eventx_jax.places.english.words import key_of
from recipes.gazetteer.sources import Row

LATIN_NAME = re.compile(r"[A-Za-z\u00c0-\u024f\u1e00-\u1eff\u0300-\u036f'‘’ʻʼ`. -]+")  # Sana’a, St. John's
KINDS = (
    "province|state|region|district|county|governorate|prefecture|department|municipality|division|oblast|krai|kray|"
    "raion|rayon|regency|parish|borough|canton|voivodeship|territory|republic|autonomous|metropolitan|federal|union|"
    "special|capital|city|okrug|emirate|council|shire|regional|township|agency|area|kommun|kommune|gun|si|shi|ken"
)
KIND = re.compile(
    rf"^(?:(?:{KINDS}) )+of (?:the )?"  # Province of Cebu
    r"|^(?:kabupaten|kota|amphoe|changwat|huyen|tinh|landkreis|powiat|county|nohiyai|mudiriyat|qada|markaz"
    r"|(?:provincia|departamento|departement|partido|municipio|distrito|estado) d[eiou]l?) "  # Kabupaten Cianjur
    rf"|(?: (?:{KINDS}))+$"  # Nineveh Governorate
)
ARTICLE = re.compile(r"^(?:the|el|al|a[nrstzd]|ash|ath|adh) (?=.{4})")  # Ar Raqqah, The Bronx
QUALIFIER = re.compile(r"(?<=.{4}) (?:de|del|upon|on|am|an der|im|sur) .+")  # Newcastle upon Tyne
SEAT_SHARE = 0.05  # of a region's townspeople, for its name alone to mean the town


def keys_of(names: Iterable[str]) -> list[str]:
    """Of those in Latin letters."""
    parts = (part.strip() for name in names for part in re.sub(r"\(.*\)", "", name).split(",")[0].split("/"))
    return list(dict.fromkeys(key_of(part) for part in parts if LATIN_NAME.fullmatch(part)))


def bare(key: str) -> str:
    """Without its article, and the words for its kind."""
    return ARTICLE.sub("", KIND.sub("", key))


def is_generic(key: str) -> bool:
    """North, Eastern District, Capital."""
    rest = [word for word in key.split() if word not in wording.DIRECTIONS]
    return len(rest) < 2 and (wording.LINKS | wording.FUNCTION_WORDS).issuperset(rest) and key != "northern territory"


def is_like(one: str, other: str, least: float) -> bool:
    return SequenceMatcher(None, one, other).ratio() >= least


def namesake(names: Sequence[str], towns: Sequence[Row]) -> Row | None:
    """The large town of a region that shares its name, give or take the spelling."""
    keys = [bare(key) for key in keys_of(names)]
    least = SEAT_SHARE * sum(town["population"] for town in towns)
    for town in towns:
        if town["population"] < least:
            break
        if any(is_like(bare(own), key, 0.85) for own in keys_of([town["name"]]) for key in keys):
            return town
    return None
