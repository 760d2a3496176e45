"""Weight features by their term in the KL divergence between event nouns and the rest, and keep the top ones."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array

from eventx_jax.models.nouns.features import Table
from eventx_jax.models.nouns.settings import NounSettings

SMOOTHING = 0.5  # added to each count, so that no probability is 0


def kl_weights(matrix: csr_array, labels: np.ndarray) -> np.ndarray:
    """P_E ln(P_E / P_not_E), where P_E is the share of event nouns that have the feature."""
    event, other = ((side @ matrix + SMOOTHING) / (side.sum() + 2 * SMOOTHING) for side in (1.0 * labels, 1.0 - labels))
    return event * np.log(event / other)


class Selection(NamedTuple):
    columns: np.ndarray
    values: np.ndarray  # what each counts for when present

    def __call__(self, matrix: csr_array) -> csr_array:
        return csr_array(matrix[:, self.columns] @ diags_array(self.values))


def select(table: Table, rows: np.ndarray, labels: np.ndarray, settings: NounSettings) -> Selection:
    """From the training `rows` and their `labels` alone."""
    matrix, allowed = table.matrix[rows], table.allowed(settings.depth, settings.without)
    seen = allowed[matrix.sum(0)[allowed] > 0]
    weights = kl_weights(matrix, labels)[seen]
    ranks = weights if settings.ranking == "signed" else abs(weights)
    # Ties go by name, since the columns' order depends on the nouns outside these rows too.
    by_name = np.argsort([table.features[column].name for column in seen])
    kept = by_name[np.argsort(-ranks[by_name], kind="stable")[: settings.features]]
    values = abs(weights[kept]) ** settings.weighting
    # Scaled so that the mean square of the matrix's entries is 1, and one penalty suits any power.
    counts = matrix.sum(0)[seen[kept]]
    return Selection(seen[kept], (values / np.sqrt(np.average(values**2, weights=counts))).astype(np.float32))
