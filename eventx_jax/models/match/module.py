"""Wang and Ren's model: triggers from convolutions and attention, arguments from a BiLSTM, and a binary match."""

from typing import NamedTuple

import flax.linen as nn
import jax.numpy as jnp
from jax import Array
from jax.typing import DTypeLike

from eventx_jax.layers.blocks import Dense, attend, dropout, rotate, same_window
from eventx_jax.layers.characters import CONVOLUTION_TAPS, Characters, Sizes, transitions
from eventx_jax.layers.crf import Transitions
from eventx_jax.layers.matmul import matmul


class MatchScores(NamedTuple):
    triggers: Array  # [B, T, K] emissions
    trigger_transitions: Transitions
    arguments: Array  # [B, T, K] emissions
    argument_transitions: Transitions
    links: Array  # [B, T trigger, T argument] logits


class MatchModule(nn.Module):
    vocabulary_size: int
    trigger_tags: int
    argument_tags: int
    embedding_size: int
    hidden_size: int
    attention_size: int
    match_size: int
    dilation: int
    rotary: bool
    trigger_crf: bool
    dropout: float
    token_dropout: float
    mask_id: int
    dtype: DTypeLike

    @nn.compact
    def __call__(self, ids: Array, segments: Array, positions: Array) -> MatchScores:
        sizes = Sizes(
            self.vocabulary_size,
            self.embedding_size,
            self.hidden_size,
            self.dropout,
            self.token_dropout,
            self.mask_id,
            self.dtype,
        )
        characters = Characters(self, sizes, ids, segments)

        def dense(name: str, features: int, inputs: Array) -> Array:
            return Dense(features, self.dtype, name=name)(inputs)

        def placed(states: Array) -> Array:
            return rotate(states, positions) if self.rotary else states

        convolved = [nn.relu(characters.convolve(taps, self.dilation)) for taps in CONVOLUTION_TAPS]
        # Only linear maps read the convolutions joined to their attended mean. Mapping first gives the same
        # result, and leaves attention a quarter of the width to carry.
        local = dropout(self, jnp.concatenate(convolved, -1), self.dropout)
        queries, keys = (placed(dense(name, self.attention_size, local)) for name in ("query", "key"))
        outputs = self.match_size + self.trigger_tags
        context = attend(queries, keys, dense("trigger_context", outputs, local), same_window(segments), self.dtype)
        trigger_match, triggers = jnp.split(dense("trigger_local", outputs, local) + context, [self.match_size], -1)

        states = dropout(self, characters.bilstm(), self.dropout)
        argument_match = dense("argument_match", self.match_size, states)

        def with_residual(name: str, projected: Array) -> Array:
            return placed(projected + characters.project(name, self.match_size)) * self.match_size**-0.25

        return MatchScores(
            triggers,
            transitions(self, "trigger_crf", self.trigger_tags, self.trigger_crf),
            dense("argument_tags", self.argument_tags, states),
            transitions(self, "argument_crf", self.argument_tags),
            matmul(
                with_residual("trigger_residual", trigger_match),
                with_residual("argument_residual", argument_match),
                self.dtype,
                transpose=True,
            ),
        )
