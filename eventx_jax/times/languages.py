"""Choose the grammar for a phrase. A text may be in both languages."""

import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Literal, Protocol, cast

from eventx_jax.text.language import HAN_RUN, is_foreign
from eventx_jax.times.readings import Mention, Reading

CONTEXT = 40  # characters on each side that tell the language of a phrase in digits
LATIN_WORD = re.compile("[A-Za-zＡ-Ｚａ-ｚ]{2}")  # not the T of 2024-01-02T08:00
LATIN_PROSE = re.compile(r"[A-Za-z](?:[ ,]{1,3}[A-Za-z]++){3}")  # four words in a row, which few names are


class Grammar(Protocol):
    """What the package of each language gives. All but `mentions` read untouched text."""

    def read(self, phrase: str) -> Reading | None: ...
    def leading_date(self, phrase: str) -> Reading | None: ...
    def mentions(self, folded: str) -> Iterator[Mention]: ...
    def dateline(self, text: str) -> Reading | None: ...
    def is_as_of(self, text: str, start: int, end: int) -> bool: ...
    def is_planned(self, text: str, start: int, end: int) -> bool: ...


@cache
def _grammar(language: Literal["chinese", "english"]) -> Grammar:
    """Imported at first use, so that neither language pays for the other's patterns."""
    return cast(Grammar, import_module(f"eventx_jax.times.{language}"))


def grammar_at(text: str, start: int, end: int) -> Grammar:
    if HAN_RUN.search(text, start, end):
        return _grammar("chinese")
    around = text[max(start - CONTEXT, 0) : end + CONTEXT]
    is_english = LATIN_WORD.search(text, start, end) or is_foreign(around) or not HAN_RUN.search(around)
    return _grammar("english" if is_english else "chinese")


def grammars_in(text: str) -> list[Grammar]:
    if not HAN_RUN.search(text):
        return [_grammar("english")]
    return [_grammar("chinese"), _grammar("english")] if LATIN_PROSE.search(text) else [_grammar("chinese")]
