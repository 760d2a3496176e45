"""The BERT and RoBERTa encoder."""

import re

import flax.linen as nn
import jax
import jax.numpy as jnp
from jax import Array
from jax.typing import DTypeLike

from eventx_jax.layers.blocks import Dense, attend_by_heads, dropout, same_window
from eventx_jax.layers.encoders.shape import EncoderShape, Pace
from eventx_jax.text.tokens import PieceTokenizer


class BertShape(EncoderShape, frozen=True, tag="bert"):
    tokenizer_class = PieceTokenizer
    pace = Pace(encoder_rate=1e-4, tokens=400_000, fewest_epochs=3, most_epochs=20)
    batch_tokens = 1024

    vocabulary_size: int
    width: int
    layers: int
    heads: int
    inner_width: int
    positions: int
    token_types: int
    first_position: int  # RoBERTa counts from after its padding id
    epsilon: float

    def module(self, dropout: float, dtype: DTypeLike) -> nn.Module:
        return Bert(self, dropout, dtype)

    def most_tokens(self) -> int:
        return self.positions - self.first_position

    def depth(self, name: str) -> int:
        layer = re.match(r"layer(\d+)/", name)
        return self.layers - 1 - int(layer[1]) if layer else self.layers

    def is_frozen(self, name: str, frozen_share: float) -> bool:
        # The embeddings never train: on a few thousand events, moving the words seen only parts them from the rest.
        return self.depth(name) >= round(self.layers * (1 - frozen_share))


class BertLayer(nn.Module):
    shape: BertShape
    dropout: float
    dtype: DTypeLike

    @nn.compact
    def __call__(self, states: Array, mask: Array) -> Array:
        rows, tokens, width = states.shape

        def heads(name: str) -> Array:
            return Dense(width, self.dtype, name=name)(states).reshape(rows, tokens, self.shape.heads, -1)

        def add_and_normalize(name: str, update: Array) -> Array:
            update = dropout(self, Dense(width, self.dtype, name=f"{name}_output")(update), self.dropout)
            return nn.LayerNorm(self.shape.epsilon, name=f"{name}_norm")(states + update)

        context = attend_by_heads(heads("query"), heads("key"), heads("value"), mask, self.dtype)
        states = add_and_normalize("attention", context.reshape(states.shape))
        inner = Dense(self.shape.inner_width, self.dtype, name="inner")(states)
        return add_and_normalize("inner", gelu(inner))


def gelu(values: Array) -> Array:
    # Flax's exact form goes through erfc, which XLA computes several times more slowly.
    return 0.5 * values * (1 + jax.lax.erf(values * 0.5**0.5))


class Bert(nn.Module):
    shape: BertShape
    dropout: float
    dtype: DTypeLike

    @nn.compact
    def __call__(self, ids: Array, segments: Array, positions: Array) -> Array:
        """[B, T] to states [B, T, D]."""
        shape = self.shape

        def table(name: str, size: int) -> Array:
            return jnp.asarray(self.param(name, nn.initializers.normal(0.02), (size, shape.width)))

        states = (
            table("words", shape.vocabulary_size)[ids]
            + table("token_types", shape.token_types)[0]
            + table("positions", shape.positions)[positions + shape.first_position]
        )
        states = dropout(self, nn.LayerNorm(shape.epsilon, name="embedding_norm")(states), self.dropout)
        mask = same_window(segments)
        for number in range(shape.layers):
            states = BertLayer(shape, self.dropout, self.dtype, name=f"layer{number}")(states, mask)
        return states
