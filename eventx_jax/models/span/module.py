"""The span network's heads: find spans, describe triggers, and score pairs.

E event slots and A argument slots are spans [B, S, 2] of first and last token; an unused slot is (0, 0).
"""

from collections.abc import Sequence
from typing import NamedTuple

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np
from jax import Array
from jax.typing import DTypeLike

from eventx_jax.layers.blocks import IMPOSSIBLE, Dense, drop_tokens, dropout, on_grid, rotate, same_window
from eventx_jax.layers.matmul import matmul
from eventx_jax.models.span.context import Context

KINDS = 2  # of span: trigger, argument
SPAN_MARKS = 3 * KINDS  # a token starts, ends or lies in a span of each kind
TRIMS = 16  # a boundary may lie up to 15 characters inside a token
COUNTERS = 16
STOP_COUNTERS = slice(COUNTERS - 2, COUNTERS)  # of the ends of clauses and of sentences
INSIDE_WEIGHT = 0.25  # a long span has many inside terms, which must not drown those of its ends
DISTANCE_EDGES = np.array([1, 2, 3, 5, 8, 12, 18, 27, 40, 64, 100])


class Encoded(NamedTuple):
    """What the other heads need of the tokens."""

    states: Array  # [B, T, D] the encoder's
    counters: Array  # [B, T, COUNTERS] in [0, 1], to be summed between two spans
    segments: Array  # [B, T]


class TokenScores(NamedTuple):
    spans: Array  # [B, KINDS, T first, T last] logits
    labels: Array  # [B, T, SPAN_MARKS + types + roles] logits
    trims: Array  # [B, T, 2, TRIMS] logits: characters to skip at a start, and to drop at an end


class SpanProjection(nn.Module):
    """[B, S, D] from each span's first, last and mean state."""

    features: int
    dtype: DTypeLike

    @nn.compact
    def __call__(self, states: Array, spans: Array) -> Array:
        kernel_init = nn.initializers.variance_scaling(3, "fan_in", "truncated_normal")
        kernel = self.param("kernel", kernel_init, (3 * states.shape[-1], self.features))
        bias = self.param("bias", nn.initializers.zeros, (self.features,))
        rows, tokens = jnp.arange(len(spans))[:, None], jnp.arange(states.shape[1])
        first, last = spans[..., 0], spans[..., 1]
        inside = (first[..., None] <= tokens) & (tokens <= last[..., None])
        mean = matmul(inside, states, self.dtype) / (last - first + 1)[..., None]
        pooled = jnp.concatenate([states[rows, first], states[rows, last], mean], -1)
        return matmul(pooled, kernel, self.dtype) + bias


class PairScorer(nn.Module):
    """Logits from two spans, their distance, and what lies between them.

    They are [B, S, S', labels] for every pair, or [P, labels] for `chosen` [3, P]: rows, left slots and right slots.
    """

    labels: int
    width: int
    dropout: float
    dtype: DTypeLike

    @nn.compact
    def __call__(
        self, left: Array, right: Array, left_spans: Array, right_spans: Array, counters: Array, chosen: Array | None
    ) -> Array:
        tokens = jnp.arange(counters.shape[1])
        counted = jnp.concatenate([counters, jnp.ones_like(counters[..., :1])], -1)

        def of_left(values: Array) -> Array:
            return values[:, :, None] if chosen is None else values[chosen[0], chosen[1]]

        def of_right(values: Array) -> Array:
            return values[:, None] if chosen is None else values[chosen[0], chosen[2]]

        def sum_before(positions: Array) -> Array:
            return jnp.matmul((tokens < positions[..., None]).astype(jnp.float32), counted, precision="highest")

        ahead = of_right(sum_before(right_spans[..., 0])) - of_left(sum_before(left_spans[..., 1] + 1))
        behind = of_left(sum_before(left_spans[..., 0])) - of_right(sum_before(right_spans[..., 1] + 1))
        between = jnp.maximum(jnp.maximum(ahead, behind), 0)
        features = jnp.concatenate(
            [jnp.exp(-between), jnp.exp(-between / 4), between[..., -1:] > DISTANCE_EDGES - 0.5], -1
        )
        follows = of_right(right_spans[..., :1]) > of_left(left_spans[..., :1])

        def dense(name: str, size: int, inputs: Array) -> Array:
            return Dense(size, self.dtype, name=name)(inputs)

        half = self.width // 2
        product = of_left(dense("left_factor", half, left)) * of_right(dense("right_factor", half, right))
        hidden = (
            of_left(dense("left", self.width, left))
            + of_right(dense("right", self.width, right))
            + dense("pair", self.width, jnp.concatenate([2 * features * follows, 2 * features * ~follows, product], -1))
        )
        output = Dense(self.labels, self.dtype, nn.initializers.zeros, nn.initializers.constant(-4), name="output")
        return output(dropout(self, nn.relu(hidden), self.dropout))


