"""Just enough about a text's language to pick an encoder, and to notice text that a Chinese model cannot read."""

import re
from collections.abc import Sequence
from typing import Literal

HAN = "\u3400-\u9fff\uf900-\ufaff"
HAN_RUN = re.compile(f"[{HAN}]+")
HIRAGANA_RUN = re.compile("[\u3041-\u3096]+")  # of Japanese grammar; Chinese news quotes names, mostly in katakana
QUOTED = re.compile(r"[“「『《（(][^“”「」『』《》（()）]{1,40}[”」』》）)]")
OTHER_WORD = re.compile(rf"[^\W\d_{HAN}]+")
ENGLISH_WORDS = {"the", "of", "and", "to", "with", "was", "is", "for", "that", "by"}


def chinese_characters(text: str) -> int:
    """0 when it is Japanese."""
    han = sum(map(len, HAN_RUN.findall(text)))
    if not HIRAGANA_RUN.search(text):
        return han
    hiragana = sum(map(len, HIRAGANA_RUN.findall(QUOTED.sub("", text))))
    return han if han >= 8 * hiragana else 0


def is_foreign(text: str) -> bool:
    """Whether it has fewer Chinese characters than words in other scripts."""
    words = len(OTHER_WORD.findall(text))
    return words > 0 and chinese_characters(text) < words


def language_of(texts: Sequence[str]) -> Literal["chinese", "english", "other"]:
    sample = " ".join(text[:1000] for text in texts[:: max(len(texts) // 1000, 1)])
    if not is_foreign(sample):
        return "chinese"
    words = OTHER_WORD.findall(sample.lower())
    return "english" if sum(word in ENGLISH_WORDS for word in words) > 0.06 * len(words) else "other"
