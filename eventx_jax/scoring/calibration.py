"""Make a score mean what it says: the share of such outputs that are right on dev."""

import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from eventx_jax.document import Document, Thresholds
from eventx_jax.scoring.items import Pair, compare, scored_items

SURE = 1e-4  # no score is nearer than this to 0 or 1
NEWTON_STEPS = 25

ScoreMap = Callable[[float], float]


def _logit(chance: float) -> float:
    chance = min(max(chance, SURE), 1 - SURE)
    return math.log(chance / (1 - chance))


class Curve(Struct, frozen=True):
    """A straight line from a network's log-odds to the true ones. It keeps the order of scores."""

    slope: float = 1.0
    shift: float = 0.0

    def __call__(self, score: float) -> float:
        return round(1 / (1 + math.exp(-self.slope * _logit(score) - self.shift)), 4)

    def inverse(self, score: float) -> float:
        return 1 / (1 + math.exp((self.shift - _logit(score)) / self.slope))


class Calibration(Struct, frozen=True):
    trigger: Curve
    argument: Curve
    relation: Curve

    def apply(self, document: Document) -> None:
        for event in document.events:
            event.score = event.score and self.trigger(event.score)
            for argument in event.arguments:
                argument.score = argument.score and self.argument(argument.score)
        for relation in document.relations:
            relation.score = relation.score and self.relation(relation.score)

    def of_thresholds(self, raw: Thresholds) -> Thresholds:
        return _mapped(raw, self.trigger, self.argument, self.relation)

    def raw_thresholds(self, calibrated: Thresholds) -> Thresholds:
        return _mapped(calibrated, self.trigger.inverse, self.argument.inverse, self.relation.inverse)


def _mapped(thresholds: Thresholds, trigger: ScoreMap, argument: ScoreMap, relation: ScoreMap) -> Thresholds:
    return replace(
        thresholds,
        trigger=trigger(thresholds.trigger),
        argument=argument(thresholds.argument),
        relation=relation(thresholds.relation),
        by_relation={name: relation(value) for name, value in thresholds.by_relation.items()},
    )


def calibrate(pairs: Sequence[Pair]) -> Calibration:
    """From a model's predictions at its own thresholds."""
    outcomes = [outcome for pair in pairs for outcome in _outcomes(*pair)]
    trigger, role, relation = (
        _fit([(score, right) for own, score, right in outcomes if own == row])
        for row in ("trigger", "role", "relation")
    )
    return Calibration(trigger, role, relation)


def _outcomes(gold: Document, predicted: Document) -> Iterator[tuple[str, float, bool]]:
    """The row and score of each output that the scorer counts, and whether it is right."""
    rows = compare(gold, predicted)
    for row, item, score in scored_items(predicted):
        if score is not None and item in rows[row].predicted:
            yield row, score, item in rows[row].gold


def _fit(outcomes: list[tuple[float, bool]]) -> Curve:
    """Logistic regression, held lightly to the line that changes nothing."""
    inputs = np.array([(_logit(score), 1) for score, _ in outcomes]).reshape(-1, 2)
    right = np.array([right for _, right in outcomes])
    unchanged = np.array([1.0, 0.0])
    line = np.zeros(2)  # from `unchanged`, the steps overshoot if the scores are far too sure
    for _ in range(NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-inputs @ line))
        gradient = inputs.T @ (chances - right) + line - unchanged
        line = line - np.linalg.solve(inputs.T * chances * (1 - chances) @ inputs + np.eye(2), gradient)
    return Curve(*line.round(4).tolist())
