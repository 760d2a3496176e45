"""Score incidents. In each document, gold and predicted ones are paired by their overlapping mentions."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from eventx_jax.document import Span
from eventx_jax.incident import TOLLS, Incident
from eventx_jax.scoring.scores import Counts

Sides = tuple[Sequence[Incident], Sequence[Incident]]  # of one document: gold, and a prediction
VALUES = ("kind", "day", "country", "province", "city", *TOLLS)
ROW = ("kind", "day", "country", "province", "dead", "injured")


def value(incident: Incident, name: str) -> object:
    if name == "day":
        return incident.date if len(incident.date or "") == len("2024-01-02") else None
    if name in TOLLS:
        return incident.tolls[name].count if name in incident.tolls else None
    return getattr(incident, name)


def _overlaps(ours: Sequence[Span], theirs: Sequence[Span]) -> int:
    return sum(one.start < other.end and other.start < one.end for one in ours for other in theirs)


def paired(gold: Sequence[Incident], predicted: Sequence[Incident]) -> list[tuple[Incident, Incident]]:
    """One to one: those that share the most mentions first, and then those of one kind."""
    ranked = sorted(
        (-shared, one.kind != other.kind, left, right)
        for left, one in enumerate(gold)
        for right, other in enumerate(predicted)
        if (shared := _overlaps(one.mentions, other.mentions))
    )
    taken: dict[int, int] = {}
    for _, _, left, right in ranked:
        if left not in taken and right not in taken.values():
            taken[left] = right
    return [(gold[left], predicted[right]) for left, right in taken.items()]


def score_incidents(documents: Sequence[Sides]) -> dict[str, dict[str, Any]]:
    """Each row that the gold has, and `false_alarms`: the share of the documents with no incident that got one."""
    gold = [each for truth, _ in documents for each in truth]
    predicted = [each for _, guess in documents for each in guess]
    pairs = [pair for sides in documents for pair in paired(*sides)]

    def counts(has: Callable[[Incident], bool], agree: Callable[[Incident, Incident], object]) -> Counts:
        right = sum(has(one) and bool(agree(one, other)) for one, other in pairs)
        return Counts(right, sum(map(has, predicted)), sum(map(has, gold)))

    def of_value(name: str) -> Counts:
        return counts(lambda each: value(each, name) is not None, lambda a, b: value(a, name) == value(b, name))

    rows = {"incident": Counts(len(pairs), len(predicted), len(gold))} | {name: of_value(name) for name in VALUES}
    rows["cause"] = counts(lambda each: bool(each.cause), lambda one, other: _overlaps(one.cause, other.cause))
    rows["row"] = counts(lambda each: True, lambda a, b: all(value(a, name) == value(b, name) for name in ROW))
    table = {name: each.rates() for name, each in rows.items() if each.gold}
    if stories := [(one.story, _story(other)) for one, other in pairs if one.story is not None]:
        table["merge"] = _b_cubed(stories)
    alarms = [bool(guess) for truth, guess in documents if not truth]
    return table | {"false_alarms": {"percent": 100 * sum(alarms) / max(len(alarms), 1), "gold": len(alarms)}}


def _story(incident: Incident) -> Hashable:
    return ("alone", id(incident)) if incident.story is None else incident.story


def _b_cubed(stories: Sequence[tuple[Hashable, Hashable]]) -> dict[str, Any]:
    both, gold, predicted = Counter(stories), Counter(one for one, _ in stories), Counter(one for _, one in stories)
    precision = 100 * sum(both[each] / predicted[each[1]] for each in stories) / len(stories)
    recall = 100 * sum(both[each] / gold[each[0]] for each in stories) / len(stories)
    return {"p": precision, "r": recall, "f1": 2 * precision * recall / (precision + recall), "gold": len(stories)}
