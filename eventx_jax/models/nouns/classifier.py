"""The trained classifier, and how it is fitted."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from eventx_jax.models.nouns.features import Table
from eventx_jax.models.nouns.settings import NounSettings


@dataclass(frozen=True)
class NounClassifier:
    features: list[str]
    weights: np.ndarray  # what each feature adds to the log-odds when present
    bias: float
    depth: int

    @classmethod
    def fit(cls, table: Table, rows: np.ndarray, labels: np.ndarray, settings: NounSettings) -> Self:
        """On the table's `rows`, which have these `labels`."""
        # Optax is slow to import, and extraction does not need it.
        from eventx_jax.models.nouns import maxent
        from eventx_jax.models.nouns.selection import select

        selection = select(table, rows, labels, settings)
        weights, bias = maxent.fit(selection(table.matrix[rows]), labels, settings.regularization, settings.iterations)
        names = [table.features[column].name for column in selection.columns]
        return cls(names, weights * selection.values, bias, settings.depth)

    @cached_property
    def _by_name(self) -> dict[str, float]:
        return dict(zip(self.features, self.weights.tolist(), strict=True))

    def weight(self, name: str) -> float:
        return self._by_name.get(name, 0.0)

    def chances(self, table: Table) -> np.ndarray:
        """That each noun in the table is an event."""
        weights = np.array([self.weight(each.name) for each in table.features])
        return 0.5 + 0.5 * np.tanh((table.matrix @ weights + self.bias) / 2)
