"""A file as the body of a request, and the reply in any format. The options are those of `eventx extract`."""

import io
import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Annotated, Any, Literal

from fastapi import HTTPException, Query, Response

from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.formats.catalogue import READABLE, WRITABLE
from eventx_jax.formats.jsonl import from_line, to_json
from eventx_jax.formats.notes import Notes, noting_unread
from eventx_jax.formats.reading import Reader
from eventx_jax.formats.source import FOR_EXTRACTION, Source
from eventx_jax.server.requests import MAX_BYTES, unprocessable, within_limits
from eventx_jax.times.dates import parse_date

MOST_HELD = 4 * MAX_BYTES  # of what a file unpacks to
NOTES_HEADER, HEADER_BYTES = "EventX-Notes", 3000  # proxies refuse much longer headers

InputFormat: Any = Literal[tuple(READABLE)]
OutputFormat: Any = Literal[tuple(name for name, each in WRITABLE.items() if each.write)]


def plain_name(name: str) -> str:
    return PurePosixPath(name).name or "upload"


def check_date(date: str | None) -> None:
    if date and not parse_date(date):
        raise HTTPException(422, "date: not a date; write it year first, as 2024-01-02")


class Upload:
    """One request's options, and what there is to say about its file."""

    def __init__(
        self,
        name: Annotated[str, Query(description="The file's name, whose suffix helps to tell its format")] = "upload",
        form: Annotated[InputFormat, Query(alias="from")] = None,
        to: OutputFormat = None,
        encoding: str | None = None,
        text_column: str | None = None,
        title_column: str | None = None,
        date_column: str | None = None,
        date: str | None = None,
    ) -> None:
        self._name, self._to = plain_name(name), to
        self._notes = Notes(quiet=True)
        self._options = replace(
            FOR_EXTRACTION,
            form=form,
            encoding=encoding,
            text_column=text_column,
            title_column=title_column,
            date_column=date_column,
            date=date,
            most_held=MOST_HELD,
        )

    def documents(self, body: bytearray) -> list[Document]:
        check_date(self._options.date)
        source = Source(self._name, lambda: io.BytesIO(body), self._options, self._notes, len(body))
        try:
            if self._to and (needs := WRITABLE[self._to].needs):
                needs()
            records = Reader(self._options, self._notes).source_records([source])
            return within_limits(record.document for record in records)
        except EventXError as error:
            raise unprocessable(str(error)) from None

    def reply(self, results: Sequence[bytes]) -> Response:
        documents = list(noting_unread(map(from_line, results), self._notes))
        if not (self._to and (write := WRITABLE[self._to].write)):
            body = b'{"documents": [%b], "notes": %b}' % (b", ".join(results), to_json(self._notes.lines()))
            return Response(body, media_type="application/json")
        try:
            body = b"".join(write(documents, self._notes))
        except EventXError as error:
            raise unprocessable(str(error)) from None
        lines = self._notes.lines()
        while len(json.dumps(lines)) > HEADER_BYTES:
            lines = [*lines[:-2], "and more"]
        return Response(body, headers={NOTES_HEADER: json.dumps(lines)}, media_type=WRITABLE[self._to].media_type)
