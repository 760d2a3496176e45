"""The sentences that tell of an incident, and the one that supports its row."""

import re
from bisect import bisect_right

from eventx_jax.document import Span
from eventx_jax.incident import TOLLS, Incident
from eventx_jax.merging.wording import is_spaced

# Characters to each side of a span, beyond which a sentence is cut. English needs more to say as much.
REACH, SPACED_REACH = 200, 400
SPACE = re.compile(r"\s")
NAMING = ("mentions", *TOLLS)

Bounds = tuple[int, int]


def sentences_of(incident: Incident, text: str, ends: list[int]) -> dict[Bounds, set[str]]:
    """In order, each with the names of the fields that it gives."""
    fields: dict[Bounds, set[str]] = {}
    for name, span in incident.spans():
        fields.setdefault(_sentence_around(span, text, ends), set()).add(name)
    return dict(sorted(fields.items()))


def naming_sentences(fields: dict[Bounds, set[str]], text: str) -> list[str]:
    """Those of its mentions and tolls."""
    return [text[start:end] for (start, end), names in fields.items() if not names.isdisjoint(NAMING)]


def supporting_sentence(fields: dict[Bounds, set[str]]) -> Bounds:
    """The first that gives the most: the dead above all, then the other tolls, then the other fields."""

    def worth(bounds: Bounds) -> tuple[bool, int, int]:
        return "dead" in fields[bounds], len(fields[bounds].intersection(TOLLS)), len(fields[bounds])

    return max(fields, key=worth)


def _sentence_around(span: Span, text: str, ends: list[int]) -> Bounds:
    first, last = bisect_right(ends, span.start), bisect_right(ends, span.end - 1)
    whole = ends[first - 1] if first else 0, ends[last]
    start, end = whole
    if span.start - start > REACH or end - span.end > REACH:
        start, end = _within(whole, span, REACH)
        if is_spaced(text[start:end]):
            start, end = _whole_words(whole, span, text)
    sentence = text[start:end]
    return end - len(sentence.lstrip()), start + len(sentence.rstrip())


def _within(sentence: Bounds, span: Span, reach: int) -> Bounds:
    return max(sentence[0], span.start - reach), min(sentence[1], span.end + reach)


def _whole_words(sentence: Bounds, span: Span, text: str) -> Bounds:
    start, end = _within(sentence, span, SPACED_REACH)
    if start > sentence[0] and (space := SPACE.search(text, start - 1, span.start)):
        start = space.end()
    if end < sentence[1]:
        end = max((space.start() for space in SPACE.finditer(text, span.end, end + 1)), default=end)
    return start, end
