"""A linear-chain CRF as pure functions of `emissions` [B, T, K], `Transitions` and `segments` [B, T].

Each window in a row is a chain of its own, and a row's result is the sum over its windows.
"""

from typing import NamedTuple

import jax
import jax.numpy as jnp
from jax import Array, lax


class Transitions(NamedTuple):
    start: Array  # [K]
    step: Array  # [K from, K to]


def _opens(segments: Array) -> Array:
    return segments != jnp.pad(segments[:, :-1], ((0, 0), (1, 0)), constant_values=-1)


def _time_major(emissions: Array, segments: Array) -> tuple[Array, Array, Array]:
    # Rows last: there are more of them than tags, so they fill the vector lanes.
    return emissions.transpose(1, 2, 0), _opens(segments).T, segments.T > 0


def path_score(emissions: Array, transitions: Transitions, segments: Array, tags: Array) -> Array:
    """The score [B] of `tags` [B, T]."""
    chosen = jax.nn.one_hot(tags, emissions.shape[-1])
    after_previous = jnp.matmul(jnp.roll(chosen, 1, axis=1), transitions.step, precision="highest")
    arrival = jnp.where(_opens(segments)[..., None], transitions.start, after_previous)
    return jnp.where(segments > 0, ((emissions + arrival) * chosen).sum(-1), 0).sum(-1)


def log_partition(emissions: Array, transitions: Transitions, segments: Array) -> Array:
    """The forward algorithm: the log of the summed exponentiated scores of all paths, [B]."""

    def step(belief: Array, inputs: tuple[Array, Array, Array]) -> tuple[Array, Array]:
        emission, opens, real = inputs
        arrival = _logsumexp(belief[:, None] + transitions.step[..., None])
        scores = jnp.where(opens, transitions.start[:, None], arrival) + emission
        # Normalising each step keeps long chains precise, and lets a new window start afresh.
        total = _logsumexp(scores)
        return scores - total, jnp.where(real, total, 0)

    inputs = _time_major(emissions, segments)
    return lax.scan(step, jnp.zeros_like(inputs[0][0]), inputs)[1].sum(0)


def _logsumexp(scores: Array) -> Array:
    peak = lax.stop_gradient(scores.max(0))
    return jnp.log(jnp.exp(scores - peak).sum(0)) + peak


def negative_log_likelihood(emissions: Array, transitions: Transitions, segments: Array, tags: Array) -> Array:
    return log_partition(emissions, transitions, segments) - path_score(emissions, transitions, segments, tags)


def marginals(emissions: Array, transitions: Transitions, segments: Array) -> Array:
    """The probability [B, T, K] of each tag at each token; zeros on padding."""
    return jax.grad(lambda scores: log_partition(scores, transitions, segments).sum())(emissions)


def viterbi(emissions: Array, transitions: Transitions, segments: Array) -> Array:
    """The best tags [B, T]; 0 on padding."""

    def forward(best: Array, inputs: tuple[Array, Array, Array]) -> tuple[Array, Array]:
        emission, opens, _ = inputs
        arrival = (best[:, None] + transitions.step[..., None]).max(0)
        scores = jnp.where(opens, transitions.start[:, None], arrival) + emission
        best = scores - scores.max(0)
        return best, best

    def backward(onward: Array, inputs: tuple[Array, Array]) -> tuple[Array, Array]:
        best, opens = inputs
        tags = (best + onward).argmax(0)
        return jnp.where(opens, 0, transitions.step[:, tags]), tags

    inputs = _time_major(emissions, segments)
    zeros = jnp.zeros_like(inputs[0][0])
    _, best = lax.scan(forward, zeros, inputs)
    _, tags = lax.scan(backward, zeros, (best, inputs[1]), reverse=True)
    return jnp.where(segments > 0, tags.T, 0)
