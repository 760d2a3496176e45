"""The spans that pass a threshold, without copying the logit of every span from an accelerator."""

from typing import NamedTuple

import jax
import numpy as np
from jax import Array

ENDS = 4  # on the shortlist, for each first token


class SpanLogits(NamedTuple):
    every: Array  # [B, KINDS, T first, T last]
    best: Array | None = None  # [B, KINDS, T first, ENDS], falling
    lasts: Array | None = None  # of the best


class Passing(NamedTuple):
    """[N] each, in order of row, first token and last."""

    rows: np.ndarray
    firsts: np.ndarray
    lasts: np.ndarray
    logits: np.ndarray


def with_shortlist(logits: Array) -> SpanLogits:
    return SpanLogits(logits, *jax.lax.top_k(logits, ENDS))


def passing_spans(logits: SpanLogits, kind: int, threshold: float) -> Passing:
    least = np.log(threshold / (1 - threshold))
    # If even the last on a shortlist passes, others may have been left off it.
    if logits.best is None or (np.asarray(logits.best)[:, kind, :, -1] >= least).any():
        return _at_least(np.asarray(logits.every)[:, kind], least)
    rows, firsts, ranks, values = _at_least(np.asarray(logits.best)[:, kind], least)
    lasts = np.asarray(logits.lasts)[rows, kind, firsts, ranks]
    order = np.lexsort((lasts, firsts, rows))
    return Passing(rows[order], firsts[order], lasts[order], values[order])


def _at_least(logits: np.ndarray, least: float) -> Passing:
    rows, firsts, lasts = np.unravel_index(np.flatnonzero(logits >= least), logits.shape)
    return Passing(rows, firsts, lasts, logits[rows, firsts, lasts])
