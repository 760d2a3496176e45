"""What suits the machine: one policy for each kind of device, the mesh over all of them, and the allocator."""

import ctypes
import platform
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import Mesh, NamedSharding, PartitionSpec
from jax.typing import DTypeLike

from eventx_jax.settings import Precision

# From glibc's malloc.h.
M_TRIM_THRESHOLD, M_MMAP_MAX, M_ARENA_MAX = -1, -4, -8
ROWS = "rows"  # the mesh's one axis
AMPERE = 8  # the first compute capability with bfloat16


class Policy(NamedTuple):
    """The defaults are an accelerator's."""

    has_bfloat16: bool  # in hardware
    batch_scale: int = 16  # times the batch that fits a CPU's cache
    forces_layouts: bool = False  # of a product's operands; see layers/matmul.py
    uses_jax_attention: bool = True
    shares_host_memory: bool = False  # so results cost nothing to read, and queued steps cost the host's memory
    compiler_options: dict[str, Any] | None = None


def policy_for(device: Any) -> Policy:
    if device.platform == "cpu":
        return Policy(
            has_bfloat16="avx512_bf16" in cpu_features(),
            batch_scale=1,
            forces_layouts=True,
            uses_jax_attention=False,
            shares_host_memory=True,
            compiler_options={"xla_cpu_prefer_vector_width": 512},  # XLA stops at 256 bits by default
        )
    generation = str(getattr(device, "compute_capability", "")).partition(".")[0]  # AMD's are names, as gfx90a
    is_older = not generation or (generation.isdigit() and int(generation) < AMPERE)
    return Policy(has_bfloat16=device.platform == "tpu" or not is_older)


def policy() -> Policy:
    return policy_for(jax.local_devices()[0])


@cache
def cpu_features() -> str:
    """As Linux lists them; empty elsewhere."""
    listed = Path("/proc/cpuinfo")
    lines = listed.read_text().splitlines() if listed.exists() else []
    return next((line for line in lines if line.startswith(("flags", "Features"))), "")


def matmul_dtype(precision: Precision) -> DTypeLike:
    """Of the operands of products. Sums and activations are always float32."""
    if precision == "auto":
        precision = "bfloat16" if policy().has_bfloat16 else "float32"
    return jnp.dtype(precision)


def mesh_over(devices: Sequence[Any]) -> Mesh:
    # `jax.make_mesh` refuses devices of several slices, and each GPU host is one.
    return Mesh(np.array(devices), (ROWS,))


def shardings() -> tuple[NamedSharding, NamedSharding]:
    """(Split by batch row, replicated), over the devices of all hosts."""
    mesh = mesh_over(jax.devices())
    return NamedSharding(mesh, PartitionSpec(ROWS)), NamedSharding(mesh, PartitionSpec())


def shard_number() -> jax.Array | int:
    """Which device's rows are being traced, within a training step; otherwise 0."""
    return jax.lax.axis_index(ROWS) if ROWS in jax.sharding.get_abstract_mesh().manual_axes else 0


def spread(arrays: Any, sharding: jax.sharding.Sharding) -> Any:
    """Every host has the same `arrays`, and feeds its own devices their part."""
    if sharding.is_fully_addressable:
        return jax.device_put(arrays, sharding)

    def placed(array: Any) -> jax.Array:
        if isinstance(array, jax.Array) and not array.is_fully_addressable:
            return array
        return jax.make_array_from_callback(array.shape, sharding, np.asarray(array).__getitem__)

    return jax.tree.map(placed, arrays)


def on_each_device(arrays: Any) -> list[Any]:
    """A copy on each of this host's devices."""
    return [jax.device_put(arrays, device) for device in jax.local_devices()]


def reuse_memory() -> None:
    """Have glibc keep freed memory. Otherwise XLA maps its scratch space anew each step, and a third of the time
    goes on page faults. This affects the whole process, and works best before JAX starts its threads.
    """
    if platform.libc_ver()[0] == "glibc":
        for option, value in ((M_ARENA_MAX, 1), (M_MMAP_MAX, 0), (M_TRIM_THRESHOLD, -1)):
            ctypes.CDLL(None).mallopt(option, value)
