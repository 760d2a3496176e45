"""What to read, and with which model."""

import hashlib
import sys
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.reading import Reader
from eventx_jax.formats.source import FOR_EXTRACTION, Options, Record, Source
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
    incidents: bool = False  # whether it finds those, and not events
    kinds: tuple[str, ...] = ()
    batch_tokens: int | None = None

    @property
    def reads_stdin(self) -> bool:
        return not (self.texts or self.files)

    def load(self) -> "Extractor":
        from eventx_jax.devices import reuse_memory

        reuse_memory()
        from eventx_jax import extractor

        if self.incidents:
            return extractor.load_incidents(
                self.model, min_score=self.min_score, kinds=self.kinds, batch_tokens=self.batch_tokens
            )
        return extractor.load(
            self.model,
            min_score=self.min_score,
            explain=self.explain,
            types=self.types,
            facts=self.facts,
            batch_tokens=self.batch_tokens,
        )

    def model_finds_incidents(self) -> bool:
        """False for a folder that holds no model: loading it says why."""
        from eventx_jax.models.folder import model_folders, read_metadata

        with suppress(EventXError):
            folders = model_folders(self.model) if self.model else []
            return any(read_metadata(each).settings.finds_incidents for each in folders)
        return False

    def check_loadable(self) -> None:
        """Raise what `load` would. A model that passes is not put on a device."""
        from eventx_jax.extractor import check_loadable

        if self.model and self.model_finds_incidents() != self.incidents:
            self.load()  # which refuses it, and says why
        check_loadable(self.model, self.incidents, self.kinds if self.incidents else self.types, self.facts)

    def documents(self, notes: Notes) -> Iterator[Document]:
        for place, document in self._records(notes):
            yield replace(document, id=place) if self.options.gives_ids and document.id in (None, "") else document

    def _records(self, notes: Notes) -> Iterator[Record]:
        for number, text in enumerate(self.texts, 1):
            yield Record(f"text {number}", with_default_date(Document(text=text), self.options.date))
        reader = Reader(self.options, notes)
        if self.reads_stdin:
            stdin = Source("stdin", lambda: nullcontext(sys.stdin.buffer), self.options, notes)
            yield from reader.source_records([stdin])
        else:
            yield from reader.file_records(self.files)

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
