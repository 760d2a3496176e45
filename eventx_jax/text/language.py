"""Just enough about a text's language to pick an encoder for it, and a model."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any, Literal

from eventx_jax.text.sentences import SENTENCE_END

HAN = "\u3400-\u9fff\uf900-\ufaff"
HAN_RUN = re.compile(f"[{HAN}]+")
HIRAGANA_RUN = re.compile("[\u3041-\u3096]+")  # of Japanese grammar; Chinese news quotes names, mostly in katakana
QUOTED = re.compile(r"[“「『《（(][^“”「」『』《》（()）]{1,40}[”」』》）)]")
OTHER_WORD = re.compile(rf"[^\W\d_{HAN}]+")
LATIN = re.compile("[A-Za-z\u00c0-\u024f\uff21-\uff5a]")
LEAST_SHARE = 0.05  # of a corpus's sentences, for a model to read their language
# Common in English, and no words of other languages, as "was", "of" and "to" are.
ENGLISH_WORD = re.compile(r"\b(?:the|and|with|that|from|were|been|said|says|after|which|they|people|killed)\b", re.I)
BRACKETED = re.compile(r"\([^()]*\)")  # (Agence France-Presse)
WORDS_FOR_EACH = 20  # English seldom runs on for longer with none of those
FEWEST_WORDS, MOST_CHARACTERS = 4, 1000  # from which to tell a language
UNLIKE_ENGLISH = 50  # how many times likelier another language must be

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
    likeliest = likely_languages(sample)[0]
    return "other" if likeliest == "english" and is_unlike_english(sample) else likeliest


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
    """By its script alone, likeliest first."""
    if not is_foreign(sentence):
        return ("chinese",)
    letters = "".join(OTHER_WORD.findall(sentence))
    return ("english", "other") if 2 * len(LATIN.findall(letters)) > len(letters) else ("other",)


def is_plainly_english(text: str) -> bool:
    """A quick test, which most English sentences pass."""
    return WORDS_FOR_EACH * len(ENGLISH_WORD.findall(text)) > text.count(" ")


def is_unlike_english(text: str) -> bool:
    """Of text in the Latin script. A few words are too few to tell, and pass for English."""
    sample = BRACKETED.sub("", text[:MOST_CHARACTERS]).lower()
    if is_plainly_english(text) or len(sample.split()) < FEWEST_WORDS:
        return False
    chances = dict(_identifier().rank(sample))
    return max(chances.values()) > UNLIKE_ENGLISH * chances["en"]


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def _sample(texts: Sequence[str]) -> list[str]:
    # An odd step, so that a corpus whose languages alternate shows both.
    return [text[:1000] for text in texts[:: len(texts) // 1000 | 1]]
