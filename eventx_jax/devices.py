"""What suits the machine: matmul precision, the device mesh, compiler options, the allocator and the compile cache."""

import contextlib
import ctypes
import platform
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import AxisType, NamedSharding, PartitionSpec
from jax.typing import DTypeLike

from eventx_jax.settings import Precision
from eventx_jax.storage import cache_folder

# From glibc's malloc.h.
M_TRIM_THRESHOLD, M_MMAP_MAX, M_ARENA_MAX = -1, -4, -8
SOUND_ENTRIES = "sound.txt"  # in the compile cache: the name, size and time of each entry that was found whole


@cache
def matmul_dtype(precision: Precision) -> DTypeLike:
    """bfloat16 where the hardware multiplies it natively. Sums and activations are always float32."""
    if precision != "auto":
        return jnp.dtype(precision)
    device = jax.local_devices()[0]
    if device.platform == "cpu":
        flags = Path("/proc/cpuinfo")
        native = flags.exists() and "avx512_bf16" in flags.read_text()
    else:
        native = device.platform == "tpu" or str(getattr(device, "compute_capability", "")).split(".")[0] not in (
            "", "5", "6", "7",
        )  # fmt: skip
    return jnp.dtype("bfloat16" if native else "float32")


def shardings() -> tuple[NamedSharding, NamedSharding]:
    """(Split by batch row, replicated), over the devices of all hosts."""
    devices = jax.devices()
    # Explicit axes, the default, break embedding lookups on a sharded batch.
    mesh = jax.make_mesh((len(devices),), ("rows",), axis_types=(AxisType.Auto,), devices=devices)
    return NamedSharding(mesh, PartitionSpec("rows")), NamedSharding(mesh, PartitionSpec())


def spread(arrays: Any, sharding: jax.sharding.Sharding) -> Any:
    """Every host has the same `arrays`, and feeds its own devices their part."""
    if sharding.is_fully_addressable:
        return jax.device_put(arrays, sharding)

    def placed(array: Any) -> jax.Array:
        if isinstance(array, jax.Array) and not array.is_fully_addressable:
            return array
        return jax.make_array_from_callback(array.shape, sharding, np.asarray(array).__getitem__)

    return jax.tree.map(placed, arrays)


def compiled(function: Callable[..., Any], **options: Any) -> Any:
    """`jax.jit`, with full-width vectors on a CPU: XLA stops at 256 bits by default."""
    on_cpu = jax.default_backend() == "cpu"
    return jax.jit(function, compiler_options={"xla_cpu_prefer_vector_width": 512} if on_cpu else None, **options)


def use_compile_cache() -> None:
    """Keep compiled programs between processes, unless the user has set up JAX's cache already."""
    if jax.config.values["jax_compilation_cache_dir"] is not None:
        return
    folder = cache_folder() / "compiled"
    with contextlib.suppress(OSError):  # a read-only home only costs compile time
        folder.mkdir(parents=True, exist_ok=True)
        jax.config.update("jax_compilation_cache_dir", str(folder))
        jax.config.update("jax_persistent_cache_min_compile_time_secs", 0)
        _drop_damaged_entries(folder)


def _drop_damaged_entries(folder: Path) -> None:
    """JAX writes an entry in place and never again, so one cut short by a kill or a full disk would warn for ever.

    An entry is read only when it is new or has changed, which keeps a start quick however large the cache is.
    """
    try:
        # JAX picks the compression by what is installed, and has no public way to read an entry.
        from jax._src.compilation_cache import decompress_executable
    except ImportError:
        return
    record = folder / SOUND_ENTRIES
    known = set(record.read_bytes().splitlines()) if record.exists() else set()
    sound = set()
    for entry in folder.glob("*-cache"):
        try:
            status = entry.stat()
            line = f"{entry.name} {status.st_size} {status.st_mtime_ns}".encode()
            if line not in known:
                decompress_executable(entry.read_bytes())
            sound.add(line)
        except Exception:  # each compression library has errors of its own
            entry.unlink(missing_ok=True)
    if sound != known:
        record.write_bytes(b"\n".join(sound))


def reuse_memory() -> None:
    """Have glibc keep freed memory. Otherwise XLA maps its scratch space anew each step, and a third of the time
    goes on page faults. This affects the whole process, and works best before JAX starts its threads.
    """
    if platform.libc_ver()[0] == "glibc":
        for option, value in ((M_ARENA_MAX, 1), (M_MMAP_MAX, 0), (M_TRIM_THRESHOLD, -1)):
            ctypes.CDLL(None).mallopt(option, value)
