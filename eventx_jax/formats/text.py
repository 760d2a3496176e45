"""Bytes to text, and text that can be bytes again."""

import codecs
import re

from eventx_jax.errors import EventXError

# Left to choose among all, the library takes short Chinese for Korean, and English for Macintosh's Polish.
ENCODINGS = ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5hkscs", "cp1252"]
UNMARKED = ("utf-16-le", "utf-16-be")
BEYOND_ASCII = re.compile(rb"[\0\x80-\xff]")
LEAST_CONFIDENCE = 0.0008  # almost any bytes can be Windows-1252, and damaged GBK is, with less than this
NOT_TEXT = "not text in UTF-8, UTF-16, GBK, Big5 or Windows-1252, or damaged; save it as UTF-8, or pass --encoding"
SURROGATE = re.compile("[\ud800-\udfff]")
# Stands for bytes that are no character, so that one bad line need not cost its whole file. No text decodes to it.
DAMAGED, MARK_DAMAGE = "\udcff", "eventx.mark"
CUT_SHORT = "has bytes that are not text, as when a character is cut short or two encodings are mixed"

codecs.register_error(MARK_DAMAGE, lambda error: (DAMAGED, error.end))


def check_encoding(name: str) -> None:
    try:
        "a".encode(name)
    except LookupError:
        raise EventXError(f"{name!r} is not an encoding; some are utf-8, gb18030, big5, utf-16-le and cp1252") from None


def encoding_of(sample: bytes) -> str:
    """UTF-8 needs no guess, even with a damaged character here and there: nothing else looks like it."""
    text = sample.decode("utf-8", MARK_DAMAGE)
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    if 8 * text.count(DAMAGED) <= beyond_ascii and 20 * text.count("\0") <= len(text):
        return "utf-8"
    import chardet  # slow to import

    first = BEYOND_ASCII.search(sample)
    sample = sample[max(first.start() // 2 * 2 - 20, 0) if first else 0 :]  # ASCII would only mislead it
    guess = chardet.detect(sample, include_encodings=ENCODINGS, compat_names=False, no_match_encoding=None)
    encoding = guess["encoding"]
    if encoding is None or encoding in UNMARKED:  # it takes Chinese in these for binary, or for each other
        encoding = max(UNMARKED, key=lambda each: sum(map(sample.decode(each, "ignore").count, " \n，。")))
    text = codecs.getincrementaldecoder(encoding)(MARK_DAMAGE).decode(sample[:4096])
    if guess["confidence"] < LEAST_CONFIDENCE or DAMAGED in text or "\0" in text:
        raise EventXError(NOT_TEXT)
    return encoding


def without_surrogates(text: str) -> str:
    """Half an emoji cannot be UTF-8. Its stand-in is one character too, so offsets hold."""
    return SURROGATE.sub("\ufffd", text)
