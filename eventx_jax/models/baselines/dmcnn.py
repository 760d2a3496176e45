"""DMCNN (Chen et al. 2015): a pipeline of two convolutional classifiers with dynamic multi-pooling.

The trigger classifier, the mention tagger and the role classifier share no weights.
"""

import flax.linen as nn
import jax.numpy as jnp
from jax import Array, lax

from eventx_jax.layers.blocks import Dense, dropout, same_window
from eventx_jax.layers.characters import Characters, Sizes
from eventx_jax.models.baselines.parts import Chain, Encoding, Pairs, Tagger, at

TAPS = (-1, 0, 1)
POSITION_SIZE = 16
FARTHEST = 40  # longer distances share one embedding


def dynamic_pool(features: Array, tables: Array, anchors: Array, edges: Array, learning: bool = True) -> Array:
    """The most that each filter gives in each part of a sentence, for each of C candidates: [B, C, parts, D].

    A filter gives `features` [B, T, D] for the words, plus a row of each of `tables` [K, 2 * FARTHEST + 1, D] for the
    distance to that one of the `anchors` [B, C, K, 2]. Part p runs from `edges[..., p]` up to `edges[..., p + 1]`, and
    gives 0 if it is empty. Only with `learning` has it a gradient.
    """

    def table_rows(tokens: Array, spans: Array) -> Array:
        return jnp.clip(tokens - jnp.clip(tokens, spans[..., 0], spans[..., 1]), -FARTHEST, FARTHEST) + FARTHEST

    # Finding the winners first, and differentiating only them, spares an array of [B, C, T, D].
    def visit(carry: tuple[Array, Array], inputs: tuple[Array, Array]) -> tuple[tuple[Array, Array], None]:
        (best, winners), (token, words) = carry, inputs
        rows = table_rows(token, anchors)
        values = sum((table[rows[..., k]] for k, table in enumerate(lax.stop_gradient(tables))), words[:, None])
        inside = (edges[..., :-1] <= token) & (token < edges[..., 1:])
        offered = jnp.where(inside[..., None], values[:, :, None], -jnp.inf)
        return (jnp.maximum(offered, best), jnp.where(offered > best, token, winners)), None

    rows, tokens, width = features.shape
    shape = (rows, anchors.shape[1], edges.shape[-1] - 1, width)
    inputs = jnp.arange(tokens), lax.stop_gradient(features).swapaxes(0, 1)
    start = jnp.full(shape, -jnp.inf), jnp.zeros(shape, jnp.int32)
    (pooled, winners), _ = lax.scan(visit, start, inputs)
    if learning:
        filters = jnp.arange(width)
        pooled = features[jnp.arange(rows)[:, None, None, None], winners, filters]
        for k, table in enumerate(tables):
            pooled += table[table_rows(winners, anchors[:, :, k, None, None]), filters]
    return jnp.where((edges[..., :-1] < edges[..., 1:])[..., None], pooled, 0)


class Words(nn.Module):
    """[B, T, 2D]: the filters' response to the words, then each token's lexical features."""

    sizes: Sizes

    @nn.compact
    def __call__(self, ids: Array, segments: Array) -> Array:
        characters = Characters(self, self.sizes, ids, segments)
        return jnp.concatenate([characters.convolve(TAPS), nn.relu(characters.convolve(TAPS, name="lexical"))], -1)


class Sentence(nn.Module):
    """[B, C, (K + 1) D]: the sentence, pooled before, between and after each candidate's `anchors` [B, C, K, 2]."""

    sizes: Sizes

    @nn.compact
    def __call__(self, features: Array, segments: Array, anchors: Array) -> Array:
        count = anchors.shape[2]
        positions = jnp.asarray(
            self.param("positions", nn.initializers.normal(1.0), (count, 2 * FARTHEST + 3, POSITION_SIZE))
        )
        # A convolution is linear, so its response to positions is found once for each distance.
        windows = jnp.concatenate([positions[:, :-2], positions[:, 1:-1], positions[:, 2:]], -1)
        tables = jnp.stack(
            [Dense(features.shape[-1], jnp.float32, name=f"filters{k}")(windows[k]) for k in range(count)]
        )
        own = at(same_window(segments), anchors[..., 0, 0])
        start = own.argmax(-1)[..., None]
        cuts = jnp.sort(anchors[..., 1], -1) + 1
        edges = jnp.concatenate([start, cuts, start + own.sum(-1, keepdims=True)], -1)
        pooled = dynamic_pool(features, tables / 4, anchors, edges, learning=self.has_rng("dropout"))
        return jnp.tanh(pooled).reshape(*anchors.shape[:2], -1)


class Mentions(nn.Module):
    sizes: Sizes

    @nn.compact
    def __call__(self, ids: Array, segments: Array) -> Chain:
        return Tagger(self.sizes, name="tagger")(Characters(self, self.sizes, ids, segments).bilstm())


class DMCNN(nn.Module):
    sizes: Sizes
    crf: bool
    roles: int

    def setup(self) -> None:
        self.trigger_words, self.trigger_sentence = Words(self.sizes), Sentence(self.sizes)
        self.triggers = Tagger(self.sizes, self.crf)
        self.mentions = Mentions(self.sizes)
        self.role_words, self.role_sentence = Words(self.sizes), Sentence(self.sizes)
        self.role_output = Dense(self.roles + 1, self.sizes.dtype)

    def encode(self, ids: Array, segments: Array) -> Encoding:
        features, lexical = jnp.split(self.trigger_words(ids, segments), 2, -1)
        each_token = jnp.broadcast_to(jnp.arange(ids.shape[1])[:, None, None], (*ids.shape, 1, 2))
        pooled = self.trigger_sentence(features, segments, each_token)
        triggers = self.triggers(jnp.concatenate([pooled, lexical], -1))
        return Encoding(triggers, self.mentions(ids, segments), self.role_words(ids, segments))

    def classify(self, states: Array, segments: Array, pairs: Pairs, gold: Array | None = None) -> Array:
        """Logits [B, P, roles + 1], where 0 is no role."""
        features, lexical = jnp.split(states, 2, -1)
        ends = at(lexical, pairs.spans).reshape(*pairs.used.shape, -1)
        joined = jnp.concatenate([self.role_sentence(features, segments, pairs.spans), ends], -1)
        return self.role_output(dropout(self, joined, self.sizes.dropout))
