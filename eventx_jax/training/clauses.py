"""Short clauses of labelled documents, each as a text of its own.

TimeBank's only lines with no full stop are its headlines, which are unlabelled. A model would learn to skip all such.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import partial
from operator import add

import numpy as np
from msgspec.structs import replace

from eventx_jax.document import Document, Event
from eventx_jax.training.swaps import moved

# Two to eight words that begin and end at punctuation.
CLAUSE = re.compile(r"""(?:^|(?<=[,.;:!?"]))\s*(\w[^\s,.;:!?"]*(?:\s+[^\s,.;:!?"]+){1,7})(?=\s*[,.;:!?"](?!\w))""")


def lone_clauses(document: Document, rate: float, rng: np.random.Generator) -> Iterator[Document]:
    """A share `rate` of the short clauses that hold a trigger, without their punctuation."""
    if not rate:
        return
    events = sorted(document.events, key=_start)
    for match in CLAUSE.finditer(document.text):
        start, end = match.span(1)
        near = events[bisect_left(events, start, key=_start) : bisect_left(events, end, key=_start)]
        inside = [
            replace(event, arguments=[each for each in event.arguments if start <= each.start and each.end <= end])
            for event in near
            if event.trigger.end <= end
        ]
        if inside and rng.random() < rate:
            yield Document(text=match[1], events=moved(inside, match[1], partial(add, -start)))


def _start(event: Event) -> int:
    return event.trigger.start
