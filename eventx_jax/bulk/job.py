"""What to read, and with which model."""

import hashlib
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from eventx_jax.dates import with_date
from eventx_jax.document import Document
from eventx_jax.formats.files import Reader
from eventx_jax.formats.notes import Notes, Record

if TYPE_CHECKING:
    from eventx_jax.extractor import Extractor


@dataclass(frozen=True)
class Job:
    """With neither texts nor files, it reads standard input."""

    texts: list[str] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)
    form: str | None = None
    text_column: str | None = None
    date: str | None = None
    date_column: str | None = None
    model: Path | None = None
    min_score: float | None = None
    explain: bool = False

    def load(self) -> "Extractor":
        from eventx_jax.devices import reuse_memory

        reuse_memory()
        from eventx_jax.extractor import load

        return load(self.model, min_score=self.min_score, explain=self.explain)

    def documents(self, notes: Notes) -> Iterator[Document]:
        reader = Reader(labelled=False, plain=True, form=self.form, text_column=self.text_column, notes=notes)
        sources: list[Iterable[Record]] = [(Record("--text", Document(text=text)) for text in self.texts)]
        sources += map(reader.file_records, self.files)
        for records in sources if self.texts or self.files else [reader.stream_records(sys.stdin.buffer, "stdin")]:
            for place, document in records:
                with notes.reading(place):
                    yield with_date(document, self.date, self.date_column)

    def fingerprint(self) -> str | None:
        """It changes with the options, the inputs and the model. None if an input cannot be read a second time."""
        if not self.files or not all(file.is_file() for file in self.files):
            return None
        from importlib.metadata import version

        folders = (self.model, self.model / "model") if self.model else ()
        stats = (
            file.stat() for file in [*self.files, *sorted(each for folder in folders for each in folder.glob("*"))]
        )
        described = self, Path.cwd(), version("eventx-jax"), [(each.st_size, each.st_mtime_ns) for each in stats]
        return hashlib.sha256(ascii(described).encode()).hexdigest()
