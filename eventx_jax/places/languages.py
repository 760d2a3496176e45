"""Which parts of a text are to be read for English names. A Chinese text with a stray "CNN" has none."""

import re
from collections.abc import Sequence
from itertools import pairwise

from eventx_jax.text.language import HAN_RUN, is_foreign
from eventx_jax.text.sentences import SENTENCE_END

Bounds = tuple[int, int]

WORDS = re.compile(r"[A-Za-z],? [A-Za-z]+,? [A-Za-z]+,? [A-Za-z]")  # fire in a school
NAME = re.compile(r"[A-Z][a-z]{3}")  # Izmir, but not KTV


def english_stretches(text: str, spans: Sequence[Bounds]) -> list[Bounds]:
    """Of folded text: its English sentences, and any place spans that are in English amid Chinese."""
    is_mixed = bool(HAN_RUN.search(text))
    sentences = []
    if not is_mixed or WORDS.search(text):
        sentences = list(pairwise([0, *(match.end() for match in SENTENCE_END.finditer(text)), len(text)]))
    if not is_mixed:
        return sentences
    english = [
        (start, end) for start, end in sentences if WORDS.search(text, start, end) and is_foreign(text[start:end])
    ]
    is_read = bytearray(len(text))
    for start, end in english:
        is_read[start:end] = b"\1" * (end - start)
    names = {(start, end) for start, end in spans if NAME.search(text, start, end) and is_foreign(text[start:end])}
    return sorted([*english, *((start, end) for start, end in names if not any(is_read[start:end]))])
