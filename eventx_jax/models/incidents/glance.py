"""The first look: a linear score for each token, from the n-grams round it. It takes no device."""

from typing import Any

import numpy as np

BUCKETS = 1 << 17
NGRAMS = ((0, 1), (-2, 2), (-1, 2), (0, 2), (1, 2), (2, 2), (-2, 3), (0, 3))  # each one's offset and length
REACH = 3  # tokens, on either side
# Each weight is seldom seen, so it must learn faster than the network's.
SCALE, PRIOR = 12.0, -5.0


def features(ids: np.ndarray) -> np.ndarray:
    """A window's tokens [T] to buckets [T, NGRAMS]."""
    padded = np.zeros(len(ids) + 2 * REACH, np.uint32)
    padded[REACH:-REACH] = ids
    columns = []
    for number, (offset, length) in enumerate(NGRAMS, 1):
        hashes = np.uint32(number)
        for start in range(REACH + offset, REACH + offset + length):
            hashes = (hashes ^ padded[start : start + len(ids)]) * np.uint32(0x9E3779B1) + np.uint32(number)
        columns.append(hashes // np.uint32(2**32 // BUCKETS))
    return np.stack(columns, -1).astype(np.int32)


def logits(table: Any, buckets: Any) -> Any:
    """Of each token's being in a mention or a toll. It serves NumPy's arrays and JAX's."""
    return SCALE * table[buckets].sum(-1) + PRIOR
