"""Find the passages of a text that are not Chinese, so that a Chinese model is not given them."""

import re
from collections.abc import Iterable
from itertools import pairwise

from eventx_jax.encoding.language import HAN, OTHER_WORD, chinese_characters, is_foreign
from eventx_jax.encoding.lines import PARAGRAPH
from eventx_jax.encoding.sentences import sentence_ends

Bounds = tuple[int, int]

CHINESE_RUN = re.compile(rf"[\W\d{HAN}]*[{HAN}]")  # 2人受伤, with no letter of another script


def foreign_passages(text: str) -> list[Bounds]:
    """Runs of sentences in other languages."""
    if not OTHER_WORD.search(text):
        return []
    passages: list[Bounds] = []
    for start, end in pairwise([0, *sentence_ends(text)]):
        if is_foreign(sentence := text[start:end]):
            if chinese_characters(sentence):  # Chinese may run into English with no stop between them
                start, end = start + _chinese_length(sentence), end - _chinese_length(sentence[::-1])
            if passages and not text[passages[-1][1] : start].strip():
                start = passages.pop()[0]
            passages.append((end - len(text[start:end].lstrip()), end))
    return [(start, start + len(text[start:end].rstrip())) for start, end in passages]


def _chinese_length(text: str) -> int:
    match = CHINESE_RUN.match(text)
    return match.end() if match else 0


def blanked(text: str, passages: Iterable[Bounds]) -> str:
    """With paragraph breaks in place of the passages. Offsets hold, and no span runs across one."""
    pieces, copied = [], 0
    for start, end in passages:
        pieces += [text[copied:start], PARAGRAPH * (end - start)]
        copied = end
    return "".join(pieces) + text[copied:]
