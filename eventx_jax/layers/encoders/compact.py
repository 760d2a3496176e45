"""A small encoder, of characters or of word pieces: depthwise-convolution blocks around a BiLSTM."""

from typing import Any

import flax.linen as nn
import jax.numpy as jnp
from jax import Array
from jax.typing import DTypeLike

from eventx_jax.layers.blocks import Dense, Norm, dropout, dropped, normalize, shift
from eventx_jax.layers.encoders.shape import SMALL_MODEL_PACE, EncoderShape
from eventx_jax.layers.lstm import lstm
from eventx_jax.text.tokens import CharacterTokenizer, PieceTokenizer

TAPS = (-2, -1, 0, 1, 2)
BIGRAM_DROPOUT = 4  # times the rate of the rest, for whole bigrams


class BodyShape(EncoderShape, frozen=True):
    """All but the embeddings."""

    pace = SMALL_MODEL_PACE
    batch_tokens = 4096
    fewest_rows = 2  # one row takes other kernels, whose rounding can tip a score over its threshold
    stored_as = "float16"  # it is for handing round

    vocabulary_size: int
    width: int = 192
    inner_width: int = 384
    lstm_width: int = 128  # of each direction
    dilations_below: tuple[int, ...] = (1, 1, 2)  # one block each, below the LSTM and above it
    dilations_above: tuple[int, ...] = (1, 3)


class CompactShape(BodyShape, frozen=True, tag="compact"):
    tokenizer_class = CharacterTokenizer

    # Hashed pairs of characters stand in for words. They add much knowledge, and cost one lookup.
    bigrams: int = 32749
    bigram_width: int = 96

    def module(self, dropout: float, dtype: DTypeLike) -> nn.Module:
        return CompactCharacters(self, dropout, dtype)


class CompactPiecesShape(BodyShape, frozen=True, tag="compact_pieces"):
    tokenizer_class = PieceTokenizer

    piece_width: int = 128

    def module(self, dropout: float, dtype: DTypeLike) -> nn.Module:
        return CompactPieces(self, dropout, dtype)


class ConvolutionBlock(nn.Module):
    inner_width: int
    dilation: int
    dropout: float
    dtype: DTypeLike

    @nn.compact
    def __call__(self, states: Array, segments: Array) -> Array:
        width = states.shape[-1]
        filters = self.param("filters", nn.initializers.normal(len(TAPS) ** -0.5), (len(TAPS), width))
        # Padding comes first: fused with the norm that follows it, XLA would run `shift` ten times more slowly.
        reach, tokens = max(TAPS) * self.dilation, states.shape[1]
        normal = normalize(jnp.pad(states, ((0, 0), (reach, reach), (0, 0))))
        owners = jnp.pad(segments, ((0, 0), (reach, reach)))

        def neighbour(tap: int) -> Array:
            part = slice(start := reach + tap * self.dilation, start + tokens)
            return jnp.where((owners[:, part] == segments)[..., None], normal[:, part], 0)

        mixed = sum((filters[index] * neighbour(tap) for index, tap in enumerate(TAPS)), start=neighbour(0) / 2)
        inner = nn.relu(Dense(self.inner_width, self.dtype, name="inner")(mixed))
        update = Dense(width, self.dtype, nn.initializers.normal(0.5 * self.inner_width**-0.5), name="output")(inner)
        return states + dropout(self, update, self.dropout)


class Compact(nn.Module):
    shape: Any
    dropout: float
    dtype: DTypeLike

    def embed(self, ids: Array, segments: Array) -> Array:
        raise NotImplementedError

    @nn.compact
    def __call__(self, ids: Array, segments: Array, positions: Array) -> Array:
        """[B, T] to states [B, T, D]."""
        shape = self.shape
        states = dropout(self, self.embed(ids, segments), self.dropout)

        def convolve(name: str, dilations: tuple[int, ...], states: Array) -> Array:
            for number, dilation in enumerate(dilations):
                states = ConvolutionBlock(
                    shape.inner_width, dilation, self.dropout, self.dtype, name=f"{name}{number}"
                )(states, segments)
            return states

        def recur(name: str, inputs: Array, reverse: bool) -> Array:
            kernel = self.param(
                f"{name}_kernel", nn.initializers.lecun_normal(), (shape.lstm_width, 4 * shape.lstm_width)
            )
            gates = Dense(4 * shape.lstm_width, self.dtype, name=f"{name}_input")(inputs)
            return lstm(gates, kernel, segments.T, reverse, self.dtype)

        states = convolve("below", shape.dilations_below, states)
        time_major = normalize(states).swapaxes(0, 1)
        context = jnp.concatenate([recur("forward", time_major, False), recur("backward", time_major, True)], -1)
        update = Dense(shape.width, self.dtype, name="lstm_output")(2 * context).swapaxes(0, 1)
        states = convolve("above", shape.dilations_above, states + dropout(self, update, self.dropout))
        return Norm(name="output_norm")(states)


class CompactCharacters(Compact):
    def embed(self, ids: Array, segments: Array) -> Array:
        shape = self.shape
        characters = self.param("characters", nn.initializers.normal(0.5), (shape.vocabulary_size, shape.width))
        bigrams = self.param("bigrams", nn.initializers.normal(0.02), (shape.bigrams, shape.bigram_width))
        following = shift(ids[..., None], segments, 1)[..., 0]
        pairs = jnp.asarray(bigrams)[(ids * 7919 + following) % shape.bigrams]
        if self.dropout and self.has_rng("dropout"):  # or it would learn the training texts by heart from them
            rate = min(BIGRAM_DROPOUT * self.dropout, 0.5)
            pairs = jnp.where(dropped(self, ids.shape, rate)[..., None], 0, pairs / (1 - rate))
        return jnp.asarray(characters)[ids] + Dense(shape.width, self.dtype, name="bigram_output")(4 * pairs)


class CompactPieces(Compact):
    def embed(self, ids: Array, segments: Array) -> Array:
        pieces = self.param("pieces", nn.initializers.normal(0.5), (self.shape.vocabulary_size, self.shape.piece_width))
        return Dense(self.shape.width, self.dtype, name="piece_output")(jnp.asarray(pieces)[ids])
