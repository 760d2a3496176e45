"""Matrix products with low-precision operands and float32 sums, in the backward pass too.

XLA's CPU backend has a bfloat16 kernel at twice the speed of float32, but uses it only for row-major operands whose
left one is contracted along its last axis. Anything else is silently widened to float32, autodiff's products included.
"""

from functools import partial

import jax
import jax.numpy as jnp
from jax import Array, lax
from jax.typing import DTypeLike

from eventx_jax.devices import policy


def _row_major(operand: Array) -> Array:
    if not policy().forces_layouts:
        return operand
    # A flat array has one layout, and the barrier stops a transpose from being folded into the product.
    return lax.optimization_barrier(operand.reshape(-1)).reshape(operand.shape)


def _narrow(operand: Array, dtype: DTypeLike) -> Array:
    # Batched operands come from swapped axes. A plain matrix is row-major already, and the barrier would copy it.
    return _row_major(operand.astype(dtype)) if operand.ndim > 2 else operand.astype(dtype)


def _dot(left: Array, right: Array, transpose: bool) -> Array:
    batch = tuple(range(left.ndim - 2))
    contracted = (left.ndim - 1,), (right.ndim - (1 if transpose else 2),)
    # Unless told, a GPU rounds float32 operands to TF32, and a TPU to bfloat16.
    precision = "highest" if left.dtype == jnp.float32 else None
    return lax.dot_general(left, right, (contracted, (batch, batch)), precision, jnp.float32)


def outer_sum(left: Array, right: Array, dtype: DTypeLike) -> Array:
    """`left.mT @ right`, as a kernel's gradient is."""
    *_, rows, inputs, outputs = *left.shape, right.shape[-1]
    # Transposing is slow, so move whichever is smaller: `left`, or `right` and the result.
    if policy().forces_layouts and (rows + 4 * inputs) * outputs < rows * inputs:
        return lax.optimization_barrier(outer_sum(right, left, dtype)).mT
    return _dot(_row_major(left.astype(dtype).mT), right.astype(dtype), transpose=False)


def _forward(left: Array, right: Array, dtype: DTypeLike, transpose: bool) -> tuple[Array, tuple[Array, Array]]:
    operands = _narrow(left, dtype), _narrow(right, dtype)
    return _dot(*operands, transpose), operands


def _backward(dtype: DTypeLike, transpose: bool, operands: tuple[Array, Array], gradient: Array) -> tuple[Array, Array]:
    (left, right), gradient = operands, _narrow(gradient, dtype)
    first, second = (gradient, left) if transpose else (left, gradient)
    return _dot(gradient, right, not transpose), outer_sum(first, second, dtype)


@partial(jax.custom_vjp, nondiff_argnums=(2, 3))
def _product(left: Array, right: Array, dtype: DTypeLike, transpose: bool) -> Array:
    return _forward(left, right, dtype, transpose)[0]


_product.defvjp(_forward, _backward)


def matmul(left: Array, right: Array, dtype: DTypeLike, transpose: bool = False) -> Array:
    """`left @ right`, or with `transpose`, `left @ right.mT`. `right` is one matrix, or batched as `left` is."""
    if right.ndim > 2:
        return _product(left, right, dtype, transpose)
    return _product(left.reshape(-1, left.shape[-1]), right, dtype, transpose).reshape(*left.shape[:-1], -1)
