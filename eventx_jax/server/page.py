"""What the server's own page sends, and what it is sent. Programs should use the routes that OpenAPI describes."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

import msgspec
from msgspec import Struct

from eventx_jax.document import Document
from eventx_jax.formats.given import given_reports
from eventx_jax.formats.jsonl import from_line, to_json
from eventx_jax.formats.notes import Notes, noting_unread
from eventx_jax.formats.reading import Reader
from eventx_jax.formats.source import FOR_EXTRACTION, FOR_INCIDENTS, Options, Source
from eventx_jax.render.incident_page import quoted_rows, shown_row
from eventx_jax.server.files import MOST_HELD, check_date, plain_name
from eventx_jax.server.requests import parse_json, unprocessable, within_limits
from eventx_jax.viewer.shell import shown

Wanted = Literal["events", "incidents"]


class File(Struct):
    name: str
    content: bytes  # as base64


class Form(Struct):
    """Several files come in one request, since their incidents are merged."""

    text: str = ""
    text_id: str = "text"  # in the reader's language
    date: str = ""
    files: list[File] = []


class Submission:
    """One request. A file that cannot be read is named in the notes, and does not stop the rest."""

    def __init__(self, wanted: Wanted) -> None:
        self._wanted = wanted
        self._notes = Notes(keep_going=True, quiet=True)

    def documents(self, body: bytearray) -> list[Document]:
        try:
            form = msgspec.convert(parse_json(body), Form)
        except (msgspec.ValidationError, UnicodeError) as error:
            raise unprocessable(str(error)) from None
        check_date(form.date)
        defaults = FOR_INCIDENTS if self._wanted == "incidents" else FOR_EXTRACTION
        documents = within_limits(self._read(form, replace(defaults, date=form.date or None, most_held=MOST_HELD)))
        if not any(each.text.strip() for each in documents):
            raise unprocessable("\n".join(self._notes.bad) or "there is no text in it")
        return documents

    def _read(self, form: Form, options: Options) -> Iterator[Document]:
        if form.text.strip():
            yield from given_reports([Document(id=form.text_id, text=form.text)], options, self._notes)
        sources = (self._source(each, options) for each in form.files)
        for place, document in Reader(options, self._notes).source_records(sources):
            yield msgspec.structs.replace(document, id=place) if document.id in (None, "") else document

    def _source(self, file: File, options: Options) -> Source:
        return Source(plain_name(file.name), lambda: io.BytesIO(file.content), options, self._notes, len(file.content))

    def reply(self, results: Sequence[bytes]) -> bytes:
        documents = noting_unread(map(from_line, results), self._notes)
        if self._wanted == "incidents":
            items = [shown_row(row) for row in quoted_rows(documents)]
        else:
            items = [shown(document.to_dict()) for document in documents]
        return to_json({"items": items, "notes": self._notes.lines()})
