"""What the rest of a window says of a trigger: the 未 before it, the 演练 that frames it, the 谣言 that follows."""

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np
from jax import Array
from jax.typing import DTypeLike

from eventx_jax.layers.blocks import IMPOSSIBLE, Dense, dropout
from eventx_jax.layers.matmul import matmul

HEADS = 8
DISTANCE_EDGES = np.array([1, 2, 3, 4, 6, 9, 14, 22, 40, 80])
STOP_EDGES = (0.5, 1.5)
# At first the heads look ever further, and every other one looks only back.
REACH = np.array([2, 3, 5, 8, 14, 30, 100, 200])


class Place(nn.Module):
    """Scores [B, HEADS, E, T] for where each token lies from each trigger, whose `first` tokens are [B, E]."""

    @nn.compact
    def __call__(self, stops: Array, first: Array) -> Array:
        steps = len(DISTANCE_EDGES) + len(STOP_EDGES) * stops.shape[-1]
        kernel = self.param("kernel", nn.initializers.zeros, (2 * steps, HEADS))
        by_side = kernel.astype(jnp.float32).reshape(2, steps, HEADS)  # after the trigger, then before it
        of_distance, of_stops = jnp.split(by_side, [len(DISTANCE_EDGES)], 1)
        return _by_distance(of_distance, first, stops.shape[1]) + _by_stops(of_stops, first, stops)


class Context(nn.Module):
    """Logits [B, E, labels]. Each head attends to telling words, by how far they lie and how many stops away."""

    labels: int
    width: int
    dropout: float
    dtype: DTypeLike

    @nn.compact
    def __call__(self, states: Array, segments: Array, stops: Array, triggers: Array, events: Array) -> Array:
        """`stops` [B, T, 2] marks the ends of clauses and of sentences. `events` [B, E, D] stand for the `triggers`."""
        rows, tokens = segments.shape
        row, first = jnp.arange(rows)[:, None], triggers[..., 0]
        scores = Place(name="place")(stops, first) + Dense(HEADS, self.dtype, name="salience")(states).mT[:, :, None]
        in_window = (segments[:, None] == segments[row, first][..., None])[:, None]
        weights = _softmax_or_nothing(jnp.where(in_window, scores, IMPOSSIBLE))
        values = Dense(self.width, self.dtype, name="values")(states).reshape(rows, tokens, HEADS, -1).swapaxes(1, 2)
        gathered = matmul(weights, values, self.dtype).swapaxes(1, 2).reshape(*first.shape, self.width)
        hidden = nn.gelu(Dense(self.width, self.dtype, name="hidden")(jnp.concatenate([2 * gathered, events], -1)))
        return Dense(self.labels, self.dtype, nn.initializers.zeros, None, name="output")(
            dropout(self, hidden, self.dropout)
        )


def _by_distance(weights: Array, first: Array, tokens: int) -> Array:
    """Slices of one table for all offsets, which spares every pair a product and a logarithm."""
    offsets = np.arange(-tokens, tokens)[:, None]
    steps = (np.abs(offsets) >= DISTANCE_EDGES).astype(np.float32)
    after, before = jnp.matmul(steps, weights, precision="highest")
    table = (jnp.where(offsets > 0, after, before) + _prior(offsets)).T

    def around(trigger: Array) -> Array:
        return jax.lax.dynamic_slice_in_dim(table, tokens - trigger, tokens, 1)

    return jax.vmap(jax.vmap(around, out_axes=1))(first)


def _by_stops(weights: Array, first: Array, stops: Array) -> Array:
    rows, events = first.shape
    passed = (jnp.cumsum(stops, 1) - stops).mT
    ahead = passed[:, :, None] - jnp.take_along_axis(passed, first[:, None], 2)[..., None]  # [B, 2, E, T]
    steps = jnp.concatenate([side * ahead > edge for side in (1, -1) for edge in STOP_EDGES], 1)
    count = steps.shape[1]
    for_each_row = jnp.broadcast_to(weights.reshape(count, HEADS).T, (rows, HEADS, count))
    return matmul(for_each_row, steps.reshape(rows, count, -1), jnp.float32).reshape(rows, HEADS, events, -1)


def _prior(offsets: np.ndarray) -> np.ndarray:
    """Each head's score, before training, for these offsets [N, 1]."""
    looks_only_back = np.arange(HEADS) % 2 == 0
    return (-2 * np.log1p(np.abs(offsets) / REACH) - 4 * ((offsets > 0) & looks_only_back)).astype(np.float32)


def _softmax_or_nothing(scores: Array) -> Array:
    """As if one more score were 0: a head may find nothing of note, so its weights need not add up to 1."""
    highest = jax.lax.stop_gradient(scores.max(-1, keepdims=True, initial=0))
    raised = jnp.exp(scores - highest)
    return raised / (raised.sum(-1, keepdims=True) + jnp.exp(-highest))
