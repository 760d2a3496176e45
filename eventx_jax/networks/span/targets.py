"""The span network's gold as arrays, and its loss."""

from collections.abc import Sequence
from typing import NamedTuple

import jax.numpy as jnp
import numpy as np
import optax
from jax import Array

from eventx_jax.encoding.batches import Batch
from eventx_jax.encoding.examples import Example, TokenSpan
from eventx_jax.encoding.schema import Schema
from eventx_jax.models.span import KINDS, TRIMS, TokenScores

TRIGGER, ARGUMENT = range(KINDS)
TOKEN_WEIGHT = 0.25  # token labels only help the spans to be learnt


class SpanTargets(NamedTuple):
    """E events and A argument spans a row. A slot's segment is 0 when it is unused."""

    spans: np.ndarray  # [B, KINDS, T, T]
    token_labels: np.ndarray  # as TokenScores.labels
    trims: np.ndarray  # [B, T, 2]; -1 where no span starts or ends
    triggers: np.ndarray  # [B, E, 2]
    trigger_segments: np.ndarray  # [B, E]
    types: np.ndarray  # [B, E] from 1; 0 is none
    event_labels: np.ndarray  # [B, E, types + 1] every type of the event's trigger, then negation
    arguments: np.ndarray  # [B, A, 2]
    argument_segments: np.ndarray  # [B, A]
    roles: np.ndarray  # [B, E, A, roles]
    relations: np.ndarray  # [B, E, E, relations]


def slot_counts(events: int, arguments: int, width: int) -> tuple[int, int]:
    """Slots for at least this many of each in a row. They double together, so few shapes compile."""
    least = width // 8
    while least < events or least * 3 // 2 < arguments:
        least *= 2
    return least, least * 3 // 2


def build_targets(batch: Batch, examples: Sequence[Example], schema: Schema) -> SpanTargets:
    rows, width = batch.inputs.ids.shape
    needed = np.zeros((rows, KINDS), int)
    for number, row, _ in batch.places:
        needed[row] += len(examples[number].events), len({span[:2] for span, _ in examples[number].arguments})
    events, arguments = slot_counts(needed[:, TRIGGER].max(), needed[:, ARGUMENT].max(), width)
    types, roles = len(schema.types), len(schema.roles)
    targets = SpanTargets(
        spans=np.zeros((rows, KINDS, width, width), bool),
        token_labels=np.zeros((rows, width, 3 * KINDS + types + roles), bool),
        trims=np.full((rows, width, 2), -1, np.int32),
        triggers=np.zeros((rows, events, 2), np.int32),
        trigger_segments=np.zeros((rows, events), np.int32),
        types=np.zeros((rows, events), np.int32),
        event_labels=np.zeros((rows, events, types + 1), bool),
        arguments=np.zeros((rows, arguments, 2), np.int32),
        argument_segments=np.zeros((rows, arguments), np.int32),
        roles=np.zeros((rows, events, arguments, max(roles, 1)), bool),
        relations=np.zeros((rows, events, events, max(len(schema.relations), 1)), bool),
    )
    for number, row, offset in batch.places:
        own_row = SpanTargets(*(array[row] for array in targets))
        _write(own_row, examples[number], offset, batch.inputs.segments[row, offset], schema)
    return targets


def _write(row: SpanTargets, example: Example, offset: int, segment: int, schema: Schema) -> None:
    def mark(kind: int, span: TokenSpan, label: int | None) -> tuple[int, int]:
        first, last = span.first + offset, span.last + offset
        row.spans[kind, first, last] = row.token_labels[first, kind] = row.token_labels[last, KINDS + kind] = True
        row.token_labels[first : last + 1, 2 * KINDS + kind] = True
        if label is not None:
            row.token_labels[first : last + 1, 3 * KINDS + label] = True
        row.trims[first, 0], row.trims[last, 1] = min(span.skip, TRIMS - 1), min(span.drop, TRIMS - 1)
        return first, last

    first_event, first_argument = int((row.trigger_segments > 0).sum()), int((row.argument_segments > 0).sum())
    argument_slots: dict[tuple[int, int], int] = {}
    for span, role in example.arguments:
        slot = argument_slots.setdefault(span[:2], first_argument + len(argument_slots))
        row.arguments[slot] = mark(ARGUMENT, span, len(schema.types) + schema.roles.index(role))
        row.argument_segments[slot] = segment
    for slot, event in enumerate(example.events, first_event):
        label = schema.types.index(event.type) if event.type else None
        row.triggers[slot], row.trigger_segments[slot] = mark(TRIGGER, event.trigger, label), segment
        row.types[slot], row.event_labels[slot, -1] = 0 if label is None else label + 1, event.negated
        for other in example.events:
            if other.type and other.trigger == event.trigger:
                row.event_labels[slot, schema.types.index(other.type)] = True
        for span, role, _ in event.arguments:
            row.roles[slot, argument_slots[span[:2]], schema.roles.index(role)] = True
    for source, target, name in example.relations:
        row.relations[first_event + source, first_event + target, schema.relations.index(name)] = True


def _binary(logits: Array, labels: np.ndarray, counted: Array | np.ndarray | bool = True) -> Array:
    return jnp.where(counted, optax.sigmoid_binary_cross_entropy(logits, labels), 0).sum()


def _pairs(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    return ((left[:, :, None] == right[:, None]) & (right[:, None] > 0))[..., None]


def span_loss(
    tokens: TokenScores,
    event_labels: Array,
    roles: Array,
    relations: Array,
    targets: SpanTargets,
    is_text: np.ndarray,
    relation_weight: float,
) -> Array:
    """The pair heads learn from gold spans alone, so they give the chance of a link when both of its ends are right."""
    events = targets.trigger_segments
    is_negation = jnp.arange(event_labels.shape[-1]) == event_labels.shape[-1] - 1
    known = (events > 0)[..., None] & (is_negation | (targets.types > 0)[..., None])
    trims = optax.softmax_cross_entropy_with_integer_labels(tokens.trims, jnp.maximum(targets.trims, 0))
    return (
        _binary(tokens.spans, targets.spans)
        + TOKEN_WEIGHT * _binary(tokens.labels, targets.token_labels, is_text[..., None])
        + trims.sum(where=targets.trims >= 0)
        + _binary(event_labels, targets.event_labels, known)
        + _binary(roles, targets.roles, _pairs(events, targets.argument_segments))
        + relation_weight * _binary(relations, targets.relations, _pairs(events, events))
    )
