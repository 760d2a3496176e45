"""Fold the many ways of typing a text into one, remembering where each character came from."""

import re
import unicodedata
from functools import cache

import numpy as np
from opencc import OpenCC

# Chinese models were pretrained on these as they are, so NFKC must not narrow them.
KEPT = "，；！？（）"
PLAIN = dict.fromkeys("“”„「」", '"') | dict.fromkeys("‘’『』", "'") | dict.fromkeys("‐‑‒–—―−", "-")
PLAIN |= dict.fromkeys("\x0b\x0c\x85\u2028\u2029\n", "\n") | {"\r": "\r"}
INVISIBLE = {"Cc", "Cf", "Cs"}
SPACE_RUN = re.compile(r"[ \r\n]{2,}|[\r\n]")


@cache
def _simplifier() -> OpenCC:
    return OpenCC("t2s")


@cache
def _fold_character(character: str) -> str:
    if character in KEPT or character in PLAIN:
        return PLAIN.get(character, character)
    if character.isspace():
        return " "
    if unicodedata.category(character) in INVISIBLE or "\ufe00" <= character <= "\ufe0f":
        return ""
    plain = unicodedata.normalize("NFKC", character)
    return _simplifier().convert(plain) if unicodedata.name(plain[0], "").startswith("CJK") else plain


def code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def fold(text: str) -> tuple[str, np.ndarray]:
    """Return the plain form of `text`, and for each of its characters the offset of its source.

    Full-width and traditional characters become plain ones, and invisible ones go. A run of white space becomes one
    newline if it holds a blank line, and otherwise one space: a single line break may be a hard wrap.
    """
    changes = {ord(each): folded for each in set(text) if (folded := _fold_character(each)) != each}
    origins = np.arange(len(text), dtype=np.int32)
    if resized := sorted(point for point, folded in changes.items() if len(folded) != 1):
        points = code_points(text)
        lengths = np.array([len(changes[point]) for point in resized])
        affected = np.isin(points, resized)
        repeats = np.ones(len(text), np.int32)
        repeats[affected] = lengths[np.searchsorted(resized, points[affected])]
        origins = np.repeat(origins, repeats)

    kept = np.ones(len(origins), bool)

    def collapse(run: re.Match[str]) -> str:
        kept[run.start() + 1 : run.end()] = False
        return "\n" if run[0].count("\n") > 1 or ("\n" not in run[0] and run[0].count("\r") > 1) else " "

    return SPACE_RUN.sub(collapse, text.translate(changes)), origins[kept]
