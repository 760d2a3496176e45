"""Cut a text into passages of one language each."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from eventx_jax.text.language import (
    HAN,
    HAN_RUN,
    OTHER_WORD,
    Language,
    chinese_characters,
    is_foreign,
    is_plainly_english,
    is_unlike_english,
    likely_languages,
)
from eventx_jax.text.lines import PARAGRAPH
from eventx_jax.text.sentences import sentence_ends

CHINESE_RUN = re.compile(rf"[\W\d{HAN}]*[{HAN}]")  # 2人受伤, with no letter of another script
LONE_WORD = re.compile(r"[!-~（）]+")  # (AFP)


class Passage(NamedTuple):
    start: int
    end: int
    languages: tuple[Language, ...]  # that it may be in, likeliest first

    def of(self, text: str) -> str:
        return text[self.start : self.end]


def is_all_chinese(text: str) -> bool:
    """A quick test, which most Chinese texts pass."""
    return bool(HAN_RUN.search(text)) and not OTHER_WORD.search(text)


def passages(text: str) -> list[Passage]:
    """Runs of sentences, without white space at their ends."""
    found: list[Passage] = []
    for _, own in groupby(_by_script(text), key=lambda each: (each.languages, is_plainly_english(each.of(text)))):
        run = _joined(list(own))
        if run.languages[0] == "english" and is_unlike_english(run.of(text)):
            run = run._replace(languages=("other",))
        found.append(run)
    return [_joined(list(own)) for _, own in groupby(found, key=lambda each: each.languages)]


def _joined(run: list[Passage]) -> Passage:
    return run[0]._replace(end=run[-1].end)


def _by_script(text: str) -> Iterator[Passage]:
    """Sentences. One that shows no language, such as a number, a link or a credit, goes with the one before."""
    languages = None
    for start, end in _pieces(text):
        piece = text[start:end]
        if not (words := piece.strip()):
            continue
        is_lone_word = LONE_WORD.fullmatch(words) and (languages or HAN_RUN.search(text))
        if not is_lone_word and (OTHER_WORD.search(words) or HAN_RUN.search(words)):
            languages = likely_languages(words)
        elif not languages and OTHER_WORD.search(words):
            languages = ("chinese",)
        if languages:
            end = start + len(piece.rstrip())
            yield Passage(end - len(words), end, languages)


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
