"""A batch's labels as arrays, and the span network's loss."""

from collections.abc import Sequence
from typing import NamedTuple

import jax
import numpy as np
from jax import Array

from eventx_jax.layers.blocks import binary_cross_entropy
from eventx_jax.models.span.labels import Known, Labels, apart_labels, known_labels, labels_of
from eventx_jax.models.span.module import KINDS, SPAN_MARKS, TRIMS, TokenScores
from eventx_jax.text.batches import Batch
from eventx_jax.text.examples import Example
from eventx_jax.text.schema import Schema

TRIGGER, ARGUMENT = range(KINDS)
TOKEN_WEIGHT = 0.25  # token labels only help the spans to be learnt
APART_WEIGHT = 0.5  # each pair occurs twice
STATE_SCALE = 24  # a teacher's states are stored as int8, in these parts of one


class SpanTargets(NamedTuple):
    """E events and A argument spans a row. An unused slot has segment 0."""

    spans: np.ndarray  # [B, KINDS, T, T]
    token_labels: np.ndarray  # as TokenScores.labels
    trims: np.ndarray  # [B, T, 2]; -1 where no span starts or ends
    triggers: np.ndarray  # [B, E, 2]
    trigger_segments: np.ndarray  # [B, E]
    trigger_chances: np.ndarray  # [B, E]
    types: np.ndarray  # [B, E]
    event_labels: np.ndarray  # [B, E, types + attributes]
    arguments: np.ndarray  # [B, A, 2]
    argument_segments: np.ndarray  # [B, A]
    argument_chances: np.ndarray  # [B, A]
    roles: np.ndarray  # [B, E, A, roles]
    relations: np.ndarray  # [B, E, E, relations]
    apart: np.ndarray  # [B, A, A] as `apart_labels` gives them
    states: np.ndarray  # [B, T, D]
    has_states: np.ndarray  # [B, T]
    # Whether the example's set labels these at all.
    known_spans: np.ndarray  # [B, KINDS, T first]
    known_token_labels: np.ndarray
    known_event_labels: np.ndarray
    known_relations: np.ndarray  # [B, E, relations]


def usual_slots(tokens: int) -> tuple[int, int]:
    """As many events and argument spans as this many tokens of news rarely exceed."""
    return tokens // 8, tokens // 8 * 3 // 2


def slot_counts(events: int, arguments: int, width: int) -> tuple[int, int]:
    """Slots for at least this many of each in a row. They double together, so few shapes compile."""
    while (slots := usual_slots(width))[0] < events or slots[1] < arguments:
        width *= 2
    return slots


def build_targets(batch: Batch, examples: Sequence[Example], schema: Schema, state_size: int) -> SpanTargets:
    rows, width = batch.inputs.ids.shape
    labels = [labels_of(examples[place.window], schema) for place in batch.places]
    needed = np.zeros((rows, KINDS), int)
    for place, each in zip(batch.places, labels, strict=True):
        needed[place.row] += each.roles.shape[:2]
    events, arguments = slot_counts(needed[:, TRIGGER].max(), needed[:, ARGUMENT].max(), width)
    types, roles = len(schema.types), len(schema.roles)

    def zeros(*shape: int, dtype: type = np.float32) -> np.ndarray:
        return np.zeros((rows, *shape), dtype)

    targets = SpanTargets(
        spans=zeros(KINDS, width, width, dtype=np.float16),
        token_labels=zeros(width, SPAN_MARKS + types + roles),
        trims=zeros(width, 2, dtype=np.int32) - 1,
        triggers=zeros(events, 2, dtype=np.int32),
        trigger_segments=zeros(events, dtype=np.int32),
        trigger_chances=zeros(events),
        types=zeros(events, dtype=np.int32),
        event_labels=zeros(events, types + len(schema.attributes)),
        arguments=zeros(arguments, 2, dtype=np.int32),
        argument_segments=zeros(arguments, dtype=np.int32),
        argument_chances=zeros(arguments),
        roles=zeros(events, arguments, max(roles, 1)),
        relations=zeros(events, events, max(len(schema.relations), 1)),
        apart=zeros(arguments, arguments, dtype=np.int8) - 1,
        states=zeros(width, state_size, dtype=np.int8),
        has_states=zeros(width, dtype=bool),
        known_spans=zeros(KINDS, width, dtype=bool),
        known_token_labels=zeros(width, SPAN_MARKS + types + roles, dtype=bool),
        known_event_labels=zeros(events, types + len(schema.attributes), dtype=bool),
        known_relations=zeros(events, max(len(schema.relations), 1), dtype=bool),
    )
    for (number, row, offset), each in zip(batch.places, labels, strict=True):
        own_row = SpanTargets(*(array[row] for array in targets))
        segment, example = batch.inputs.segments[row, offset], examples[number]
        _write_spans(own_row, each, offset, types)
        _write_pairs(own_row, each, offset, segment)
        if schema.several_events and example.events:
            own = np.flatnonzero(own_row.argument_segments == segment)
            own_row.apart[np.ix_(own, own)] = apart_labels(example)
        tokens = slice(offset, offset + len(example.window))
        _write_known(own_row, known_labels(example.coverage, schema), tokens, segment, types)
    np.minimum(targets.token_labels, 1, out=targets.token_labels)
    return targets