class SpanModule(nn.Module):
    """`encode` makes the only pass over the text. The other methods read its result."""

    encoder: nn.Module
    types: int
    attributes: int  # the values of all of them
    roles: int
    relations: int
    splits_events: bool
    head_size: int
    boundary_size: int
    context_size: int
    imitated_size: int
    dropout: float
    token_dropout: float
    mask_id: int
    dtype: DTypeLike

    def setup(self) -> None:
        zeros, constant = nn.initializers.zeros, nn.initializers.constant
        self.boundaries = Dense(2 * KINDS * self.boundary_size, self.dtype)
        self.token_labels = Dense(SPAN_MARKS + self.types + self.roles, self.dtype, zeros, constant(-2.5))
        self.span_terms = Dense(SPAN_MARKS, self.dtype, zeros)
        self.trims = Dense(2 * TRIMS, self.dtype, zeros)
        self.parts = SpanProjection(self.head_size, self.dtype)
        self.counters = Dense(COUNTERS - 3, self.dtype, bias_init=constant(-2))
        self.event_labels = Dense(max(self.types + self.attributes, 1), self.dtype, zeros, constant(-2))
        self.context = Context(self.types + self.attributes, self.context_size, self.dropout, self.dtype)
        self.imitation = Dense(self.imitated_size, self.dtype, zeros)
        self.type_embedding = nn.Embed(self.types + 1, self.head_size, embedding_init=nn.initializers.normal(0.3))
        self.role_scorer = PairScorer(max(self.roles, 1), self.head_size, self.dropout, self.dtype)
        self.relation_scorer = PairScorer(max(self.relations, 1), self.head_size, self.dropout, self.dtype)
        self.apart_scorer = PairScorer(1, self.head_size, self.dropout, self.dtype)

    def __call__(self, ids: Array, segments: Array, positions: Array, breaks: Array, is_text: Array) -> None:
        """Touch every weight, for `init`."""
        encoded, _ = self.encode(ids, segments, positions, breaks, is_text)
        spans = jnp.zeros((len(ids), 1, 2), jnp.int32)
        self.describe(encoded, spans)
        if self.imitated_size:
            self.imitate(encoded)
        self.link(encoded, spans, spans[..., 0], spans)

    def encode(
        self, ids: Array, segments: Array, positions: Array, breaks: Array, is_text: Array
    ) -> tuple[Encoded, TokenScores]:
        ids = drop_tokens(self, ids, is_text, self.token_dropout, self.mask_id)
        states = dropout(self, self.encoder(ids, segments, positions), self.dropout)
        rows, tokens = ids.shape
        labels = self.token_labels(states)

        # A span's logit: how well its ends fit together, plus a term for each end and for each token inside.
        ends = [rotate(each, positions) for each in jnp.split(self.boundaries(states), 2 * KINDS, -1)]
        fit = matmul(jnp.stack(ends[:KINDS], 1), jnp.stack(ends[KINDS:], 1), self.dtype, transpose=True)
        terms = self.span_terms(states).mT
        first, last, inside = jnp.split(terms + jax.nn.log_sigmoid(labels[..., :SPAN_MARKS]).mT, 3, 1)
        upper = np.triu(np.ones((tokens, tokens), bool))
        inside = on_grid(INSIDE_WEIGHT * inside)
        running = jnp.matmul(inside, upper.astype(np.float32), precision="highest")
        within = running[..., None, :] - (running - inside)[..., None]
        spans = fit / self.boundary_size**0.5 + first[..., None] + last[..., None, :] + within
        possible = same_window(segments) & upper & is_text[:, :, None] & is_text[:, None, :]

        # Learnt counters, beside three known to matter: triggers, clause ends and sentence ends.
        known = jnp.stack([jax.lax.stop_gradient(nn.sigmoid(labels[..., 0])), breaks > 0, breaks > 1], -1)
        encoded = Encoded(states, on_grid(jnp.concatenate([nn.sigmoid(self.counters(states)), known], -1)), segments)
        # Favouring no trim keeps the many tokens that never show one from being cut.
        trims = self.trims(states).reshape(rows, tokens, 2, TRIMS) + 8 * (np.arange(TRIMS) == 0)
        return encoded, TokenScores(jnp.where(possible[:, None], spans, IMPOSSIBLE), labels, trims)

    def _represent(self, encoded: Encoded, spans: Array) -> Array:
        return dropout(self, nn.gelu(self.parts(encoded.states, spans) / 3**0.5), self.dropout / 2)

    def imitate(self, encoded: Encoded) -> Array:
        """A guess [B, T, D] at a teacher's states, for distillation."""
        return self.imitation(encoded.states)

    def describe(self, encoded: Encoded, triggers: Array) -> Array:
        """Logits [B, E, types + attributes]."""
        events = self._represent(encoded, triggers)
        logits = self.event_labels(events)[..., : self.types + self.attributes]
        if not (self.context_size and logits.shape[-1]):
            return logits
        stops = encoded.counters[..., STOP_COUNTERS]
        return logits + self.context(encoded.states, encoded.segments, stops, triggers, events)

    def link(
        self,
        encoded: Encoded,
        triggers: Array,
        types: Array,
        arguments: Array,
        chosen: Sequence[Array | None] = (None, None, None),
    ) -> list[Array]:
        """Logits, as `PairScorer` gives them, of roles, of relations, and perhaps that two arguments share no event.

        `types` count from 1; 0 is none.
        """
        events = self._represent(encoded, triggers) + self.type_embedding(types)
        mentions = self._represent(encoded, arguments)
        logits = [
            self.role_scorer(events, mentions, triggers, arguments, encoded.counters, chosen[0]),
            self.relation_scorer(events, events, triggers, triggers, encoded.counters, chosen[1]),
        ]
        if self.splits_events:
            logits.append(self.apart_scorer(mentions, mentions, arguments, arguments, encoded.counters, chosen[2]))
        return logits
