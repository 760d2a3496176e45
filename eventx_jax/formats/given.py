"""Reports that a program hands over in memory. They get what a file's records get."""

import io
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.records import to_document, unlabelled
from eventx_jax.formats.reports import as_reports
from eventx_jax.formats.source import Options, Record, Source

NAME = "documents"


def given_reports(items: Iterable[object], options: Options, notes: Notes) -> Iterator[Document]:
    """Texts, documents or records. One with no id gets its position, from 0."""
    source = Source(NAME, io.BytesIO, options, notes)
    return (record.document for record in as_reports(_records(items, source), source))


def _records(items: Iterable[object], source: Source) -> Iterator[Record]:
    for number, item in enumerate(items):
        with source.notes.reading(place := f"{NAME}[{number}]"):
            document = _document(item, place, source)
            yield Record(place, replace(document, id=number) if document.id in (None, "") else document)


def _document(item: object, place: str, source: Source) -> Document:
    if isinstance(item, Document):
        return item
    if isinstance(item, str):
        return Document(text=item)
    if isinstance(item, Mapping):
        return to_document(unlabelled({str(key): value for key, value in item.items()}), place, source)
    raise EventXError(f"expected a str, a dict or a Document, got {type(item).__name__}: {item!r:.60}")