def _write_spans(row: SpanTargets, labels: Labels, offset: int, types: int) -> None:
    tokens = np.arange(len(row.trims))[:, None]
    kinds = (
        (TRIGGER, labels.triggers, labels.trigger_chances, labels.event_labels[:, :types], SPAN_MARKS),
        (ARGUMENT, labels.arguments, labels.argument_chances, labels.argument_roles, SPAN_MARKS + types),
    )
    for kind, spans, chances, span_labels, column in kinds:
        first, last, chances = spans[:, 0] + offset, spans[:, 1] + offset, chances.astype(np.float32)
        np.maximum.at(row.spans[kind], (first, last), chances)
        inside = ((first <= tokens) & (tokens <= last)) * chances
        for number, marks in enumerate(((tokens == first) @ chances, (tokens == last) @ chances, inside.sum(1))):
            row.token_labels[:, number * KINDS + kind] += marks
        row.token_labels[:, column : column + span_labels.shape[1]] += inside @ span_labels.astype(np.float32)
        row.trims[first, 0], row.trims[last, 1] = np.minimum(spans[:, 2:], TRIMS - 1).T
    if labels.states.size and row.states.size:
        taught = slice(offset, offset + len(labels.states))
        row.states[taught], row.has_states[taught] = labels.states[:, : row.states.shape[1]], True


def _write_pairs(row: SpanTargets, labels: Labels, offset: int, segment: int) -> None:
    event_count, argument_count, roles = labels.roles.shape
    first_event, first_argument = int((row.trigger_segments > 0).sum()), int((row.argument_segments > 0).sum())
    events = slice(first_event, first_event + event_count)
    arguments = slice(first_argument, first_argument + argument_count)
    row.triggers[events], row.trigger_segments[events] = labels.triggers[:event_count, :2] + offset, segment
    row.trigger_chances[events], row.types[events] = labels.trigger_chances[:event_count], labels.types[:event_count]
    row.event_labels[events] = labels.event_labels[:event_count]
    row.arguments[arguments], row.argument_segments[arguments] = labels.arguments[:argument_count, :2] + offset, segment
    row.argument_chances[arguments] = labels.argument_chances[:argument_count]
    row.roles[events, arguments, :roles] = labels.roles
    row.relations[events, events, : labels.relations.shape[2]] = labels.relations


def _write_known(row: SpanTargets, known: Known, tokens: slice, segment: int, types: int) -> None:
    events = row.trigger_segments == segment
    row.known_spans[:, tokens] = np.array(known.spans)[:, None]
    row.known_token_labels[tokens] = known.token_labels
    row.known_event_labels[events] = known.event_labels
    row.known_event_labels[events & (row.types == 0), :types] = False  # an event that was given no type
    row.known_relations[events, : len(known.relations)] = known.relations


def _binary(logits: Array, labels: np.ndarray, weights: Array | np.ndarray | float = 1.0) -> Array:
    return (weights * binary_cross_entropy(logits, labels)).sum()


def token_loss(tokens: TokenScores, targets: SpanTargets, is_text: np.ndarray) -> Array:
    return (
        _binary(tokens.spans, targets.spans, targets.known_spans[..., None])
        + TOKEN_WEIGHT * _binary(tokens.labels, targets.token_labels, is_text[..., None] & targets.known_token_labels)
        - (jax.nn.log_softmax(tokens.trims) * jax.nn.one_hot(targets.trims, TRIMS)).sum()
    )


def event_loss(
    event_labels: Array,
    roles: Array,
    relations: Array,
    targets: SpanTargets,
    label_weights: list[float],
    relation_weight: float,
) -> Array:
    """Each span counts by its chance, so these heads learn the chance of a label given that its spans are right."""

    def pair_weights(segments: np.ndarray, chances: np.ndarray) -> np.ndarray:
        together = targets.trigger_segments[:, :, None] == segments[:, None]
        return (together * targets.trigger_chances[:, :, None] * chances[:, None])[..., None]

    event_weights = (
        targets.known_event_labels * targets.trigger_chances[..., None] * np.array(label_weights, np.float32)
    )
    role_weights = pair_weights(targets.argument_segments, targets.argument_chances)
    relation_weights = (
        pair_weights(targets.trigger_segments, targets.trigger_chances) * targets.known_relations[:, :, None]
    )
    return (
        _binary(event_labels, targets.event_labels, event_weights)
        + _binary(roles, targets.roles, role_weights)
        + relation_weight * _binary(relations, targets.relations, relation_weights)
    )


def apart_loss(logits: Array, targets: SpanTargets) -> Array:
    return APART_WEIGHT * _binary(logits[..., 0], targets.apart > 0, targets.apart >= 0)


def state_loss(states: Array, targets: SpanTargets) -> Array:
    return (targets.has_states * ((states - targets.states / STATE_SCALE) ** 2).mean(-1)).sum()
