"""Compile for the device in use, and keep the result for later processes."""

import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import jax

from eventx_jax.devices import policy
from eventx_jax.storage import cache_folder

SOUND_ENTRIES = "sound.txt"  # in the compile cache: the name, size and time of each entry that was found whole


def compiled(function: Callable[..., Any], **options: Any) -> Any:
    return jax.jit(function, compiler_options=policy().compiler_options, **options)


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
