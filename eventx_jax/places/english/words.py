"""English text as words, each with a key that ignores case, accents and dots."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from eventx_jax.text.folding import fold

LETTER = r"A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u1e00-\u1eff\u0300-\u036f"
WORD = re.compile(
    rf"[A-Za-z](?:\.[A-Za-z]){{1,4}}(?![{LETTER}])\.?"  # U.S.
    rf"|(?<=[{LETTER}.])'[sS](?![{LETTER}])"  # the end of Kenya's
    rf"|[{LETTER}]+(?:['`\u02bb\u02bc](?![sS](?![{LETTER}]))[{LETTER}]+)*"  # Sana'a
    r"|\d+(?:[,.]\d+)*|&"  # 1,200
)
POSSESSIVE = "'s"
UNACCENTED = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ı": "i", "ħ": "h", "æ": "ae", "þ": "th", "ə": "a"})
# Title Case leaves these in lower case.
MINOR = {POSSESSIVE, "a", "an", "the", "and", "or", "as", "at", "by", "for", "from", "in", "of", "on", "to", "with"}
SHORT_FORMS = {"saint": "st", "sainte": "ste", "mount": "mt", "fort": "ft", "&": "and", POSSESSIVE: POSSESSIVE}


class Word(NamedTuple):
    start: int
    end: int
    text: str
    key: str
    gap: str  # the marks between the last word and this one, with any spaces round them
    is_proper: bool = False  # a capital says that it is a name, or part of one
    is_common: bool = False  # the lack of one says that it is not
    is_in_span: bool = False  # of some incident's place


@lru_cache(maxsize=1 << 16)
def word_key(word: str) -> str:
    plain = word.casefold()
    if plain in SHORT_FORMS:
        return SHORT_FORMS[plain]
    if plain[0].isdigit():
        return plain.replace(",", "")
    return "".join(each for each in unicodedata.normalize("NFKD", plain).translate(UNACCENTED) if "a" <= each <= "z")


def key_of(name: str) -> str:
    """Saint-Étienne and ST. ETIENNE are both `st etienne`."""
    return " ".join(map(word_key, WORD.findall(name if name.isascii() else fold(name)[0])))


def split_words(text: str, start: int, end: int, in_spans: bytearray) -> list[Word]:
    """Of one sentence of folded text. Capitals tell nothing in ALL CAPS, in Title Case, or at its start."""
    matches = list(WORD.finditer(text, start, end))
    has_lower_case = any(match[0].islower() and match[0] not in MINOR for match in matches)
    is_cased = has_lower_case and not text[start:end].isupper() and any(each[0][0].isupper() for each in matches[1:])
    words, last = [], start
    for match in matches:
        gap, word = text[last : match.start()], match[0]
        is_first = last == start or ":" in gap or gap.endswith(' "')
        is_proper = is_cased and word[0].isupper() and not is_first
        is_common, is_in_span = is_cased and word.islower(), any(in_spans[match.start() : match.end()])
        words.append(Word(*match.span(), word, word_key(word), gap, is_proper, is_common, is_in_span))
        last = match.end()
    return words
