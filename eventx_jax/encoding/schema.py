"""The labels that a model can predict, as found in its training data."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Self

from msgspec import Struct

from eventx_jax.document import Document

# Below this share of cases, an overlap or a second type is taken for a labelling slip.
RARE = 0.005


class Schema(Struct, frozen=True):
    types: tuple[str, ...] = ()
    roles: tuple[str, ...] = ()
    relations: tuple[str, ...] = ()
    negation: bool = False
    several_types: bool = False  # on one trigger
    overlapping_triggers: bool = False
    overlapping_arguments: bool = False  # of one event, in different roles

    @classmethod
    def from_documents(cls, documents: Sequence[Document]) -> Self:
        events = [event for document in documents for event in document.events]
        triggers = [{event.trigger.bounds for event in document.events} for document in documents]
        typed = sum(len({(event.trigger.bounds, event.type) for event in each.events}) for each in documents)
        rare = RARE * len(events)
        return cls(
            types=tuple(sorted({event.type for event in events if event.type})),
            roles=tuple(sorted({argument.role for event in events for argument in event.arguments})),
            relations=tuple(sorted({relation.type for document in documents for relation in document.relations})),
            negation=any(event.negated for event in events),
            several_types=typed - sum(map(len, triggers)) > rare,
            overlapping_triggers=sum(map(_overlaps, triggers)) > rare,
            overlapping_arguments=sum(_overlaps(each.bounds for each in event.arguments) for event in events) > rare,
        )


def _overlaps(spans: Iterable[tuple[int, int]]) -> int:
    return sum(start < end for (_, end), (start, _) in pairwise(sorted(spans)))
