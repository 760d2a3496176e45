"""Choose the score thresholds that give the best F1 on dev."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from eventx_jax.document import Document, Thresholds
from eventx_jax.scoring.scores import Counts, Scores

GRID = tuple(step / 20 for step in range(1, 17))
LOWEST = Thresholds(GRID[0], GRID[0], GRID[0])
# A relation type with fewer gold pairs shares one threshold with the rest.
ENOUGH_RELATIONS = 30


def choose_thresholds(gold: Sequence[Document], predicted: Sequence[Document]) -> Thresholds:
    """`predicted` holds everything above `LOWEST`. The trigger's threshold comes first, as the others depend on it."""

    def sweep(candidates: list[Thresholds]) -> list[Scores]:
        return [
            Scores(zip(gold, (each.above(candidate) for each in predicted), strict=True)) for candidate in candidates
        ]

    trigger = _best(sweep([Thresholds(value, 1.1, 1.1) for value in GRID]), "trigger")
    scores = sweep([Thresholds(trigger, value, value) for value in GRID])
    chosen = Thresholds(trigger, _best(scores, "role"), _best(scores, "relation"))
    common = [
        name for name in scores[0].labels("relation") if scores[0].total("relation", name).gold >= ENOUGH_RELATIONS
    ]
    return replace(chosen, by_relation={name: _best(scores, "relation", name) for name in common})


def _best(sweep: list[Scores], row: str, label: str | None = None) -> float:
    return _peak([scores.total(row, label).f1 for scores in sweep])


def choose_threshold(chances: np.ndarray, labels: np.ndarray) -> float:
    """For a classifier whose candidates are fixed."""
    return _peak([Counts.of_masks(labels, chances >= value).f1 for value in GRID])


def _peak(f1: list[float]) -> float:
    # Smoothing passes over a lucky spike, and a tie goes to the value nearest a half.
    smooth = np.convolve(np.pad(f1, 1, mode="edge"), [1, 2, 1], mode="valid").round(6)
    return max(zip(smooth, GRID, strict=True), key=lambda pair: (pair[0], -abs(pair[1] - 0.5)))[1]
