"""The words of an English report that can tell one incident from another."""

import re
import unicodedata
from functools import lru_cache

from eventx_jax.text.counts.english_numbers import MYRIADS, SMALL, TENS, UNITS

WORD = re.compile(r"[^\W\d_]{3,}|\d+(?:[.,]\d+)*")  # bus, 6.2 or 1,200
ENDING = re.compile(r"(?<=\w{3})(?:ies|y|ing|ed|e?s|e)$")  # crashes, crashed and crashing are one word

GRAMMAR = """
    the and for but nor not yet are was were been being has had have having did does will would can could may might
    his her him its our their they them she you who whom whose which what that this these those there here when where
    while why how with without within from into onto over under off out about above across after against along amid
    among around before behind between during following inside near nearby outside since through until via than then
    also all any both each some more most many other another several only just still now such due because including
"""
# Nearly every report has some of these, whatever happened.
FORMULA = """
    least people person dead death die died dies dying kill injure injury wound hurt missing toll casualty victim
    leave left rise rose cause hit say said tell told report reportedly according confirm official authority police
    government emergency declare incident accident occur happen local time day week month year old today yesterday
    morning afternoon evening night early earlier late later last first news reuters
    monday tuesday wednesday thursday friday saturday sunday
    january february march april june july august september october november december
"""
# "The northern city of Mosul" says no more than "Mosul".
GEOGRAPHY = """
    north south east west northern southern eastern western northeast northwest southeast southwest northeastern
    northwestern southeastern southwestern central country state province region county district prefecture
    governorate oblast department territory municipality city town village capital area part island coast miles
    kilometres kilometers united
"""


def _stem(word: str) -> str:
    unaccented = "".join(each for each in unicodedata.normalize("NFKD", word) if not unicodedata.combining(each))
    return ENDING.sub("", unaccented.casefold()).replace(",", "")


FUNCTION_WORDS = frozenset([*GRAMMAR.split(), *SMALL, *TENS, *UNITS, *MYRIADS])
COMMON = frozenset(map(_stem, (FORMULA + GEOGRAPHY).split()))


@lru_cache(maxsize=1 << 16)
def term_of(word: str) -> str | None:
    """None for a word that says nothing."""
    stem = _stem(word)
    return None if word.lower() in FUNCTION_WORDS or stem in COMMON or (stem.isdigit() and len(stem) == 1) else stem


def telling_words(folded: str) -> set[str]:
    return set(filter(None, map(term_of, WORD.findall(folded))))
