"""The first look: two linear scores from hashed n-grams, which spare most ordinary news the network."""

from typing import NamedTuple

import numpy as np

BUCKETS = 1 << 16
NGRAMS = ((0, 2), (0, 1), (-2, 2), (-1, 2), (1, 2), (2, 2), (-1, 3))  # each one's offset from a token, and its length
REACH = 3  # tokens, on either side
SHORT = 80  # tokens; such a window costs little, and gives little to judge by


def token_features(ids: np.ndarray) -> np.ndarray:
    """A window's tokens [T] to buckets [T, NGRAMS]."""
    padded = np.zeros(len(ids) + 2 * REACH, np.uint32)
    padded[REACH:-REACH] = ids
    columns = []
    for number, (offset, length) in enumerate(NGRAMS, 1):
        hashes = np.full(len(ids), number << 24, np.uint32)
        for start in range(REACH + offset, REACH + offset + length):
            hashes = (hashes ^ padded[start : start + len(ids)]) * np.uint32(0x9E3779B1)
        columns.append(hashes // np.uint32(2**32 // BUCKETS))
    return np.stack(columns, -1)


def window_features(of_tokens: np.ndarray) -> np.ndarray:
    """The buckets of its distinct bigrams."""
    return np.unique(of_tokens[:, 0])


class FirstLook(NamedTuple):
    tokens: np.ndarray  # [BUCKETS] for a token's being in a mention or a toll
    windows: np.ndarray  # [BUCKETS] for a window's holding one
    lowest: np.ndarray  # [1] the score at which a window is read

    def score(self, ids: np.ndarray) -> float:
        """Its most telling token's, and that of its wording as a whole."""
        features = token_features(ids)
        bigrams = window_features(features)
        return float(self.tokens[features].sum(-1).max() + self.windows[bigrams].sum() / len(bigrams) ** 0.5)

    def passes(self, ids: np.ndarray) -> bool:
        return len(ids) <= SHORT or self.score(ids) >= self.lowest[0]
