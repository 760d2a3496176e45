"""Short clauses of labelled documents, each as a text of its own.

TimeBank's only lines with no full stop are its headlines, which are unlabelled. A model would learn to skip all such.
"""

import re
from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from eventx_jax.document import Document, Span

# Two to eight words that begin and end at punctuation.
CLAUSE = re.compile(r"""(?:^|(?<=[,.;:!?"]))\s*(\w[^\s,.;:!?"]*(?:\s+[^\s,.;:!?"]+){1,7})(?=\s*[,.;:!?"](?!\w))""")


def lone_clauses(document: Document, rate: float, rng: np.random.Generator) -> Iterator[Document]:
    """A share `rate` of the short clauses that hold a trigger, without their punctuation."""
    for match in CLAUSE.finditer(document.text) if rate else ():
        if (clause := _excerpt(document, *match.span(1))).events and rng.random() < rate:
            yield clause


def _excerpt(document: Document, start: int, end: int) -> Document:
    def inside(span: Span) -> bool:
        return start <= span.start and span.end <= end

    events = [
        replace(
            event,
            trigger=replace(event.trigger, start=event.trigger.start - start, end=event.trigger.end - start),
            arguments=[
                replace(each, start=each.start - start, end=each.end - start)
                for each in filter(inside, event.arguments)
            ],
        )
        for event in document.events
        if inside(event.trigger)
    ]
    return Document(text=document.text[start:end], events=events)
