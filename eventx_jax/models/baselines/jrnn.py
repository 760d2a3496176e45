"""JRNN (Nguyen et al. 2016): one bidirectional encoder, and decisions from left to right that remember earlier ones.

Training reads the memory off the gold, for all steps at once. Decoding writes it a step at a time.
"""

from collections.abc import Callable

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax

from eventx_jax.layers.blocks import Dense, dropout, same_window
from eventx_jax.layers.characters import Characters, Sizes
from eventx_jax.models.baselines.parts import TAGS, Chain, Encoding, Pairs, Tagger, at

LOCAL_TAPS = (-2, -1, 0, 1, 2)
DISTANCE_EDGES = np.array([1, 2, 3, 5, 8, 12, 18, 27, 40])


def trigger_logits(chain: Chain, memory: Array, segments: Array, tags: Array) -> Array:
    """[B, T, TAGS], given the earlier `tags` of each sentence: the last one, and whether any was a trigger's."""
    earlier = jnp.tril(same_window(segments), -1)
    seen = (earlier & (tags > 0)[:, None]).any(-1, keepdims=True)
    after = jnp.where(
        earlier.any(-1, keepdims=True), chain.transitions.step[jnp.roll(tags, 1, 1)], chain.transitions.start
    )
    return chain.emissions + after + seen * memory


def decode_triggers(chain: Chain, memory: Array, segments: Array) -> Array:
    """Logits [B, T, TAGS], each given the likeliest tags before it."""

    def step(
        carry: tuple[Array, Array, Array], inputs: tuple[Array, Array]
    ) -> tuple[tuple[Array, Array, Array], Array]:
        (tag, seen, previous), (emission, segment) = carry, inputs
        continues = (segment == previous)[:, None]
        seen &= continues
        logits = emission + jnp.where(continues, chain.transitions.step[tag], chain.transitions.start) + seen * memory
        tag = logits.argmax(-1)
        return (tag, seen | (tag > 0)[:, None], segment), logits

    zeros = jnp.zeros(len(segments), jnp.int32)
    start = zeros, zeros[:, None] > 0, zeros - 1
    return lax.scan(step, start, (chain.emissions.swapaxes(0, 1), segments.T))[1].swapaxes(0, 1)


def _earlier_pairs(pairs: Pairs) -> Array:
    """[B, P, P]: which pairs before each have its mention."""
    starts = pairs.spans[..., 1, 0]
    return jnp.tril((starts[:, :, None] == starts[:, None]) & pairs.used[:, None], -1)


def _recall(earlier: Array, roles: Array, count: int) -> Array:
    """[B, P', count + 1]: whether the mention is an argument already, then whether in each role."""
    played = jnp.matmul(earlier.astype(jnp.float32), jax.nn.one_hot(roles - 1, count), precision="highest") > 0
    return jnp.concatenate([played.any(-1, keepdims=True), played], -1).astype(jnp.float32)


def role_logits(
    score: Callable[[Array, Array], Array], inputs: Array, pairs: Pairs, count: int, gold: Array | None
) -> Array:
    """`score` maps each pair's `inputs` [B, P, D] and memory to logits. Without `gold`, it recalls its own choices."""
    earlier = _earlier_pairs(pairs)
    if gold is not None:
        return score(inputs, _recall(earlier, gold, count))

    def step(roles: Array, pair: Array) -> tuple[Array, Array]:
        logits = score(inputs[:, pair], _recall(earlier[:, pair, None], roles, count)[:, 0])
        return roles.at[:, pair].set(logits.argmax(-1)), logits

    return lax.scan(step, jnp.zeros(pairs.used.shape, jnp.int32), jnp.arange(inputs.shape[1]))[1].swapaxes(0, 1)


class Encoder(nn.Module):
    sizes: Sizes

    @nn.compact
    def __call__(self, ids: Array, segments: Array) -> Encoding:
        characters = Characters(self, self.sizes, ids, segments)
        states = jnp.concatenate([characters.bilstm(), nn.relu(characters.convolve(LOCAL_TAPS))], -1)
        memory = self.param("trigger_memory", nn.initializers.zeros, (TAGS,))
        triggers, mentions = (Tagger(self.sizes, name=name)(states) for name in ("triggers", "mentions"))
        return Encoding(triggers, mentions, dropout(self, states, self.sizes.dropout), memory)


class RoleClassifier(nn.Module):
    sizes: Sizes
    roles: int

    @nn.compact
    def __call__(self, states: Array, pairs: Pairs, gold: Array | None) -> Array:
        width, normal = self.sizes.hidden // 2, nn.initializers.normal(0.1)
        ends = jnp.split(Dense(4 * width, self.sizes.dtype, name="ends")(states), 4, -1)
        tokens = pairs.spans.reshape(*pairs.used.shape, 4)
        # The distance stands in for the paper's dependency paths.
        gap = jnp.maximum(tokens[..., 2] - tokens[..., 1], tokens[..., 0] - tokens[..., 3])
        band = 2 * (gap[..., None] > DISTANCE_EDGES).sum(-1) + (tokens[..., 2] > tokens[..., 0])
        distances = jnp.asarray(
            self.param("distances", nn.initializers.normal(0.5), (2 * len(DISTANCE_EDGES) + 2, width))
        )
        inputs = sum((at(part, tokens[..., end]) for end, part in enumerate(ends)), distances[band])
        memory = self.param("memory", normal, (self.roles + 1, width))
        output = self.param("output", normal, (width, self.roles + 1))
        bias = self.param("bias", nn.initializers.zeros, (self.roles + 1,))

        def score(inputs: Array, recalled: Array) -> Array:
            hidden = nn.relu(inputs + jnp.matmul(recalled, memory, precision="highest"))
            return jnp.matmul(hidden, output, precision="highest") + bias

        return role_logits(score, inputs, pairs, self.roles, gold)


class JRNN(nn.Module):
    sizes: Sizes
    roles: int

    def setup(self) -> None:
        self.encoder, self.classifier = Encoder(self.sizes), RoleClassifier(self.sizes, self.roles)

    def encode(self, ids: Array, segments: Array) -> Encoding:
        return self.encoder(ids, segments)

    def classify(self, states: Array, segments: Array, pairs: Pairs, gold: Array | None = None) -> Array:
        """Logits [B, P, roles + 1], where 0 is no role."""
        return self.classifier(states, pairs, gold)
