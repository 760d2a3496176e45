"""Wang and Ren's model: triggers from convolutions and attention, arguments from a BiLSTM, and a binary match."""

from typing import NamedTuple

import flax.linen as nn
import jax.numpy as jnp
from jax import Array
from jax.typing import DTypeLike

from eventx_jax.models.crf import Transitions
from eventx_jax.models.layers import Dense, attend, drop_tokens, dropout, rotate, same_window, shift
from eventx_jax.models.lstm import lstm
from eventx_jax.models.matmul import matmul

CONVOLUTION_TAPS = ((0, 1), (-1, 0, 1))  # widths 2 and 3


class MatchScores(NamedTuple):
    triggers: Array  # [B, T, K] emissions
    trigger_transitions: Transitions
    arguments: Array  # [B, T, K] emissions
    argument_transitions: Transitions
    links: Array  # [B, T trigger, T argument] logits


class MatchModel(nn.Module):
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
        table = self.param("embedding", nn.initializers.normal(0.1), (self.vocabulary_size, self.embedding_size))
        ids = drop_tokens(self, ids, segments > 0, self.token_dropout, self.mask_id)
        embedded = dropout(self, table[ids], self.dropout)

        def project(name: str, features: int, taps: int = 1, biased: bool = True, time_major: bool = False) -> Array:
            kernel_init = nn.initializers.variance_scaling(1 / taps, "fan_in", "normal")
            layer = Dense(features, self.dtype, kernel_init, nn.initializers.zeros if biased else None, name=name)
            # Without dropout this depends on the token alone, so a large batch projects the vocabulary instead.
            if not self.has_rng("dropout") and ids.size > self.vocabulary_size:
                return layer(table)[ids.T if time_major else ids]
            return layer(embedded.swapaxes(0, 1) if time_major else embedded)

        def dense(name: str, features: int, inputs: Array) -> Array:
            return Dense(features, self.dtype, name=name)(inputs)

        def placed(states: Array) -> Array:
            return rotate(states, positions) if self.rotary else states

        def convolve(taps: tuple[int, ...]) -> Array:
            parts = (project(f"convolution{len(taps)}_tap{tap}", self.hidden_size, len(taps), tap == 0) for tap in taps)
            return nn.relu(
                sum(shift(part, segments, tap * self.dilation) for part, tap in zip(parts, taps, strict=True))
            )

        def recur(name: str, reverse: bool) -> Array:
            width = self.hidden_size // 2
            kernel = self.param(f"{name}_kernel", nn.initializers.lecun_normal(), (width, 4 * width))
            gates = project(f"{name}_input", 4 * width, time_major=True)
            return lstm(gates, kernel, segments.T, reverse, self.dtype).swapaxes(0, 1)

        # Only linear maps read the convolutions joined to their attended mean. Mapping first gives the same
        # result, and leaves attention a quarter of the width to carry.
        local = dropout(self, jnp.concatenate([convolve(taps) for taps in CONVOLUTION_TAPS], -1), self.dropout)
        queries, keys = (placed(dense(name, self.attention_size, local)) for name in ("query", "key"))
        outputs = self.match_size + self.trigger_tags
        context = attend(queries, keys, dense("trigger_context", outputs, local), same_window(segments), self.dtype)
        trigger_match, triggers = jnp.split(dense("trigger_local", outputs, local) + context, [self.match_size], -1)

        states = dropout(self, jnp.concatenate([recur("forward", False), recur("backward", True)], -1), self.dropout)
        argument_match = dense("argument_match", self.match_size, states)

        def with_residual(name: str, projected: Array) -> Array:
            return placed(projected + project(name, self.match_size)) * self.match_size**-0.25

        def transitions(name: str, tags: int, learnt: bool = True) -> Transitions:
            if not learnt:  # a CRF with no transitions is a softmax at each token
                return Transitions(jnp.zeros(tags), jnp.zeros((tags, tags)))
            zeros = nn.initializers.zeros
            return Transitions(
                self.param(f"{name}_start", zeros, (tags,)), self.param(f"{name}_step", zeros, (tags, tags))
            )

        return MatchScores(
            triggers,
            transitions("trigger_crf", self.trigger_tags, self.trigger_crf),
            dense("argument_tags", self.argument_tags, states),
            transitions("argument_crf", self.argument_tags),
            matmul(
                with_residual("trigger_residual", trigger_match),
                with_residual("argument_residual", argument_match),
                self.dtype,
                transpose=True,
            ),
        )
