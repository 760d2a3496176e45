"""The labels that a model can predict, as found in its training data."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Self

from msgspec import Struct

from eventx_jax.document import Document, Event
from eventx_jax.errors import EventXError

# Below this share of cases, an overlap, or a second type or event on a trigger, is taken for a labelling slip.
RARE = 0.005
MOST_VALUES = 100  # of one attribute

Attribute = tuple[str, str | bool | int]  # a name, and one of its values


class Schema(Struct, frozen=True):
    types: tuple[str, ...] = ()
    roles: tuple[str, ...] = ()
    relations: tuple[str, ...] = ()
    attributes: tuple[Attribute, ...] = ()
    several_types: bool = False  # on one trigger
    several_events: bool = False  # of one type on one trigger
    overlapping_triggers: bool = False
    overlapping_arguments: bool = False  # of one event, in different roles
    countries: tuple[str, ...] = ()  # of an incident model, whose `types` are its kinds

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
            attributes=_attributes(events),
            several_types=typed - sum(map(len, triggers)) > rare,
            several_events=len(events) - typed > rare,
            overlapping_triggers=sum(map(_overlaps, triggers)) > rare,
            overlapping_arguments=sum(_overlaps(each.bounds for each in event.arguments) for event in events) > rare,
        )


def _attributes(events: Sequence[Event]) -> tuple[Attribute, ...]:
    values: dict[str, set] = defaultdict(set)
    for event in events:
        for name, value in event.attributes.items():
            if isinstance(value, (str, int)):
                values[name].add(value)
            if not isinstance(value, (str, int)) or len(values[name]) > MOST_VALUES:
                raise EventXError(
                    f"the attribute {name!r} cannot be learnt: it must have up to {MOST_VALUES} words or whole numbers "
                    f"as values, and one is {value!r:.40}. Change it, or config.data.attributes"
                )
    return tuple((name, value) for name in sorted(values) for value in sorted(values[name], key=repr))


def _overlaps(spans: Iterable[tuple[int, int]]) -> int:
    return sum(start < end for (_, end), (start, _) in pairwise(sorted(spans)))
