"""What one window should yield, as chances: 0 or 1 from gold, and anything between from a teacher."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from eventx_jax.text.coverage import Coverage
from eventx_jax.text.examples import Example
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


def labels_of(example: Example, schema: Schema) -> Labels:
    if isinstance(example, Lesson):
        return example.labels
    events = example.events
    spans = {span[:2]: span for span, _ in example.arguments}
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
