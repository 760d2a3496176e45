"""Fold the many ways of typing a text into one, remembering where each character came from."""

import re
import unicodedata
from functools import cache

import numpy as np
from opencc import OpenCC

from eventx_jax.text.lines import PARAGRAPH, mark_paragraphs

# Chinese models were pretrained on these as they are, so NFKC must not narrow them.
KEPT = "，；！？（）"
PLAIN = dict.fromkeys("“”„「」", '"') | dict.fromkeys("‘’『』", "'") | dict.fromkeys("‐‑‒–—―−", "-")
PLAIN |= dict.fromkeys("\x0b\x0c\x85\u2028\n", "\n") | {"\r": "\r", PARAGRAPH: PARAGRAPH}
# PDFs often have a radical for the character that looks the same. NFKC knows Kangxi's radicals, but not these.
RADICALS = {
    "⺁": "厂", "⺇": "几", "⺊": "卜", "⺎": "兀", "⺐": "尢", "⺒": "巳", "⺓": "幺", "⺛": "旡", "⺜": "日",
    "⺝": "月", "⺞": "歹", "⺠": "民", "⺢": "水", "⺧": "牛", "⺩": "王", "⺪": "疋", "⺫": "目", "⺬": "示",
    "⺮": "竹", "⺶": "羊", "⺼": "月", "⺽": "臼", "⻁": "虎", "⻃": "西", "⻄": "西", "⻅": "见", "⻆": "角",
    "⻇": "角", "⻉": "贝", "⻊": "足", "⻋": "车", "⻑": "长", "⻒": "长", "⻓": "长", "⻔": "门", "⻗": "雨",
    "⻘": "青", "⻙": "韦", "⻚": "页", "⻛": "风", "⻜": "飞", "⻝": "食", "⻡": "首", "⻢": "马", "⻣": "骨",
    "⻤": "鬼", "⻥": "鱼", "⻦": "鸟", "⻧": "卤", "⻨": "麦", "⻩": "黄", "⻪": "黾", "⻫": "齐", "⻬": "齐",
    "⻭": "齿", "⻮": "齿", "⻯": "龙", "⻰": "龙", "⻱": "龟", "⻲": "龟",
}  # fmt: skip
PLAIN |= RADICALS
INVISIBLE = {"Cc", "Cf", "Cs"}
SPACE_RUN = re.compile(f"[ \r\n{PARAGRAPH}]{{2,}}|[\r\n{PARAGRAPH}]")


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
    newline if it holds a blank line or ends a headline or list item, and otherwise one space.
    """
    text = mark_paragraphs(text)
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
        breaks = run[0].count("\n") or run[0].count("\r")
        return "\n" if breaks > 1 or PARAGRAPH in run[0] else " "

    return SPACE_RUN.sub(collapse, text.translate(changes)), origins[kept]
