"""From the linker's verdicts on a document's spans to its incidents."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import NamedTuple

import numpy as np

from eventx_jax.document import Span
from eventx_jax.incident import AS_REPORTED, TOLLS, Incident, Toll
from eventx_jax.models.incidents.chances import log_softmax, sigmoid, softmax
from eventx_jax.text.counts import is_lower_bound, is_mixed, read_count
from eventx_jax.text.schema import Schema

# The lowest chance at which a span of each field is kept. An incident as a whole has a threshold of its own.
LOWEST = {"mentions": 0.2, "time": 0.3, "place": 0.25, "toll": 0.4, "cause": 0.35, "magnitude": 0.4}
LINKER_SAY = 0.6  # in a span's chance; the rest is the proposal's
JOINS = 0.35  # a mention joins an incident if it goes with its mentions by this chance
BELONGS, IS_SHARED = 0.3, 0.6  # a value goes to its likeliest incident, and to any other by the second chance
SURE_COUNTRY, SURE_TOLL, SURE_FRESH = 0.5, 0.6, 0.5


@dataclass(eq=False)
class Candidate:
    """A proposed span, with its logits as `Verdicts` has them."""

    span: Span
    field: str
    proposed: float
    real: float
    tolls: np.ndarray
    shares: np.ndarray
    kinds: np.ndarray
    countries: np.ndarray
    fresh: float
    together: dict[int, float]  # by the number of each mention that the linker saw beside it

    @cached_property
    def chance(self) -> float:
        return float(sigmoid(LINKER_SAY * self.real + (1 - LINKER_SAY) * self.proposed))


def to_incidents(candidates: Sequence[Candidate], text: str, schema: Schema, threshold: float) -> list[Incident]:
    kept = _without_overlaps(candidates, text)
    group_of: dict[int, int] = {}  # of each mention, by their numbers
    groups: dict[int, list[Candidate]] = defaultdict(list)
    for number in (each for each in kept if candidates[each].field == "mentions"):
        affinities = _affinities(candidates[number], candidates, group_of)
        best = max(affinities, key=affinities.__getitem__, default=None)
        group_of[number] = best if best is not None and affinities[best] >= JOINS else len(groups)
        groups[group_of[number]].append(candidates[number])

    # A group that is no incident must not take values from one that is.
    groups = {group: mentions for group, mentions in groups.items() if _score(mentions) >= threshold}
    group_of = {number: group for number, group in group_of.items() if group in groups}
    for value in (candidates[each] for each in kept if candidates[each].field != "mentions"):
        affinities = _affinities(value, candidates, group_of)
        most = max(affinities.values(), default=0)
        for group, chance in affinities.items():
            if chance == most >= BELONGS or (value.field != "toll" and chance >= IS_SHARED):
                groups[group].append(value)

    # Two that agree in kind, time and place are one, which the linker has split.
    alike: dict[object, list[Candidate]] = defaultdict(list)
    for group, members in groups.items():
        one = _incident(members, text, schema)
        when, where = ([each.text for each in spans[:1]] for spans in (one.time, one.place))
        alike[(one.kind, *when, *where) if where else group] += members
    return [_incident(sorted(set(members), key=_position), text, schema) for members in alike.values()]


def _position(candidate: Candidate) -> tuple[int, int, str]:
    return *candidate.span.bounds, candidate.field


def _affinities(own: Candidate, candidates: Sequence[Candidate], group_of: dict[int, int]) -> dict[int, float]:
    """To each group, as the mean over those of its mentions that the span was seen with."""
    sums: dict[int, float] = defaultdict(float)
    weights: dict[int, float] = defaultdict(float)
    for other, together in own.together.items():
        if other in group_of:
            sums[group_of[other]] += candidates[other].chance * sigmoid(together)
            weights[group_of[other]] += candidates[other].chance
    return {group: sums[group] / weights[group] for group in sums}


def _without_overlaps(candidates: Sequence[Candidate], text: str) -> list[int]:
    """The numbers of the likely spans, in order. Of two in one field that overlap, the better proposed stays."""
    likely = [number for number, each in enumerate(candidates) if each.chance >= LOWEST[each.field]]
    taken: dict[str, set[int]] = defaultdict(set)
    kept = []
    for number in sorted(likely, key=lambda number: -candidates[number].proposed):
        characters, field = range(*candidates[number].span.bounds), candidates[number].field
        if taken[field].isdisjoint(characters) and not (field == "toll" and is_mixed(candidates[number].span, text)):
            taken[field].update(characters)
            kept.append(number)
    return sorted(kept)


def _score(mentions: Sequence[Candidate]) -> float:
    """Mentions err together, so each after the best adds only a little."""
    best, *others = sorted((each.chance for each in mentions), reverse=True)
    return 1 - (1 - best) * prod(1 - each / 4 for each in others[:3])


def _incident(members: Sequence[Candidate], text: str, schema: Schema) -> Incident:
    by_field: dict[str, list[Candidate]] = {name: [] for name in LOWEST}
    for each in members:
        by_field[each.field].append(each)
    mentions = by_field["mentions"]
    weights = [each.chance for each in mentions]
    kinds = np.average(log_softmax([each.kinds for each in mentions]), 0, weights)
    countries = np.average(softmax([each.countries for each in mentions]), 0, weights)
    tolls: dict[str, list[Candidate]] = {name: [] for name in TOLLS}
    for each in by_field.pop("toll"):
        for name, logit in zip(TOLLS, each.tolls, strict=True):
            # Only a denial, such as "no casualties", gives two tolls at once.
            if logit == each.tolls.max() or (logit > 0 and read_count(each.span.text) == 0):
                tolls[name].append(each)
    incident = Incident(kind=schema.types[kinds.argmax()], score=round(_score(mentions), 3), mentions=[])
    if countries.max() >= SURE_COUNTRY:
        incident.country = (None, *schema.countries)[countries.argmax()]
    if np.average(sigmoid([each.fresh for each in mentions]), 0, weights) >= SURE_FRESH:
        incident.date = AS_REPORTED
    for name, own in by_field.items():
        setattr(incident, name, [each.span for each in own])
    for name, own in tolls.items():
        setattr(incident, name, _toll(own, text) if own else None)
    return incident


class Figure(NamedTuple):
    people: int
    is_part: bool
    candidate: Candidate


def _toll(members: Sequence[Candidate], text: str) -> Toll:
    """The highest figure that it is sure of, since tolls rise; or the sum of the parts, if no total is above them."""
    figures = []
    for each in members:
        total, part, uncounted = softmax(each.shares)
        if uncounted < 0.5 and (count := read_count(each.span.text)) is not None:
            figures.append(Figure(count, part > total, each))
    spans = [each.span for each in members]
    if not figures:
        return Toll(spans=spans)
    sure_from = min(SURE_TOLL, max(each.candidate.chance for each in figures))
    highest = max(each.people for each in figures if each.candidate.chance >= sure_from)
    parts = [each for each in figures if each.is_part]
    if len(parts) > 1 and max(each.people for each in parts) >= highest:
        count, givers = sum(each.people for each in parts), parts
    else:
        count, givers = highest, [each for each in figures if each.people == highest]
    return Toll(count, count > 0 and any(is_lower_bound(each.candidate.span, text) for each in givers), spans)
