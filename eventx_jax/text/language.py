"""Just enough about a text's language to pick an encoder for it, and a model."""

import re
from collections.abc import Sequence
from typing import Literal

from eventx_jax.text.sentences import SENTENCE_END

HAN = "\u3400-\u9fff\uf900-\ufaff"
HAN_RUN = re.compile(f"[{HAN}]+")
HIRAGANA_RUN = re.compile("[\u3041-\u3096]+")  # of Japanese grammar; Chinese news quotes names, mostly in katakana
QUOTED = re.compile(r"[“「『《（(][^“”「」『』《》（()）]{1,40}[”」』》）)]")
OTHER_WORD = re.compile(rf"[^\W\d_{HAN}]+")
LATIN = re.compile("[A-Za-z\u00c0-\u024f\uff21-\uff5a]")
LEAST_SHARE = 0.05  # of a corpus's sentences, for a model to read their language
ENGLISH_WORDS = {"the", "of", "and", "to", "with", "was", "is", "for", "that", "by"}

Language = Literal["chinese", "english", "other"]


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


def language_of(texts: Sequence[str]) -> Language:
    """That of most of their text."""
    sample = " ".join(_sample(texts))
    if not is_foreign(sample):
        return "chinese"
    words = OTHER_WORD.findall(sample.lower())
    return "english" if sum(word in ENGLISH_WORDS for word in words) > 0.06 * len(words) else "other"


def languages_of(texts: Sequence[str]) -> tuple[Language, ...]:
    """Those that a model trained on them can read."""
    sentences = (each for text in _sample(texts) for each in SENTENCE_END.split(text.replace("\n", " ")))
    sample = [each for each in sentences if OTHER_WORD.search(each) or HAN_RUN.search(each)]
    foreign = [text for text in sample if is_foreign(text)]
    languages: list[Language] = []
    if len(sample) - len(foreign) >= LEAST_SHARE * len(sample):
        languages.append("chinese")
    if len(foreign) >= LEAST_SHARE * len(sample):
        languages.append(language_of(foreign))
    return tuple(languages)


def likely_languages(sentence: str) -> tuple[Language, ...]:
    """Likeliest first. A sentence is too short to tell English from other languages in its script."""
    if not is_foreign(sentence):
        return ("chinese",)
    letters = "".join(OTHER_WORD.findall(sentence))
    return ("english", "other") if 2 * len(LATIN.findall(letters)) > len(letters) else ("other",)


def _sample(texts: Sequence[str]) -> list[str]:
    # An odd step, so that a corpus whose languages alternate shows both.
    return [text[:1000] for text in texts[:: len(texts) // 1000 | 1]]
