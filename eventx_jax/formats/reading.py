"""Read files and folders, whatever their format."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.formats import catalogue
from eventx_jax.formats.annotation.exports import Annotated, Exports
from eventx_jax.formats.folders import choose, walk
from eventx_jax.formats.jsonl import Value
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.records import objects
from eventx_jax.formats.reports import as_reports
from eventx_jax.formats.source import Options, Record, Source
from eventx_jax.formats.text import check_encoding


def read(
    path: str | Path,
    labelled: bool = True,
    *,
    form: str | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    title_column: str | None = None,
    date_column: str | None = None,
) -> Iterator[Document]:
    """The documents in a file, or in the files under a folder. The keywords overrule what each seems to have.

    Unless `labelled`, formats that hold no events are read too, and any events in JSON are ignored.
    """
    if labelled and (title_column or date_column):
        raise EventXError("title_column and date_column are for text to extract from; pass labelled=False")
    reader = Reader(Options(labelled, not labelled, form, encoding, text_column, title_column, date_column))
    yield from (record.document for record in reader.records(Path(path)))
    reader.notes.finish()


@dataclass
class Reader:
    options: Options = field(default_factory=Options)
    notes: Notes = field(default_factory=Notes)

    def __post_init__(self) -> None:
        if self.options.form and self.options.form not in catalogue.READABLE:
            raise EventXError(f"{self.options.form!r} is not a format; there are {', '.join(catalogue.READABLE)}")
        if self.options.encoding:
            check_encoding(self.options.encoding)

    def files(self, path: Path) -> list[Path]:
        if not path.exists():
            raise EventXError(f"{path}: no such file or folder")
        if not path.is_dir():
            return [path]
        suffixes = catalogue.wanted_suffixes(self.options)
        files = []
        for file in choose(walk(path, self.notes), path, suffixes, self.notes, self.has_labels_in_disguise):
            if file.is_file():
                files.append(file)
            else:
                self.notes.lose("broken links, pipes and devices", str(file))
        if not files:
            raise EventXError(self.notes.bad[0] if self.notes.bad else _holds_none(str(path), suffixes))
        return files

    def has_labels_in_disguise(self, file: Path) -> bool:
        return file.is_file() and catalogue.has_labels_in_disguise(Source.of_file(file, self.options, self.notes))

    def records(self, path: Path) -> Iterator[Record]:
        return self.file_records(self.files(path))

    def file_records(self, files: Iterable[Path]) -> Iterator[Record]:
        return self.source_records(Source.of_file(file, self.options, self.notes) for file in files)

    def source_records(self, sources: Iterable[Source]) -> Iterator[Record]:
        """Annotation tools' records come last: only all the files together show what their labels mean."""
        exports, any_labels = Exports(self.notes), False
        for source in sources:
            for record in self._read(source, exports):
                any_labels |= bool(record.document.events)
                yield record
        yield from exports.records(any_labels)

    def _read(self, source: Source, exports: Exports) -> Iterator[Record]:
        """A file that cannot be read counts as a bad record."""
        with self.notes.reading(source.name), source:
            form = catalogue.format_of(source)
            if form.unpack:
                with form.unpack(source) as members:
                    for member in self._chosen(members, source.name):
                        yield from self._read(member, exports)
            else:
                records = self._records(form, source, exports)
                yield from records if self.options.labelled else as_reports(records, source)

    def _chosen(self, members: Mapping[PurePosixPath, Source], archive: str) -> list[Source]:
        def is_wanted(path: PurePosixPath) -> bool:
            return catalogue.has_labels_in_disguise(members[path])

        suffixes = catalogue.wanted_suffixes(self.options)
        if not (chosen := choose(members, PurePosixPath(archive), suffixes, self.notes, is_wanted)):
            raise EventXError(_holds_none(archive, suffixes))
        return [members[path] for path in chosen]

    def _records(self, form: catalogue.Format, source: Source, exports: Exports) -> Iterator[Record]:
        assert form.read
        with self.notes.reading(source.name), source:  # so that records before a fault are not lost with it
            for item in form.read(source):
                if isinstance(item, Value):
                    yield from self._shaped(item, source, exports)
                else:
                    yield item

    def _shaped(self, found: Value, source: Source, exports: Exports) -> Iterator[Record]:
        for place, record in objects(found, source, catalogue.TEXTEE.fits):
            with self.notes.reading(place):
                for item in catalogue.shape_of(record, self.options).read(record, place, source):
                    if isinstance(item, Annotated):
                        exports.add(source.name, item)
                    else:
                        yield item


def _holds_none(name: str, suffixes: Iterable[str]) -> str:
    return f"{name}: holds no {', '.join(suffixes)} files"
