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
# At first the heads look ever further, and every other one looks only back.
REACH = np.array([2, 3, 5, 8, 14, 30, 100, 200])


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
        offsets = jnp.arange(tokens) - first[..., None]
        distance, is_after = jnp.abs(offsets)[..., None], (offsets > 0)[..., None]
        passed = jnp.cumsum(stops, 1) - stops
        between = jnp.abs(passed[:, None] - passed[row, first][:, :, None])
        steps = jnp.concatenate([distance >= DISTANCE_EDGES, between > 0.5, between > 1.5], -1)
        sided = jnp.concatenate([steps & is_after, steps & ~is_after], -1).astype(jnp.float32)
        scores = (
            Dense(HEADS, self.dtype, nn.initializers.zeros, None, name="place")(sided)
            + Dense(HEADS, self.dtype, name="salience")(states)[:, None]
            + jnp.asarray(_prior(tokens))[offsets + tokens]
        )
        in_window = (segments[:, None] == segments[row, first][..., None])[..., None]
        weights = _softmax_or_nothing(jnp.where(in_window, scores, IMPOSSIBLE).transpose(0, 3, 1, 2))
        values = Dense(self.width, self.dtype, name="values")(states).reshape(rows, tokens, HEADS, -1).swapaxes(1, 2)
        gathered = matmul(weights, values, self.dtype).swapaxes(1, 2).reshape(*first.shape, self.width)
        hidden = nn.gelu(Dense(self.width, self.dtype, name="hidden")(jnp.concatenate([2 * gathered, events], -1)))
        return Dense(self.labels, self.dtype, nn.initializers.zeros, None, name="output")(
            dropout(self, hidden, self.dropout)
        )


def _prior(tokens: int) -> np.ndarray:
    """Each head's score for the offsets from `-tokens` on. As a table, it spares a logarithm for every pair."""
    offsets = np.arange(-tokens, tokens)[:, None]
    looks_only_back = np.arange(HEADS) % 2 == 0
    return (-2 * np.log1p(np.abs(offsets) / REACH) - 4 * ((offsets > 0) & looks_only_back)).astype(np.float32)


def _softmax_or_nothing(scores: Array) -> Array:
    """As if one more score were 0: a head may find nothing of note, so its weights need not add up to 1."""
    highest = jax.lax.stop_gradient(scores.max(-1, keepdims=True, initial=0))
    raised = jnp.exp(scores - highest)
    return raised / (raised.sum(-1, keepdims=True) + jnp.exp(-highest))
