"""B/I/O tags: 0 is outside, and label `n` begins with `2n + 1` and goes on with `2n + 2`."""

from typing import NamedTuple

import jax.numpy as jnp
import numpy as np

from eventx_jax.layers.blocks import IMPOSSIBLE
from eventx_jax.layers.crf import Transitions


class Tagged(NamedTuple):
    """Spans, in order of row and position."""

    rows: np.ndarray
    firsts: np.ndarray
    stops: np.ndarray
    labels: np.ndarray


def write_span(tags: np.ndarray, first: int, last: int, label: int) -> bool:
    """Tag a span of one row, unless another lies in its way. Return whether the row now has it."""
    wanted = np.full(last + 1 - first, 2 * label + 2)
    wanted[0] -= 1
    if not tags[first : last + 1].any():
        tags[first : last + 1] = wanted
    return np.array_equal(tags[first : last + 1], wanted)


def read_spans(tags: np.ndarray, segments: np.ndarray) -> Tagged:
    """The spans in `tags` [B, T]. An I that continues nothing begins a span."""
    labels = (tags - 1) // 2
    continues = np.zeros((len(tags), tags.shape[1] + 1), bool)
    continues[:, 1:-1] = (tags[:, 1:] % 2 == 0) & (np.diff(labels) == 0) & (np.diff(segments) == 0)
    rows, firsts = np.nonzero((tags > 0) & ~continues[:, :-1])
    _, lasts = np.nonzero((tags > 0) & ~continues[:, 1:])
    return Tagged(rows, firsts, lasts + 1, labels[rows, firsts])


def only_legal(transitions: Transitions) -> Transitions:
    """Allow an I only after the B or I of its own label."""
    tags = np.arange(len(transitions.start))
    inside = (tags > 0) & (tags % 2 == 0)
    illegal = inside & ((tags[:, None] - 1) // 2 != (tags - 1) // 2)
    return Transitions(
        jnp.where(inside, IMPOSSIBLE, transitions.start), jnp.where(illegal, IMPOSSIBLE, transitions.step)
    )
