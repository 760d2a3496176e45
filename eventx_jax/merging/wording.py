"""How alike two texts are in their words, with no word list or statistics of any language."""

import re
from collections.abc import Iterable
from zlib import crc32

from msgspec import Struct

UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"  # scripts that put no space between words
PAIR = re.compile(f"(?=([{UNSPACED}]{{2}}))")  # 积石 and 石山, in 积石山
# Kraft, 6.2 or 118. The length leaves out most of the words that every text has.
WORD = re.compile(rf"[^\W\d_{UNSPACED}]{{4,}}|\d+(?:\.\d+)?")
BITS = 2048


class Sketch(Struct, frozen=True, gc=False):
    """A set of terms as bits, one for each: small to keep and quick to intersect."""

    bits: int
    size: int
    is_unspaced: bool


def terms_of(folded: str) -> tuple[set[int], bool]:
    """Hashes of its words, or of its pairs of characters, and whether those pairs are the greater part."""
    pairs, words = PAIR.findall(folded), WORD.findall(folded.lower())
    return set(map(crc32, map(str.encode, pairs + words))), len(pairs) > len(words)


def sketch_of(terms: Iterable[int], is_unspaced: bool) -> Sketch:
    flags = bytearray(BITS // 8)
    for term in terms:
        flags[term % BITS >> 3] |= 1 << (term & 7)
    bits = int.from_bytes(flags)
    return Sketch(bits, bits.bit_count(), is_unspaced)


def shared_terms(one: Sketch, other: Sketch) -> float:
    """Less the bits that two sets of these sizes would share by chance."""
    chance = one.size * other.size / BITS
    return ((one.bits & other.bits).bit_count() - chance) / (1 - max(one.size, other.size) / (BITS + 1))
