"""From probabilities to events. A score is the chance that the output is right, its ends included."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple

import numpy as np
from jax import Array

from eventx_jax.document import SYMMETRIC_RELATIONS, Argument, Event, Relation, Span, Thresholds
from eventx_jax.models.neural.network import Found
from eventx_jax.models.span.picking import Passing
from eventx_jax.models.span.splitting import split_event
from eventx_jax.text.batches import Batch
from eventx_jax.text.schema import Schema
from eventx_jax.text.windows import Window

# The role head never sees a wrong trigger or span, and is too generous with doubtful links. Chosen on CEC dev.
ROLE_SHARPNESS = 2
LIKELY = 0.5  # for a second type
FEWEST_PAIRS = 512  # in one call, which costs as much as scoring these


@dataclass(slots=True)
class Candidate:
    """A span in a row of the batch. A trigger becomes one candidate for each of its types."""

    place: int
    first: int
    last: int
    span: Span
    score: float
    type: int = 0  # from 1; 0 is none
    labels: Sequence[float] = ()  # the chance of each type, then of each value of each attribute


Rows = list[list[Candidate]]


class Slots(NamedTuple):
    spans: np.ndarray  # [B, S, 2]
    types: np.ndarray  # [B, S]
    scores: np.ndarray  # [B, S]; 0 where unused
    places: np.ndarray  # [B, S]


class Pairing(NamedTuple):
    left: Slots
    right: Slots
    labels: int


class Scored(NamedTuple):
    """A batch's candidates, and the chances of their pairs."""

    events: Rows
    arguments: Rows
    slots: tuple[Slots, Slots]
    roles: np.ndarray  # [B, E, A, roles]
    relations: np.ndarray  # [B, E, E, relations]
    apart: np.ndarray | None  # [B, A, A, 1] that two arguments of a trigger share no event
    states: Array  # [B, T, D] the encoder's


def find_spans(spans: Passing, trims: np.ndarray, batch: Batch, windows: Sequence[Window]) -> Rows:
    """Best first."""
    found: Rows = [[] for _ in trims]
    rows, firsts, lasts, logits = spans
    scores = 1 / (1 + np.exp(-logits))
    places = batch.places_at(rows, firsts)
    order = np.argsort(-scores, kind="stable")
    table = np.stack([places, firsts, lasts, trims[rows, firsts, 0], trims[rows, lasts, 1]], 1)[order]
    room = [len(windows[place.window]) for place in batch.places]
    for (place, first, last, skip, drop), score in zip(table.tolist(), scores[order].tolist(), strict=True):
        number, row, offset = batch.places[place]
        # Only an untrained model finds more spans than tokens, and its pairs would fill the memory.
        if room[place]:
            room[place] -= 1
            found[row].append(
                Candidate(place, first, last, windows[number].span(first - offset, last - offset, skip, drop), score)
            )
    return found


def _overlaps(span: Span, others: Iterable[Span]) -> bool:
    return any(span.start < other.end and other.start < span.end for other in others)


def without_overlaps(row: list[Candidate]) -> list[Candidate]:
    kept: list[Candidate] = []
    for candidate in row:
        if not any(candidate.first <= other.last and other.first <= candidate.last for other in kept):
            kept.append(candidate)
    return kept


def to_slots(rows: Rows, size: int) -> Slots:
    table = np.zeros((len(rows), size, 5))
    for number, row in enumerate(rows):
        if row:
            table[number, : len(row)] = [(each.first, each.last, each.type, each.place, each.score) for each in row]
    whole = table[..., :4].astype(np.int32)
    return Slots(whole[..., :2], whole[..., 2], table[..., 4].astype(np.float32), whole[..., 3])


def with_types(triggers: Rows, probabilities: np.ndarray, schema: Schema, threshold: float) -> Rows:
    """Give each trigger its likeliest type, and where the data has them, any other likely ones. Sorted by position."""
    events: Rows = []
    for row, row_probabilities in zip(triggers, probabilities, strict=True):
        typed = []
        for trigger, labels in zip(row, row_probabilities[: len(row)].tolist(), strict=True):
            trigger.labels, types = labels, labels[: len(schema.types)]
            trigger.type = types.index(max(types)) + 1 if types else 0
            typed.append(trigger)
            for number, chance in enumerate(types if schema.several_types else (), 1):
                if number != trigger.type and chance >= LIKELY and trigger.score * chance >= threshold:
                    typed.append(replace(trigger, type=number, score=trigger.score * chance))
        events.append(sorted(typed, key=lambda each: (each.first, each.last, each.type)))
    return events


