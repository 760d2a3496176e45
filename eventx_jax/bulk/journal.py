"""Results kept beside the output as they come, so that the same command picks up where a killed one stopped."""

import logging
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Self

from eventx_jax.document import UNREAD, Document
from eventx_jax.errors import EventXError
from eventx_jax.formats.jsonl import from_line, to_line
from eventx_jax.formats.notes import Notes, noting_unread
from eventx_jax.storage import locked, put_in_place

if TYPE_CHECKING:
    from eventx_jax.extractor import Extractor

log = logging.getLogger(__name__)


class Journal:
    def __init__(self, folder: Path, fingerprint: str, output: Path) -> None:
        self.output = output
        self._lines = folder / f"{fingerprint}.jsonl"
        for other in folder.glob("*.jsonl"):
            if other != self._lines:
                log.info("The inputs, the model or the options have changed, so the stopped job starts again")
                other.unlink()
        self._lines.touch()

    @classmethod
    @contextmanager
    def beside(cls, output: Path, fingerprint: str) -> Iterator[Self]:
        output = output.resolve()
        folder = output.with_name(f".{output.name}.partial")
        folder.mkdir(0o700, parents=True, exist_ok=True)
        with locked(folder, f"{output}: another job is writing it; wait, or pass another -o"):
            try:
                yield cls(folder, fingerprint, output)
            finally:
                if not any(file.stat().st_size for file in folder.glob("*.jsonl")):
                    shutil.rmtree(folder, ignore_errors=True)

    def remaining(self, extractor: "Extractor", documents: Iterable[Document], notes: Notes) -> Iterator[Document]:
        """Only whole groups count as done, so that the rest are batched, and rounded, as in an unbroken run."""
        groups, done, size = extractor.groups(documents), 0, 0
        with self._lines.open("r+b") as stream:
            for group in groups:
                lines = list(islice(stream, len(group)))
                # A power cut can leave a stretch of zeros.
                if sum(line.endswith(b"}\n") and b"\0" not in line for line in lines) < len(group):
                    groups = chain([group], groups)
                    break
                marked = (from_line(line) for line in lines if UNREAD.encode() in line)
                list(noting_unread(marked, notes))
                done, size = done + len(group), size + sum(map(len, lines))
            stream.truncate(size)
        if done:
            log.info("Resuming after %s documents", f"{done:,}")
        return chain.from_iterable(groups)

    def finish(self, results: Iterable[Document], write: Callable[[Iterable[Document]], None] | None) -> None:
        """`write` makes the output from all the results, earlier ones too. Without it, their lines are the output."""
        try:
            with self._lines.open("ab") as stream:
                stream.writelines(map(to_line, results))
            if write is None:
                put_in_place(self._lines, self.output)
                return
            with self._lines.open("rb") as stream:
                write(map(from_line, stream))
            self._lines.unlink()
        except OSError as error:
            raise EventXError(
                f"{self.output}: could not be written ({error.strerror}). The same command goes on from what is done"
            ) from None
