"""Keep extraction's programs in the cache folder, so that a later process neither traces nor compiles them.

JAX's own cache spares only the compiling, and tracing a network takes longer than importing JAX.
"""

import contextlib
import hashlib
import os
import pickle
import platform
import sys
import threading
import zlib
from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import flax
import jax
from jax.experimental.serialize_executable import deserialize_and_load, serialize

from eventx_jax.compiling import compiled
from eventx_jax.devices import cpu_features
from eventx_jax.errors import EventXError
from eventx_jax.storage import cache_folder, replacing

TRACED = ("layers/**/*.py", "models/**/*.py", "text/windows.py", "*.py")  # the source that a program can depend on

Value = TypeVar("Value")


class Program:
    """A jitted function of arrays. The `repr` of `depends_on` must cover all else that its result depends on."""

    def __init__(self, function: Callable[..., Any], depends_on: object) -> None:
        self.jitted, self._name = compiled(function), (function.__qualname__, repr(depends_on))
        self._loaded: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, threading.Lock] = defaultdict(threading.Lock)

    def __call__(self, *arguments: Any) -> Any:
        return self.loaded_for(*arguments)(*arguments)

    def loaded_for(self, *arguments: Any) -> Any:
        leaves, structure = jax.tree.flatten(arguments)
        device = next((each.device for each in leaves if isinstance(each, jax.Array)), jax.local_devices()[0])
        signature = device, structure, tuple((each.shape, each.dtype) for each in leaves)
        with self._locks[signature]:
            if signature not in self._loaded:
                self._loaded[signature] = self._load(arguments, signature, device)
            return self._loaded[signature]

    def _load(self, arguments: tuple, signature: tuple, device: Any) -> Any:
        name = self._name, signature, device.device_kind, device.client.platform_version
        with contextlib.suppress(Exception):  # missing or damaged
            executable, inputs, outputs = _read(name)
            return deserialize_and_load(executable, inputs, outputs, backend=device.client, execution_devices=[device])
        program = self.jitted.lower(*arguments).compile()
        if _is_keeping():
            with contextlib.suppress(ValueError, NotImplementedError):  # as JAX says that it cannot
                _write(name, serialize(program))
        return program


def remembered(work: Callable[[], Value], depends_on: object) -> Value:
    """A result that takes tracing to find."""
    name = work.__qualname__, depends_on
    with contextlib.suppress(Exception):
        return _read(name)
    result = work()
    if _is_keeping():
        _write(name, result)
    return result


def _is_keeping() -> bool:
    """Not beside JAX's own cache, which training and some users set up: a program from it serialises broken."""
    return jax.config.values["jax_compilation_cache_dir"] is None


def _read(name: object) -> Any:
    return pickle.loads(zlib.decompress(_path(name).read_bytes()))  # zlib checks a sum


def _write(name: object, value: object) -> None:
    # A read-only home or a full disk only costs time.
    with contextlib.suppress(OSError, EventXError), replacing(_path(name)) as draft:
        draft.write_bytes(zlib.compress(pickle.dumps(value), 1))


def _path(name: object) -> Path:
    options = {key: value for key, value in jax.config.values.items() if "cache" not in key and "log" not in key}
    flags = [os.environ.get(each) for each in ("XLA_FLAGS", "LIBTPU_INIT_ARGS", "PJRT_NPROC")]
    described = repr((name, sorted(options.items()), flags, _installation()))
    return cache_folder() / "compiled" / f"{hashlib.sha256(described.encode()).hexdigest()}.program"


@cache
def _installation() -> tuple[object, ...]:
    package = Path(__file__).parent
    files = sorted(file for pattern in TRACED for file in package.glob(pattern))
    source = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
    versions = sys.version, jax.__version__, jax.lib.__version__, flax.__version__
    return source, versions, platform.machine(), cpu_features(), os.cpu_count()