def _ends(left: Slots, right: Slots) -> np.ndarray:
    """[B, S, S']: the chance that both spans are right, or 0 unless they lie in one window."""
    return left.scores[:, :, None] * right.scores[:, None] * (left.places[:, :, None] == right.places[:, None])


def pair_chunks(pairings: Sequence[Pairing]) -> Iterator[tuple[np.ndarray, ...]]:
    """The pairs [3, P] to score for each pairing, in chunks of one shape. Slot (0, 0, 0) pads them.

    Most pairs of slots have an unused one, so a batch of news fits in one chunk of a third of them.
    """
    grids = [_ends(each.left, each.right) for each in pairings]
    pairs = [np.array(np.nonzero(grid), np.int32) for grid in grids]
    sizes = [min(grid.size, max(grid.size // 3, FEWEST_PAIRS)) for grid in grids]
    chunks = max(1, *(ceil(each.shape[1] / size) for each, size in zip(pairs, sizes, strict=True)))
    padded = (
        np.pad(each, ((0, 0), (0, chunks * size - each.shape[1]))) for each, size in zip(pairs, sizes, strict=True)
    )
    return zip(*(np.split(each, chunks, 1) for each in padded), strict=True)


def passing_pairs(
    probabilities: np.ndarray, left: Slots, right: Slots, thresholds: Sequence[float]
) -> list[tuple[int, int, int, int, float]]:
    """(Row, left slot, right slot, label, score) of the pairs in `probabilities` [B, S, S', labels], best first."""
    scores = probabilities[..., : len(thresholds)] * _ends(left, right)[..., None]
    indices = np.nonzero(scores >= np.array(thresholds))
    order = np.argsort(-scores[indices], kind="stable")
    columns = [index[order].tolist() for index in indices]
    return list(zip(*columns, scores[indices][order].astype(float).round(4).tolist(), strict=True))


def _set_attributes(event: Event, chances: Sequence[float], schema: Schema, thresholds: Thresholds) -> None:
    """An attribute is present if its values are likely enough between them, and then has the likeliest."""
    totals: dict[str, float] = {}
    for (name, _), chance in zip(schema.attributes, chances, strict=True):
        totals[name] = totals.get(name, 0) + chance
    for name, total in totals.items():
        if total >= thresholds.for_attribute(name):
            own = [number for number, (other, _) in enumerate(schema.attributes) if other == name]
            event.set_attribute(name, schema.attributes[max(own, key=chances.__getitem__)][1])
            event.evidence = (event.evidence or {}) | {name: total}


def assemble(scored: Scored, schema: Schema, thresholds: Thresholds, places: int) -> list[Found]:
    events, arguments, slots, roles, relations, apart, _ = scored
    found = [Found([], []) for _ in range(places)]
    position: dict[tuple[int, int], int] = {}
    for row, candidates in enumerate(events):
        for slot, each in enumerate(candidates):
            position[row, slot] = len(found[each.place].events)
            kind = schema.types[each.type - 1] if each.type else None
            event = Event(trigger=each.span, type=kind, score=round(each.score, 4))
            _set_attributes(event, each.labels[len(schema.types) :], schema, thresholds)
            found[each.place].events.append(event)

    taken: dict[tuple[int, int], list[int]] = defaultdict(list)  # the slots of each event's arguments
    for row, slot, other, label, score in passing_pairs(
        roles**ROLE_SHARPNESS, *slots, [thresholds.argument] * len(schema.roles)
    ):
        event = found[events[row][slot].place].events[position[row, slot]]
        span, role = arguments[row][other].span, schema.roles[label]
        rivals = (each for each in event.arguments if each.role == role or not schema.overlapping_arguments)
        if not _overlaps(span, rivals):
            event.arguments.append(Argument(span.start, span.end, span.text, role, score))
            taken[row, slot].append(other)

    limits = [thresholds.for_relation(name) for name in schema.relations]
    for row, slot, other, label, score in passing_pairs(relations, slots[0], slots[0], limits):
        name = schema.relations[label]
        if slot < other or (slot > other and name not in SYMMETRIC_RELATIONS):
            found[events[row][slot].place].relations.append(
                Relation(name, position[row, slot], position[row, other], score)
            )

    if apart is not None:
        # From the last, so that a split moves no event that is still to come.
        for (row, slot), own in sorted(taken.items(), reverse=True):
            split_event(found[events[row][slot].place], position[row, slot], apart[row, ..., 0][np.ix_(own, own)])

    for window in found:
        window.relations.sort(key=lambda each: (each.source, each.target, each.type))
        for event in window.events:
            event.arguments.sort(key=lambda each: (each.start, each.end, each.role))
    return found
