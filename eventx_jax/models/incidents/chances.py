"""Logits to chances, on the host. Importing `scipy.special` for these would add a tenth to a short job."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike


def sigmoid(logits: ArrayLike) -> Any:
    return np.exp(-np.logaddexp(0, np.negative(logits)))


def log_softmax(logits: ArrayLike) -> np.ndarray:
    """Over the last axis."""
    return np.subtract(logits, np.logaddexp.reduce(logits, -1, keepdims=True))


def softmax(logits: ArrayLike) -> np.ndarray:
    return np.exp(log_softmax(logits))
