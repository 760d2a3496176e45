"""Where EventX keeps things, and writes that never leave half a result under the final name."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import platformdirs

from eventx_jax.errors import EventXError

FORMAT_VERSION = 2  # of model folders, runs and checkpoints
SCRATCH_PREFIX, OLD_SUFFIX = ".eventx-", ".old"
MOST_SYNCED = 16


def cache_folder() -> Path:
    return Path(os.environ.get("EVENTX_CACHE") or platformdirs.user_cache_path("eventx"))


@contextmanager
def locked(folder: Path, if_busy: str) -> Iterator[None]:
    """The system frees the lock when its process dies, however that happens."""
    from filelock import FileLock, Timeout  # slow to import

    try:
        lock = FileLock(folder / ".lock").acquire(blocking=False)
    except Timeout:
        raise EventXError(if_busy) from None
    with lock:
        yield


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a free path; the file or folder written there replaces `target` if the block succeeds."""
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with tempfile.TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=target.parent) as scratch:
            yield (draft := Path(scratch, target.name))
            put_in_place(draft, target)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise EventXError(f"{target}: could not be written, and is as it was ({error.strerror})") from None


def put_in_place(draft: Path, target: Path) -> None:
    # Synced first, or a power cut could leave an empty file under the final name. Many small files would take too long.
    for file in islice(draft.iterdir(), MOST_SYNCED) if draft.is_dir() else [draft]:
        if file.is_file():
            with file.open("r+b") as stream:
                os.fsync(stream.fileno())
    if target.exists():
        shutil.copymode(target, draft)
    if not (target.is_dir() and draft.is_dir()):
        draft.replace(target)
        return
    old = target.rename(draft.with_name(draft.name + OLD_SUFFIX))
    try:
        draft.rename(target)
    except BaseException:
        old.rename(target)
        raise


def recover(folder: Path) -> None:
    """Clear up after a killed process that was replacing things in `folder`. Call it under the folder's lock."""
    for scratch in folder.glob(f"{SCRATCH_PREFIX}*"):
        for old in scratch.glob(f"*{OLD_SUFFIX}"):
            if not (target := folder / old.name.removesuffix(OLD_SUFFIX)).exists():
                old.rename(target)
        shutil.rmtree(scratch, ignore_errors=True)
