"""Cut a text into passages of one language each."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from eventx_jax.text.language import (
    HAN,
    HAN_RUN,
    OTHER_WORD,
    Language,
    chinese_characters,
    is_foreign,
    likely_languages,
)
from eventx_jax.text.lines import PARAGRAPH
from eventx_jax.text.sentences import sentence_ends

CHINESE_RUN = re.compile(rf"[\W\d{HAN}]*[{HAN}]")  # 2人受伤, with no letter of another script


class Passage(NamedTuple):
    start: int
    end: int
    languages: tuple[Language, ...]  # that it may be in, likeliest first


def is_all_in(text: str, languages: Collection[Language]) -> bool:
    """A quick test, which most texts pass."""
    if "chinese" in languages and not OTHER_WORD.search(text):
        return True
    return text.isascii() and ("english" in languages or "other" in languages)


def passages(text: str) -> list[Passage]:
    """Runs of sentences, without white space at their ends. One that has no letters goes with the one before."""
    found: list[Passage] = []
    for start, end in _pieces(text):
        piece = text[start:end]
        end = start + len(piece.rstrip())
        has_letters = OTHER_WORD.search(piece) or HAN_RUN.search(piece)
        languages = likely_languages(piece) if has_letters else None
        if found and piece.strip() and languages in (None, found[-1].languages):
            found[-1] = found[-1]._replace(end=end)
        elif languages:
            found.append(Passage(end - len(piece.strip()), end, languages))
    return found


def _pieces(text: str) -> Iterator[tuple[int, int]]:
    """Sentences. Chinese that runs into another language with no stop between them is a piece of its own."""
    for start, end in pairwise([0, *sentence_ends(text)]):
        sentence = text[start:end]
        if is_foreign(sentence) and chinese_characters(sentence):
            yield from pairwise([start, start + _chinese_length(sentence), end - _chinese_length(sentence[::-1]), end])
        else:
            yield start, end


def _chinese_length(text: str) -> int:
    match = CHINESE_RUN.match(text)
    return match.end() if match else 0


def blanked(text: str, hidden: Iterable[Passage]) -> str:
    """With paragraph breaks in place of the passages. Offsets hold, and no span runs across one."""
    pieces, copied = [], 0
    for start, end, _ in hidden:
        pieces += [text[copied:start], PARAGRAPH * (end - start)]
        copied = end
    return "".join(pieces) + text[copied:]
