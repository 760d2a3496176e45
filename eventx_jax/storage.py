"""Where EventX keeps things, and writes that never leave half a result under the final name."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    return Path(os.environ.get("EVENTX_CACHE") or platformdirs.user_cache_path("eventx"))


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a free path; the file or folder written there replaces `target` if the block succeeds."""
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".eventx-", dir=target.parent) as scratch:
        draft = Path(scratch, "new")
        yield draft
        if target.exists():
            shutil.copymode(target, draft)
        if target.is_dir() and draft.is_dir():
            target.rename(Path(scratch, "old"))
        draft.replace(target)
