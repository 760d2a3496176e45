"""How fast a model would run if it did nothing but its matrix products, at this machine's best rate."""

import math
import timeit
from collections.abc import Iterable
from typing import Any

import jax
import jax.numpy as jnp
from jax.extend.core import jaxprs_in_params

from eventx_jax.compiling import compiled
from eventx_jax.devices import matmul_dtype
from eventx_jax.document import Document
from eventx_jax.models.neural.finder import NetworkFinder
from eventx_jax.text.batches import to_batch


def machine_flops() -> float:
    size = 2048 if jax.default_backend() == "cpu" else 8192
    square = jnp.ones((size, size), matmul_dtype("auto"))
    product = compiled(lambda left, right: jnp.matmul(left, right, preferred_element_type=jnp.float32))
    return 2 * size**3 / min(timeit.repeat(lambda: product(square, square).block_until_ready(), number=1, repeat=20))


def product_flops(jaxpr: Any) -> int:
    total = 0
    for equation in jaxpr.eqns:
        if equation.primitive.name == "dot_general":
            (contracted, _), _ = equation.params["dimension_numbers"]
            left = equation.invars[0].aval.shape
            total += 2 * equation.outvars[0].aval.size * math.prod(left[axis] for axis in contracted)
        total += equation.params.get("length", 1) * sum(map(product_flops, jaxprs_in_params(equation.params)))
    return total


def least_seconds(finder: NetworkFinder, documents: Iterable[Document]) -> float:
    """For the forward pass as it is trained, with no padding."""
    network, width = finder.network, finder.network.windower.size
    batch = to_batch([], [], (1, width))
    forward = jax.make_jaxpr(network.loss, static_argnums=3)(
        finder.replicas[0], batch.inputs, network.targets(batch, []), "joint", jax.random.key(0)
    )
    tokens = sum(len(window) for each in documents for window in network.windower(each.text))
    return tokens * product_flops(forward.jaxpr) / width / machine_flops()
