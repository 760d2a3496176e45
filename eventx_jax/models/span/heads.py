"""Which of a span model's weights belong to which label, so that fine-tuning keeps what is known of each."""

from collections.abc import Hashable, Sequence

import jax.numpy as jnp
import numpy as np

from eventx_jax.layers.weights import Weights
from eventx_jax.models.span.module import SPAN_MARKS
from eventx_jax.text.schema import Schema

IMITATION = "imitation/"  # only training uses it
TYPE_EMBEDDING = "type_embedding/"  # it has a row for each label, where the others have a column


def _labels(schema: Schema) -> dict[str, Sequence[Hashable]]:
    """For each head, its labels in order."""
    types, roles = [("type", name) for name in schema.types], [("role", name) for name in schema.roles]
    of_events = [*types, *(("attribute", *each) for each in schema.attributes)]
    return {
        "token_labels/": [*range(SPAN_MARKS), *types, *roles],
        "event_labels/": of_events,
        "context/output/": of_events,
        TYPE_EMBEDDING: [None, *types],
        "role_scorer/output/": roles,
        "relation_scorer/output/": schema.relations,
    }


def depends_on_labels(name: str) -> bool:
    return name.startswith(tuple(_labels(Schema())))


def carried_over(old: Weights, old_schema: Schema, new: Weights, new_schema: Schema) -> Weights:
    """The heads of `new`, with the part of `old` for each label that both have."""
    carried = {}
    for head, labels in _labels(new_schema).items():
        known = {label: position for position, label in enumerate(_labels(old_schema)[head])}
        to = [position for position, label in enumerate(labels) if label in known]
        source = [known[labels[position]] for position in to]
        for name in (name for name in new if name.startswith(head) and name in old):
            weight, axis = np.array(new[name]), 0 if head == TYPE_EMBEDDING else -1
            weight.swapaxes(axis, 0)[to] = np.asarray(old[name]).swapaxes(axis, 0)[source]
            carried[name] = jnp.asarray(weight)
    return carried
