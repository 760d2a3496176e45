"""How alike two texts are in their terms: words in English, and pairs of characters in Chinese."""

import re
from collections.abc import Iterable
from zlib import crc32

from msgspec import Struct

UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"  # scripts that put no space between words
PAIR = re.compile(f"(?=([{UNSPACED}]{{2}}))")  # 积石 and 石山, in 积石山
WORD = re.compile(rf"[^\W\d_{UNSPACED}]{{4,}}|\d+(?:\.\d+)?")  # Kraft, 6.2 or 118
UNSPACED_RUN = re.compile(f"[{UNSPACED}]+")  # 积石山
BITS = 2048


class Sketch(Struct, frozen=True, gc=False):
    """A set of terms as bits, one for each: small to keep and quick to intersect."""

    bits: int
    size: int
    is_spaced: bool


def is_spaced(text: str) -> bool:
    """Whether it is mostly in a script with spaces between words."""
    return text.isascii() or sum(map(len, UNSPACED_RUN.findall(text))) <= text.count(" ") / 2


def unspaced_terms(folded: str) -> list[str]:
    """Its pairs of characters, with any words and numbers among them."""
    return PAIR.findall(folded) + WORD.findall(folded.lower())


def hashed(terms: Iterable[str]) -> set[int]:
    return set(map(crc32, map(str.encode, terms)))


def sketch_of(terms: Iterable[int], is_spaced: bool) -> Sketch:
    flags = bytearray(BITS // 8)
    for term in terms:
        flags[term % BITS >> 3] |= 1 << (term & 7)
    bits = int.from_bytes(flags)
    return Sketch(bits, bits.bit_count(), is_spaced)


def shared_terms(one: Sketch, other: Sketch) -> float:
    """Less the bits that two sets of these sizes would share by chance."""
    chance = one.size * other.size / BITS
    return ((one.bits & other.bits).bit_count() - chance) / (1 - max(one.size, other.size) / (BITS + 1))
