"""Where in a text a quoted string may be."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from eventx_jax.document import Span
from eventx_jax.labelling.answers import Quote
from eventx_jax.text.folding import fold
from eventx_jax.text.sentences import sentence_ends

INSIDE_NUMBER = re.compile(r"(?<=\d)\d|(?<=\d)[.,]\d|(?<=\d[.,])\d")  # at any inner edge of 1,200.5


class Occurrences:
    def __init__(self, text: str) -> None:
        self.text = text
        self._loose, self._origins = _loosen(text)
        self._sentence_ends = sentence_ends(text)

    def of(self, quote: Quote) -> list[Span]:
        """In order. The context narrows them down, and then the exact spelling does."""
        found = [span for span in self._matches(quote.text) if all(map(self.is_word_edge, span.bounds))]
        if len(found) > 1 and (contexts := list(self._matches(quote.context or ""))):
            # A context may be no more than the words beside the quote.
            found = _inside(found, contexts) or self._closest(found, contexts)
        return [span for span in found if span.text == quote.text.strip()] or found

    def distance(self, one: Span, other: Span) -> tuple[int, int]:
        """In sentences, and then in characters."""
        first, second = (bisect_right(self._sentence_ends, span.start) for span in (one, other))
        return abs(first - second), max(one.start - other.end, other.start - one.end, 0)

    def nearest(self, spans: list[Span], anchor: Span) -> Span:
        after = bisect_left(spans, anchor.start, key=lambda span: span.start)
        return min(spans[max(after - 1, 0) : after + 1], key=lambda span: self.distance(span, anchor))

    def is_word_edge(self, offset: int) -> bool:
        """So "fire" is not found in "firefighter", nor 3人 in 13人. Scripts with no capitals may have no spaces."""
        if not 0 < offset < len(self.text):
            return True
        between_letters = all(each.lower() != each.upper() for each in self.text[offset - 1 : offset + 1])
        return not (between_letters or INSIDE_NUMBER.match(self.text, offset))

    def _closest(self, spans: list[Span], anchors: list[Span]) -> list[Span]:
        distances = [self.distance(span, self.nearest(anchors, span)) for span in spans]
        least = min(distances)
        return [span for span, distance in zip(spans, distances, strict=True) if distance == least]

    def _matches(self, words: str) -> Iterator[Span]:
        wanted, _ = _loosen(words)
        at = self._loose.find(wanted) if wanted else -1
        while at >= 0:
            start, end = self._origins[at], self._origins[at + len(wanted) - 1] + 1
            yield Span(start, end, self.text[start:end])
            at = self._loose.find(wanted, at + 1)


def _inside(spans: list[Span], contexts: list[Span]) -> list[Span]:
    starts = [context.start for context in contexts]
    return [
        span for span in spans if (before := bisect_right(starts, span.start)) and span.end <= contexts[before - 1].end
    ]


def _loosen(text: str) -> tuple[str, list[int]]:
    """Without what models change as they copy: case, white space, and the shapes of quotes and of characters.

    Also gives the offset of each character's source.
    """
    folded, origins = fold(text)
    kept = [
        (plain, origin)
        for character, origin in zip(folded, origins.tolist(), strict=True)
        for plain in unicodedata.normalize("NFKD", character).casefold()
        if not plain.isspace()
    ]
    return "".join(plain for plain, _ in kept), [origin for _, origin in kept]
