"""Choose the score thresholds that give the best F1 on dev."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from eventx_jax.document import Thresholds
from eventx_jax.scoring.items import Pair
from eventx_jax.scoring.scores import Counts, Scores

GRID = tuple(step / 20 for step in range(1, 17))
LOWEST = Thresholds(trigger=GRID[0], argument=GRID[0], relation=GRID[0], attribute=GRID[0])
# A relation type with fewer gold pairs shares one threshold with the rest.
ENOUGH_RELATIONS = 30
ENOUGH_ATTRIBUTES = 10


def choose_thresholds(pairs: Sequence[Pair]) -> Thresholds:
    """The predictions hold everything above `LOWEST`. The trigger's comes first, as the others depend on it."""

    def sweep(candidates: list[Thresholds]) -> list[Scores]:
        return [Scores((gold, predicted.above(each)) for gold, predicted in pairs) for each in candidates]

    trigger = _best(sweep([Thresholds(value, 1.1, 1.1) for value in GRID]), "trigger")
    scores = sweep([Thresholds(trigger, value, value) for value in GRID])
    chosen = Thresholds(trigger, _best(scores, "role"), _best(scores, "relation"))
    common = [
        name for name in scores[0].labels("relation") if scores[0].total("relation", name).gold >= ENOUGH_RELATIONS
    ]
    return replace(chosen, by_relation={name: _best(scores, "relation", name) for name in common})


def choose_attribute_threshold(pairs: Sequence[Pair], name: str, thresholds: Thresholds) -> float:
    """On the triggers that both sides have. An attribute that is too rare among them keeps the default."""
    labels, chances = [], []
    for gold, predicted in pairs:
        answers = {event.trigger.bounds: event for event in gold.events}
        for event in predicted.events:
            if event.trigger.bounds in answers and (event.score or 1) >= thresholds.trigger:
                labels.append(name in answers[event.trigger.bounds].attributes)
                chances.append(event.evidence[name] if name in event.attributes else 0)
    if labels and all(labels):
        return 0.0  # every event has one of its values
    if sum(labels) < ENOUGH_ATTRIBUTES:
        return Thresholds().attribute
    return choose_threshold(np.array(chances), np.array(labels))


def _best(sweep: list[Scores], row: str, label: str | None = None) -> float:
    return peak([scores.total(row, label).f1 for scores in sweep])


def choose_threshold(chances: np.ndarray, labels: np.ndarray) -> float:
    """For a classifier whose candidates are fixed."""
    return peak([Counts.of_masks(labels, chances >= value).f1 for value in GRID])


def peak(f1: list[float], grid: Sequence[float] = GRID) -> float:
    # Smoothing passes over a lucky spike, and a tie goes to the value nearest a half.
    smooth = np.convolve(np.pad(f1, 1, mode="edge"), [1, 2, 1], mode="valid").round(6)
    return max(zip(smooth, grid, strict=True), key=lambda pair: (pair[0], -abs(pair[1] - 0.5)))[1]
