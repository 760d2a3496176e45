"""The sentences that tell of an incident, and the one that supports its row."""

import re
from bisect import bisect_right

from eventx_jax.document import Span
from eventx_jax.incident import TOLLS, Incident
from eventx_jax.merging.wording import is_spaced

# Characters to each side of a span, beyond which a sentence is cut. English needs more to say as much.
REACH, SPACED_REACH = 200, 400
SPACE = re.compile(r"\s")

Bounds = tuple[int, int]


def naming_sentences(incident: Incident, text: str, ends: list[int]) -> list[str]:
    """Those of its mentions and tolls, in order."""
    spans = [*incident.mentions, *(span for toll in incident.tolls.values() for span in toll.spans)]
    return [text[start:end] for start, end in sorted({_sentence_around(span, text, ends) for span in spans})]


def supporting_sentence(incident: Incident, text: str, ends: list[int]) -> Bounds:
    """The first that gives the most: the dead above all, then the other tolls, then the other fields."""
    fields: dict[Bounds, set[str]] = {}
    for name, span in incident.spans():
        fields.setdefault(_sentence_around(span, text, ends), set()).add(name)

    def worth(bounds: Bounds) -> tuple[bool, int, int]:
        return "dead" in fields[bounds], len(fields[bounds].intersection(TOLLS)), len(fields[bounds])

    return max(sorted(fields), key=worth)


def _sentence_around(span: Span, text: str, ends: list[int]) -> Bounds:
    first, last = bisect_right(ends, span.start), bisect_right(ends, span.end - 1)
    whole = ends[first - 1] if first else 0, ends[last]
    start, end = _within(whole, span, REACH)
    if (start, end) != whole and is_spaced(text[start:end]):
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
