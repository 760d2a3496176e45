"""What to read, and with which model."""

import hashlib
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from eventx_jax.document import Document
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.reading import Reader
from eventx_jax.formats.source import FOR_EXTRACTION, Options, Source
from eventx_jax.times.dates import with_default_date

if TYPE_CHECKING:
    from eventx_jax.extractor import Extractor


@dataclass(frozen=True)
class Job:
    """With neither texts nor files, it reads standard input."""

    texts: list[str] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)
    options: Options = FOR_EXTRACTION
    model: Path | None = None
    min_score: float | None = None
    explain: bool = False
    types: tuple[str, ...] = ()
    facts: bool = False

    @property
    def reads_stdin(self) -> bool:
        return not (self.texts or self.files)

    def load(self) -> "Extractor":
        from eventx_jax.devices import reuse_memory

        reuse_memory()
        from eventx_jax.extractor import load

        return load(self.model, min_score=self.min_score, explain=self.explain, types=self.types, facts=self.facts)

    def documents(self, notes: Notes) -> Iterator[Document]:
        for text in self.texts:
            yield with_default_date(Document(text=text), self.options.date)
        reader = Reader(self.options, notes)
        if self.reads_stdin:
            stdin = Source("stdin", lambda: nullcontext(sys.stdin.buffer), self.options, notes)
            records = reader.source_records([stdin])
        else:
            records = reader.file_records(self.files)
        yield from (record.document for record in records)

    def model_files(self) -> list[Path]:
        """With those of a run's folder, or of each model in a folder of them."""
        patterns = ("*", "*/model.json", "*/model/model.json", "model/*")
        return sorted(file for pattern in patterns for file in self.model.glob(pattern)) if self.model else []

    def fingerprint(self) -> str | None:
        """It changes with the options, the inputs and the model. None if an input cannot be read a second time."""
        if not self.files or not all(file.is_file() for file in self.files):
            return None
        from importlib.metadata import version

        stats = (file.stat() for file in [*self.files, *self.model_files()])
        described = self, Path.cwd(), version("eventx-jax"), [(each.st_size, each.st_mtime_ns) for each in stats]
        return hashlib.sha256(ascii(described).encode()).hexdigest()
