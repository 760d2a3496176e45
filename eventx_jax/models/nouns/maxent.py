"""Two-class MaxEnt, which is logistic regression, on a sparse matrix by L-BFGS."""

from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from jax import Array
from scipy.sparse import csr_array

TOLERANCE = 0.01  # of the gradient's norm


def _padded(values: np.ndarray, fill: int = 0) -> np.ndarray:
    """To one of a few lengths, so that folds share a compiled program."""
    step = 2 ** max(len(values).bit_length() - 2, 6)
    return np.pad(values, (0, -len(values) % step), constant_values=fill)


@jax.jit
def _minimize(
    rows: Array, columns: Array, values: Array, labels: Array, start: Array, penalty: float, iterations: int
) -> Array:
    """The bias is the last weight. Padding rows have label -1."""

    def loss(weights: Array) -> Array:
        logits = jax.ops.segment_sum(values * weights[columns], rows, len(labels), indices_are_sorted=True)
        losses = optax.sigmoid_binary_cross_entropy(logits + weights[-1], labels)
        return losses.sum(where=labels >= 0) + penalty / 2 * (weights[:-1] ** 2).sum()

    solver, value_and_grad = optax.lbfgs(), optax.value_and_grad_from_state(loss)

    def step(carry: tuple[Array, Any]) -> tuple[Array, Any]:
        weights, state = carry
        value, gradient = value_and_grad(weights, state=state)
        updates, state = solver.update(gradient, state, weights, value=value, grad=gradient, value_fn=loss)
        return weights + updates, state

    def unfinished(carry: tuple[Array, Any]) -> Array:
        count, gradient = (optax.tree.get(carry[1], name) for name in ("count", "grad"))
        return (count == 0) | ((count < iterations) & (jnp.linalg.norm(gradient) > TOLERANCE))

    return jax.lax.while_loop(unfinished, step, (start, solver.init(start)))[0]


def fit(matrix: csr_array, labels: np.ndarray, penalty: float, iterations: int) -> tuple[np.ndarray, float]:
    """The weights and bias that minimise the summed log loss, plus `penalty` times half the weights' squares."""
    entries = matrix.tocoo()
    rows, columns = _padded(entries.row, len(labels) - 1), _padded(entries.col)
    padded_labels = _padded(labels.astype(np.float32), -1)
    start = np.append(_padded(np.zeros(matrix.shape[1])), 0)
    # In float32, rounding hides the loss's last gains from the line search, and common features' weights stop short.
    with jax.enable_x64(True):
        found = _minimize(rows, columns, _padded(entries.data), padded_labels, start, penalty, iterations)
        weights = np.asarray(found, np.float32)
    return weights[: matrix.shape[1]], float(weights[-1])
