"""What one window should yield, as chances: 0 or 1 from gold, and anything between from a teacher."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from eventx_jax.text.coverage import Coverage
from eventx_jax.text.examples import Example, TokenSpan
from eventx_jax.text.schema import Schema


class Labels(NamedTuple):
    """Only the first E' events and A' argument spans are paired."""

    triggers: np.ndarray  # [E, 4] as TokenSpan; one for each type of a trigger
    trigger_chances: np.ndarray  # [E]
    types: np.ndarray  # [E] from 1; 0 is none
    event_labels: np.ndarray  # [E, types + attributes] every type of the event's trigger, then its attributes
    arguments: np.ndarray  # [A, 4]
    argument_chances: np.ndarray  # [A]
    argument_roles: np.ndarray  # [A, roles] in any event
    roles: np.ndarray  # [E', A', roles]
    relations: np.ndarray  # [E', E', relations]
    states: np.ndarray  # [T, D] a teacher's, to imitate; [0, 0] for gold


class Known(NamedTuple):
    """Which labels an example's set gives. The loss leaves out the rest."""

    spans: list[bool]  # triggers, arguments
    token_labels: list[bool]
    event_labels: list[bool]
    relations: list[bool]


@cache
def known_labels(coverage: Coverage, schema: Schema) -> Known:
    spans = [coverage.has("triggers"), coverage.has("arguments")]
    types = [coverage.has("types")] * len(schema.types)
    tokens = spans * 3 + [spans[0] and each for each in types] + [spans[1]] * len(schema.roles)
    attributes = [coverage.has("attributes", name) for name, _ in schema.attributes]
    return Known(spans, tokens, types + attributes, [coverage.has("relations", name) for name in schema.relations])


@dataclass(kw_only=True)
class Lesson(Example):
    """A window that a teacher labelled."""

    labels: Labels


def _argument_spans(example: Example) -> dict[tuple[int, int], TokenSpan]:
    """By first and last token, in the order of their slots."""
    return {span[:2]: span for span, _ in example.arguments}


def apart_labels(example: Example) -> np.ndarray:
    """[A, A] for two arguments of one trigger and type: 0 if some event has both, or else 1. Other pairs are -1."""
    slots = {tokens: slot for slot, tokens in enumerate(_argument_spans(example))}
    labels = np.full((len(slots), len(slots)), -1, np.int8)

    def mark(spans: Iterable[TokenSpan], label: int) -> None:
        chosen = [slots[span[:2]] for span in spans]
        labels[np.ix_(chosen, chosen)] = label

    for event in example.events:
        mark(chain.from_iterable(event.groups.values()), 1)
    for event in example.events:
        for group in event.groups.values():
            mark(group, 0)
    np.fill_diagonal(labels, -1)
    return labels


def labels_of(example: Example, schema: Schema) -> Labels:
    if isinstance(example, Lesson):
        return example.labels
    events = example.events
    spans = _argument_spans(example)
    slots = {tokens: slot for slot, tokens in enumerate(spans)}

    def zeros(*shape: int) -> np.ndarray:
        return np.zeros(shape, np.float32)

    labels = Labels(
        triggers=np.array([event.trigger for event in events], np.int32).reshape(-1, 4),
        trigger_chances=1 + zeros(len(events)),
        types=np.array([schema.types.index(event.type) + 1 if event.type else 0 for event in events], np.int32),
        event_labels=zeros(len(events), len(schema.types) + len(schema.attributes)),
        arguments=np.array(list(spans.values()), np.int32).reshape(-1, 4),
        argument_chances=1 + zeros(len(spans)),
        argument_roles=zeros(len(spans), len(schema.roles)),
        roles=zeros(len(events), len(spans), len(schema.roles)),
        relations=zeros(len(events), len(events), len(schema.relations)),
        states=zeros(0, 0),
    )
    for span, role in example.arguments:
        labels.argument_roles[slots[span[:2]], schema.roles.index(role)] = 1
    for slot, event in enumerate(events):
        for attribute in event.attributes.items():
            labels.event_labels[slot, len(schema.types) + schema.attributes.index(attribute)] = 1
        for other in events:
            if other.type and other.trigger == event.trigger:
                labels.event_labels[slot, schema.types.index(other.type)] = 1
        for span, role, _ in event.arguments:
            labels.roles[slot, slots[span[:2]], schema.roles.index(role)] = 1
    for source, target, name in example.relations:
        labels.relations[source, target, schema.relations.index(name)] = 1
    return labels
