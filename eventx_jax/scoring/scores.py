"""Exact-span precision, recall and F1, micro-averaged."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from eventx_jax.document import Document
from eventx_jax.scoring.items import ROWS, compare

LABELLED_ROWS = ("role", "type", "attribute", "relation")
RESAMPLES = 1000


@dataclass(frozen=True)
class Counts:
    """Counts add up; the rates, in percent, follow from them."""

    right: int = 0
    predicted: int = 0
    gold: int = 0

    @classmethod
    def of(cls, gold: Set, predicted: Set) -> Self:
        return cls(len(gold & predicted), len(predicted), len(gold))

    @classmethod
    def of_masks(cls, gold: np.ndarray, predicted: np.ndarray) -> Self:
        return cls(int((gold & predicted).sum()), int(predicted.sum()), int(gold.sum()))

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.right + other.right, self.predicted + other.predicted, self.gold + other.gold)

    @property
    def precision(self) -> float:
        return 100 * self.right / max(self.predicted, 1)

    @property
    def recall(self) -> float:
        return 100 * self.right / max(self.gold, 1)

    @property
    def f1(self) -> float:
        return 200 * self.right / max(self.gold + self.predicted, 1)

    def rates(self) -> dict[str, Any]:
        return {"p": self.precision, "r": self.recall, "f1": self.f1, "gold": self.gold, "predicted": self.predicted}


class Scores:
    """The counts of each row, and of each label within a row, document by document."""

    def __init__(self, pairs: Iterable[tuple[Document, Document]]) -> None:
        self.documents = 0
        self._counts: dict[tuple[str, str | None], dict[int, Counts]] = defaultdict(dict)
        for gold_document, predicted_document in pairs:
            for row, (gold, predicted) in compare(gold_document, predicted_document).items():
                if gold or predicted:
                    self._counts[row, None][self.documents] = Counts.of(gold, predicted)
                if row not in LABELLED_ROWS:
                    continue
                for label in {item.label for item in gold | predicted}:
                    sides = ({item for item in side if item.label == label} for side in (gold, predicted))
                    self._counts[row, label][self.documents] = Counts.of(*sides)
            self.documents += 1

    def rows(self) -> Sequence[str]:
        """Those with any gold or predicted item."""
        return [row for row in ROWS if (row, None) in self._counts]

    def labels(self, row: str) -> Sequence[str]:
        return sorted(label for name, label in self._counts if name == row and label is not None)

    def total(self, row: str, label: str | None = None) -> Counts:
        return sum(self._counts.get((row, label), {}).values(), Counts())

    def interval(self, row: str, label: str | None = None) -> tuple[float, float]:
        """The 95% bootstrap interval of F1. Whole documents are resampled, since their errors go together."""
        counts = np.zeros((self.documents, 2))
        for document, each in self._counts.get((row, label), {}).items():
            counts[document] = each.right, each.predicted + each.gold
        # Documents with equal counts are interchangeable, which keeps this quick on a large set.
        kinds, frequency = np.unique(counts, axis=0, return_counts=True)
        draws = np.random.default_rng(0).multinomial(self.documents, frequency / self.documents, RESAMPLES)
        right, total = (draws @ kinds).T
        low, high = np.percentile(200 * right / np.maximum(total, 1), [2.5, 97.5])
        return float(low), float(high)
