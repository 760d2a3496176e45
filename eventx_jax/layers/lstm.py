"""An LSTM as a scan. The caller projects the inputs, for all tokens at once.

The backward pass is written out. Autodiff stores a dozen arrays a step and adds up the kernel's gradient inside the
loop; this stores three, and finds that gradient with one product afterwards.
"""

from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax
from jax.typing import DTypeLike

from eventx_jax.layers.matmul import matmul, outer_sum

Pair = tuple[Array, Array]


def _gate_scales(width: int) -> np.ndarray:
    """sigmoid(x) = tanh(x / 2) / 2 + 1 / 2, so one tanh serves the write, forget, candidate and output gates."""
    return np.repeat(np.array([0.5, 0.5, 1, 0.5], np.float32), width)


def _split_gates(squashed: Array) -> tuple[Array, Array, Array, Array]:
    write, forget, candidate, output = jnp.split(squashed, 4, -1)
    return 0.5 * write + 0.5, 0.5 * forget + 0.5, candidate, 0.5 * output + 0.5


def _forward(gates: Array, kernel: Array, keeps: Array, reverse: bool, dtype: DTypeLike) -> tuple[Array, tuple]:
    kernel = kernel.astype(dtype)

    def step(carry: Pair, inputs: Pair) -> tuple[Pair, tuple[Array, Array, Array]]:
        projected, keep = inputs
        state, previous_cell = carry[0] * keep, carry[1] * keep
        squashed = jnp.tanh((projected + matmul(state, kernel, dtype)) * _gate_scales(len(kernel)))
        write, forget, candidate, output = _split_gates(squashed)
        cell = forget * previous_cell + write * candidate
        state = output * jnp.tanh(cell)
        return (state, cell), (state, cell, squashed)

    zeros = jnp.zeros((gates.shape[1], len(kernel)))
    states, cells, squashed = lax.scan(step, (zeros, zeros), (gates, keeps), reverse=reverse)[1]
    return states, (states, cells, squashed, kernel, keeps)


def _backward(reverse: bool, dtype: DTypeLike, saved: tuple, gradients: Array) -> tuple[Array, Array, None]:
    states, cells, all_squashed, kernel, keeps = saved
    previous_states, previous_cells = (jnp.roll(each, -1 if reverse else 1, axis=0) * keeps for each in (states, cells))

    def step(carry: Pair, inputs: tuple[Array, ...]) -> tuple[Pair, Array]:
        gradient, cell_output, previous_cell, squashed, keep = inputs
        write, forget, candidate, output = _split_gates(squashed)
        to_state = carry[0] + gradient
        to_cell = carry[1] + to_state * output * (1 - cell_output**2)
        to_gates = jnp.concatenate(
            [to_cell * candidate, to_cell * previous_cell, to_cell * write, to_state * cell_output], -1
        )
        to_gates *= (1 - squashed**2) * _gate_scales(len(kernel)) ** 2
        return (matmul(to_gates, kernel, dtype, transpose=True) * keep, to_cell * forget * keep), to_gates

    zeros = jnp.zeros_like(states[0])
    inputs = gradients, jnp.tanh(cells), previous_cells, all_squashed, keeps
    to_gates = lax.scan(step, (zeros, zeros), inputs, reverse=not reverse)[1]
    to_kernel = outer_sum(previous_states.reshape(-1, len(kernel)), to_gates.reshape(-1, kernel.shape[1]), dtype)
    return to_gates, to_kernel, None


@partial(jax.custom_vjp, nondiff_argnums=(3, 4))
def _recur(gates: Array, kernel: Array, keeps: Array, reverse: bool, dtype: DTypeLike) -> Array:
    return _forward(gates, kernel, keeps, reverse, dtype)[0]


_recur.defvjp(_forward, _backward)


def lstm(gates: Array, kernel: Array, segments: Array, reverse: bool, dtype: DTypeLike) -> Array:
    """Time-major: projected inputs [T, B, 4D], `kernel` [D, 4D] and `segments` [T, B], to states [T, B, D]."""
    continues = (segments == jnp.roll(segments, -1 if reverse else 1, axis=0)).at[-1 if reverse else 0].set(False)
    return _recur(gates, kernel, continues[..., None].astype(jnp.float32), reverse, dtype)
