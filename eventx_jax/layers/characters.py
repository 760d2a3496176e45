"""Character embeddings, and the convolutions and BiLSTM over them that the first paper's four models share."""

import re
from typing import NamedTuple

import flax.linen as nn
import jax.numpy as jnp
from jax import Array
from jax.typing import DTypeLike

from eventx_jax.layers.blocks import Dense, drop_tokens, dropout, shift
from eventx_jax.layers.crf import Transitions
from eventx_jax.layers.lstm import lstm
from eventx_jax.layers.matmul import matmul

CONVOLUTION_TAPS = ((0, 1), (-1, 0, 1))  # widths 2 and 3
PROJECTION = re.compile(r"((.*/)?\w+_(?:tap-?\d|input|residual))/kernel")  # the names given to `project`


class Sizes(NamedTuple):
    vocabulary: int
    embedding: int
    hidden: int
    dropout: float
    token_dropout: float
    mask_id: int
    dtype: DTypeLike


class Characters:
    """Made inside a module's compact method. The weights belong to that module."""

    def __init__(self, module: nn.Module, sizes: Sizes, ids: Array, segments: Array) -> None:
        self.module, self.sizes, self.segments = module, sizes, segments
        table = jnp.asarray(module.param("embedding", nn.initializers.normal(0.1), (sizes.vocabulary, sizes.embedding)))
        self.ids = drop_tokens(module, ids, segments > 0, sizes.token_dropout, sizes.mask_id)
        self.embedded = dropout(module, table[self.ids], sizes.dropout)

    def project(self, name: str, features: int, taps: int = 1, biased: bool = True, time_major: bool = False) -> Array:
        if self.module.has_variable("params", f"{name}_table"):
            return self.module.get_variable("params", f"{name}_table")[self.ids.T if time_major else self.ids]
        kernel_init = nn.initializers.variance_scaling(1 / taps, "fan_in", "normal")
        layer = Dense(features, self.sizes.dtype, kernel_init, nn.initializers.zeros if biased else None, name=name)
        return layer(self.embedded.swapaxes(0, 1) if time_major else self.embedded)

    def convolve(self, taps: tuple[int, ...], dilation: int = 1, name: str = "convolution") -> Array:
        """[B, T, hidden], before any activation."""
        parts = (self.project(f"{name}{len(taps)}_tap{tap}", self.sizes.hidden, len(taps), tap == 0) for tap in taps)
        first, *rest = (shift(part, self.segments, tap * dilation) for part, tap in zip(parts, taps, strict=True))
        return sum(rest, first)

    def bilstm(self) -> Array:
        """[B, T, hidden]."""
        width, directions = self.sizes.hidden // 2, []
        for name, reverse in (("forward", False), ("backward", True)):
            kernel = self.module.param(f"{name}_kernel", nn.initializers.lecun_normal(), (width, 4 * width))
            gates = self.project(f"{name}_input", 4 * width, time_major=True)
            directions.append(lstm(gates, kernel, self.segments.T, reverse, self.sizes.dtype).swapaxes(0, 1))
        return jnp.concatenate(directions, -1)


def projected_vocabulary(weights: dict[str, Array]) -> dict[str, Array]:
    """Each projection of every character. Outside training, `project` looks these up instead of multiplying."""
    tables = {}
    for match in filter(None, map(PROJECTION.fullmatch, weights)):
        if (embedding := weights.get(f"{match[2] or ''}embedding")) is not None:
            kernel = weights[match[0]]
            tables[f"{match[1]}_table"] = matmul(embedding, kernel, kernel.dtype) + weights.get(f"{match[1]}/bias", 0)
    return tables


def transitions(module: nn.Module, name: str, tags: int, learnt: bool = True) -> Transitions:
    if not learnt:  # a CRF with no transitions is a softmax at each token
        return Transitions(jnp.zeros(tags), jnp.zeros((tags, tags)))
    zeros = nn.initializers.zeros
    return Transitions(module.param(f"{name}_start", zeros, (tags,)), module.param(f"{name}_step", zeros, (tags, tags)))
