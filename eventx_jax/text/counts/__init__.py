"""How many people a phrase counts, in Chinese or English."""

from functools import lru_cache
from importlib import import_module
from typing import Protocol, cast

from eventx_jax.document import Span
from eventx_jax.text.language import HAN_RUN, OTHER_WORD, is_foreign

CONTEXT = 20  # characters on each side that tell the language of a bare number


class Reader(Protocol):
    """What the module of each language gives."""

    def read_count(self, phrase: str) -> int | None: ...
    def is_lower_bound(self, span: Span, text: str) -> bool: ...
    def is_mixed(self, span: Span, text: str) -> bool: ...


@lru_cache(maxsize=4096)
def read_count(phrase: str) -> int | None:
    """Of a lower bound or a range, the lowest. A denial is 0, a person with no number 1, and "dozens" None."""
    return _reader(phrase).read_count(phrase)


def is_lower_bound(span: Span, text: str) -> bool:
    return _reader(span.text, _around(span, text)).is_lower_bound(span, text)


def is_mixed(span: Span, text: str) -> bool:
    """20人伤亡 and "20 dead or missing" count two tolls together, and so give neither."""
    return _reader(span.text, _around(span, text)).is_mixed(span, text) and read_count(span.text) != 0


def _around(span: Span, text: str) -> str:
    return text[max(span.start - CONTEXT, 0) : span.end + CONTEXT]


def _reader(phrase: str, context: str = "") -> Reader:
    """Imported at first use, so that neither language pays for the other's patterns."""
    is_english = not HAN_RUN.search(phrase) and (OTHER_WORD.search(phrase) or is_foreign(context))
    return cast(Reader, import_module(f"{__name__}.{'english' if is_english else 'chinese'}"))
