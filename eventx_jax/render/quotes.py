"""A report's own words for an incident: the sentences that give its values, with those values marked."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from eventx_jax import keys
from eventx_jax.document import Document, Span
from eventx_jax.incident import TOLLS, Incident, Toll, incidents_of
from eventx_jax.merging.sentences import Bounds, sentences_of, supporting_sentence
from eventx_jax.text.sentences import sentence_ends

MOST_QUOTES = 5  # from one report
LONGEST_TITLE = 200  # characters
LINK_KEYS = ("url", "link", "链接", "网址", "原文链接")
WEB_ADDRESS = re.compile(r"(?i)https?://\S{1,2000}")  # https://example.org/a; never javascript:

# Plain text; or a value's text, followed by the names of the fields that it gives.
Piece = str | list[str]


def evidence_of(document: Document) -> list[dict[str, Any]]:
    """For each of its incidents: its `quotes`, and the document's `title` and `url`."""
    title, link = _field(document, keys.TITLE), _field(document, LINK_KEYS)
    heading = {
        "title": title if len(title) <= LONGEST_TITLE else title[:LONGEST_TITLE] + "…",
        "url": link if WEB_ADDRESS.fullmatch(link) else "",
    }
    text, ends = document.text, sentence_ends(document.text)
    return [
        heading | {"quotes": [_marked(text, bounds, incident) for bounds in sorted(_sentences(incident, text, ends))]}
        for incident in incidents_of(document)
    ]


def _field(document: Document, names: tuple[str, ...]) -> str:
    values = (document.fields[key] for key in keys.find_keys(document.fields, names))
    return next((each.strip() for each in values if isinstance(each, str) and each.strip()), "")


def _sentences(incident: Incident, text: str, ends: list[int]) -> Iterator[Bounds]:
    """The row's supporting sentence, and then the best for whatever has not yet been shown."""
    left = incident
    for _ in range(MOST_QUOTES):
        yield (bounds := supporting_sentence(sentences_of(left, text, ends)))
        left = _unshown(left, bounds)
        if not any(left.spans()):
            return


def _unshown(incident: Incident, bounds: Bounds) -> Incident:
    """With only the spans that a reader of that sentence would still want to see."""

    def is_shown(span: Span) -> bool:
        return bounds[0] <= span.start and span.end <= bounds[1]

    def unless_any_shown(spans: list[Span]) -> list[Span]:
        return [] if any(map(is_shown, spans)) else spans

    def in_other_words(spans: list[Span]) -> list[Span]:
        shown = {span.text for span in spans if is_shown(span)}
        return [span for span in spans if span.text not in shown]

    # A row takes the longest place and the first cause. A toll may be the sum of parts that lie apart.
    longest = max((span.text for span in incident.place), key=len, default=None)
    tolls: dict[str, Any] = {name: Toll(spans=in_other_words(toll.spans)) for name, toll in incident.tolls.items()}
    return replace(
        incident,
        mentions=unless_any_shown(incident.mentions),
        time=unless_any_shown(incident.time),
        place=unless_any_shown([span for span in incident.place if span.text == longest]),
        cause=unless_any_shown(incident.cause[:1]),
        magnitude=unless_any_shown(incident.magnitude),
        **tolls,
    )


def _marked(text: str, bounds: Bounds, incident: Incident) -> list[Piece]:
    """The sentence is cut at every span's ends, so spans may nest."""
    start, end = bounds
    spans = [(name, span) for name, span in incident.spans() if start <= span.start and span.end <= end]
    spans.sort(key=lambda each: each[0] not in TOLLS)  # the first field gives a piece its colour
    cuts = sorted({start, end, *(cut for _, span in spans for cut in span.bounds)})
    pieces: list[Piece] = []
    for left, right in pairwise(cuts):
        fields = dict.fromkeys(name for name, span in spans if span.start <= left and right <= span.end)
        pieces.append([text[left:right], *fields] if fields else text[left:right])
    return pieces
