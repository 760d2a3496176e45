"""Building blocks that run faster under XLA's CPU backend than Flax's own."""

import math

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax
from jax.nn.initializers import Initializer
from jax.typing import DTypeLike

from eventx_jax.devices import policy, shard_number
from eventx_jax.layers.matmul import matmul

# Finite, so that a row with nothing to attend to gives no NaN.
IMPOSSIBLE = -1e9


class Dense(nn.Module):
    features: int
    dtype: DTypeLike
    kernel_init: Initializer = nn.initializers.lecun_normal()
    bias_init: Initializer | None = nn.initializers.zeros

    @nn.compact
    def __call__(self, inputs: Array) -> Array:
        kernel = self.param("kernel", self.kernel_init, (inputs.shape[-1], self.features))
        outputs = matmul(inputs, kernel, self.dtype)
        return outputs + self.param("bias", self.bias_init, (self.features,)) if self.bias_init else outputs


def normalize(states: Array) -> Array:
    """Layer normalisation. The means are products, since XLA's own sums round differently in each size of batch."""
    weights = jnp.full((states.shape[-1], 1), 1 / states.shape[-1])
    mean, square = (jnp.matmul(each, weights, precision="highest") for each in (states, states * states))
    return (states - mean) * lax.rsqrt(jnp.maximum(square - mean * mean, 0) + 1e-6)


class Norm(nn.Module):
    @nn.compact
    def __call__(self, states: Array) -> Array:
        scale = self.param("scale", nn.initializers.ones, states.shape[-1:])
        return normalize(states) * scale + self.param("bias", nn.initializers.zeros, states.shape[-1:])


def on_grid(values: Array) -> Array:
    """Rounded so that running sums are exact, and so the same wherever a window lies in its row."""
    return values + lax.stop_gradient(jnp.round(values * 4096) / 4096 - values)


def dropped(module: nn.Module, shape: tuple[int, ...], rate: float) -> Array:
    """A random mask. One hash of each cell's index costs a tenth of JAX's generator, and fuses with its user."""
    seed = jax.random.key_data(module.make_rng("dropout"))
    cells = math.prod(shape)
    # Cells are numbered through the whole batch, so the mask is the same however many devices share its rows.
    bits = lax.iota(jnp.uint32, cells).reshape(shape) + (seed[0] + jnp.uint32(cells) * jnp.uint32(shard_number()))
    # MurmurHash3's finaliser, keyed half way.
    bits = (bits ^ (bits >> 16)) * jnp.uint32(0x85EBCA6B)
    bits = (bits ^ (bits >> 13) ^ seed[1]) * jnp.uint32(0xC2B2AE35)
    return bits < jnp.uint32(rate * 2**32)


def dropout(module: nn.Module, inputs: Array, rate: float) -> Array:
    """Active when the module was given a "dropout" key, which only training does."""
    if not rate or not module.has_rng("dropout"):
        return inputs
    return jnp.where(dropped(module, inputs.shape, rate), 0, inputs * (1 / (1 - rate)))


def drop_tokens(module: nn.Module, ids: Array, is_text: Array, rate: float, mask_id: int) -> Array:
    if not rate or not module.has_rng("dropout"):
        return ids
    return jnp.where(is_text & dropped(module, ids.shape, rate), mask_id, ids)


def rotate(states: Array, positions: Array) -> Array:
    """Rotary positions: the dot product of two rotated vectors [B, T, D] depends on their distance."""
    half = states.shape[-1] // 2
    # Constant tables, since XLA would compute a fused sine again for every row.
    angles = np.arange(states.shape[-2])[:, None] * 10000.0 ** (-np.arange(half) / half)
    cos, sin = (jnp.asarray(table, jnp.float32)[positions] for table in (np.cos(angles), np.sin(angles)))
    first, second = states[..., :half], states[..., half:]
    return jnp.concatenate([first * cos - second * sin, first * sin + second * cos], -1)


def same_window(segments: Array) -> Array:
    """[B, T] to [B, T, T]."""
    return (segments[:, :, None] == segments[:, None, :]) & (segments[:, :, None] > 0)


def shift(states: Array, segments: Array, distance: int) -> Array:
    """The state `distance` tokens later [B, T, D], or zeros where that lies outside the window."""
    if distance == 0:
        return states

    def moved(values: Array) -> Array:
        padding = [(0, 0, 0), (-distance, distance, 0), *[(0, 0, 0)] * (values.ndim - 2)]
        return lax.pad(values, jnp.zeros((), values.dtype), padding)

    return jnp.where((moved(segments) == segments)[..., None], moved(states), 0)


def attend(queries: Array, keys: Array, values: Array, mask: Array, dtype: DTypeLike) -> Array:
    """Scaled dot-product attention over [..., T, D]."""
    scores = matmul(queries * queries.shape[-1] ** -0.5, keys, dtype, transpose=True)
    return matmul(nn.softmax(jnp.where(mask, scores, IMPOSSIBLE)), values, dtype)


def attend_by_heads(queries: Array, keys: Array, values: Array, mask: Array, dtype: DTypeLike) -> Array:
    """Over [B, T, heads, D], with one `mask` [B, T, T] for all heads."""
    if not policy().uses_jax_attention:
        queries, keys, values = (each.swapaxes(1, 2) for each in (queries, keys, values))
        return attend(queries, keys, values, mask[:, None], dtype).swapaxes(1, 2)
    with jax.default_matmul_precision("highest" if dtype == jnp.float32 else None):
        queries, keys, values = (each.astype(dtype) for each in (queries, keys, values))
        return jax.nn.dot_product_attention(queries, keys, values, mask=mask[:, None]).astype(jnp.float32)


@jax.custom_jvp
def _softplus(logits: Array) -> Array:
    return jnp.maximum(logits, 0) + jnp.log(1 + jnp.exp(-jnp.abs(logits)))


_softplus.defjvps(lambda tangent, _, logits: tangent * nn.sigmoid(logits))


def binary_cross_entropy(logits: Array, chances: Array | np.ndarray) -> Array:
    """As Optax's, with a third of the logarithms and exponentials. It runs on every pair of tokens."""
    return _softplus(logits) - logits * chances
