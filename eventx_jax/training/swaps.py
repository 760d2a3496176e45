"""Copies of labelled documents with other names, places, numbers and dates."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

import numpy as np
from msgspec.structs import replace

from eventx_jax.document import Document, Event, Span

AnySpan = TypeVar("AnySpan", bound=Span)


class Swapper:
    """An argument is swapped for one of the same role and last character, which in Chinese keeps its kind of thing."""

    def __init__(self, arguments: Iterable[tuple[str, str]], rate: float) -> None:
        """`arguments` are (role, text) pairs."""
        self.rate = rate
        self._choices: dict[tuple[str, str], list[str]] = defaultdict(list)
        for role, text in sorted(set(arguments)):
            self._choices[role, text[-1]].append(text)

    def __call__(self, document: Document, rng: np.random.Generator) -> Document:
        roles = {argument.bounds: argument.role for event in document.events for argument in event.arguments}
        cover = np.zeros(len(document.text), int)
        for start, end in [*roles, *{event.trigger.bounds for event in document.events}]:
            cover[start:end] += 1

        pieces, ends, growth = [], [0], [0]
        for (start, end), role in sorted(roles.items()):
            choices = self._choices.get((role, document.text[end - 1]))
            if choices and cover[start:end].max() == 1 and rng.random() < self.rate:
                swapped = choices[rng.integers(len(choices))]
                pieces += [document.text[ends[-1] : start], swapped]
                ends.append(end)
                growth.append(growth[-1] + len(swapped) - (end - start))
        text = "".join(pieces) + document.text[ends[-1] :]
        events = moved(document.events, text, lambda offset: offset + growth[bisect_right(ends, offset) - 1])
        return replace(document, text=text, events=events)


def moved(events: Iterable[Event], text: str, new_offset: Callable[[int], int]) -> list[Event]:
    """Copies whose spans lie in `text`."""

    def move(span: AnySpan) -> AnySpan:
        start, end = map(new_offset, span.bounds)
        return replace(span, start=start, end=end, text=text[start:end])

    return [replace(each, trigger=move(each.trigger), arguments=list(map(move, each.arguments))) for each in events]
