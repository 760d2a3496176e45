"""Training on several hosts through `jax.distributed`. With one, all of this does nothing."""

import hashlib
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import jax
import numpy as np
from jax.experimental import multihost_utils

from eventx_jax.errors import EventXError

Result = TypeVar("Result")


def join(coordinator: str | None, processes: int | None, process_id: int | None) -> None:
    """With no arguments, JAX finds the others itself, as it can under Slurm, Open MPI, Kubernetes or on a TPU pod."""
    options: dict[str, Any] = {}
    if (coordinator, processes, process_id) != (None, None, None):
        if coordinator is None or processes is None or process_id not in range(processes):
            raise EventXError("give all of --coordinator HOST:PORT, --processes N and --process-id, from 0 to N - 1")
        # Left to itself, JAX asks the clouds' metadata services about the cluster, and listens on every interface.
        options = {"cluster_detection_method": "deactivate", "coordinator_bind_address": coordinator}
    try:
        jax.distributed.initialize(coordinator, processes, process_id, **options)
    except (RuntimeError, ValueError) as error:
        raise EventXError(f"could not join the other processes ({error}); check --coordinator") from None


def is_leader() -> bool:
    """The one process that writes to the run's folder, checkpoints apart."""
    return jax.process_index() == 0


def on_any(flag: bool) -> bool:
    return flag if jax.process_count() == 1 else bool(multihost_utils.process_allgather(np.array(flag)).any())


def on_leader(work: Callable[[], Result]) -> Result | None:
    """If it fails there, the others stop too, instead of waiting for it."""
    try:
        result = work() if is_leader() else None
    except (EventXError, OSError):
        on_any(True)
        raise
    if on_any(False):
        raise EventXError("process 0 stopped with an error, which it has printed")
    return result


def check_same(value: object) -> None:
    if jax.process_count() > 1:
        fingerprint = hashlib.sha256(repr(value).encode()).digest()
        every = multihost_utils.process_allgather(np.frombuffer(fingerprint, np.uint8))
        if (every != every[0]).any():
            raise EventXError("the processes have different settings or data; give each the same command and files")


@contextmanager
def noting_sigterm() -> Iterator[Callable[[], bool]]:
    """Yield a test of whether any process has had the signal. All must ask at the same points."""
    received = threading.Event()
    on_main = threading.current_thread() is threading.main_thread()
    previous = signal.signal(signal.SIGTERM, lambda *_: received.set()) if on_main else None
    try:
        yield lambda: on_any(received.is_set())
    finally:
        if on_main:
            signal.signal(signal.SIGTERM, previous or signal.SIG_DFL)
