"""Matrix products with low-precision operands and float32 sums, in the backward pass too.

XLA's CPU backend has a bfloat16 kernel at twice the speed of float32, but uses it only for row-major operands whose
left one is contracted along its last axis. Anything else is silently widened to float32, autodiff's products included.
"""

from functools import partial

import jax
import jax.numpy as jnp
from jax import Array, lax
from jax.typing import DTypeLike


def _row_major(operand: Array, dtype: DTypeLike) -> Array:
    # A flat array has one layout, and the barrier stops a transpose from being folded into the product.
    return lax.optimization_barrier(operand.astype(dtype).reshape(-1)).reshape(operand.shape)


@partial(jax.custom_vjp, nondiff_argnums=(2, 3))
def _product(left: Array, right: Array, dtype: DTypeLike, transpose: bool) -> Array:
    batch = tuple(range(left.ndim - 2))
    contracted = (left.ndim - 1,), (right.ndim - (1 if transpose else 2),)
    operands = _row_major(left, dtype), _row_major(right, dtype)
    return lax.dot_general(*operands, (contracted, (batch, batch)), preferred_element_type=jnp.float32)


def _forward(left: Array, right: Array, dtype: DTypeLike, transpose: bool) -> tuple[Array, tuple[Array, Array]]:
    operands = left.astype(dtype), right.astype(dtype)
    return _product(*operands, dtype, transpose), operands


def _backward(dtype: DTypeLike, transpose: bool, operands: tuple[Array, Array], gradient: Array) -> tuple[Array, Array]:
    (left, right), gradient = operands, gradient.astype(dtype)
    first, second = (gradient, left) if transpose else (left, gradient)
    return _product(gradient, right, dtype, not transpose), _product(first.mT, second, dtype, False)


_product.defvjp(_forward, _backward)


def matmul(left: Array, right: Array, dtype: DTypeLike, transpose: bool = False) -> Array:
    """`left @ right`, or with `transpose`, `left @ right.mT`. `right` is one matrix, or batched as `left` is."""
    if right.ndim > 2:
        return _product(left, right, dtype, transpose)
    return _product(left.reshape(-1, left.shape[-1]), right, dtype, transpose).reshape(*left.shape[:-1], -1)
