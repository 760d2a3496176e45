"""A workbook with a row for each event or incident. Numbers and dates are true ones, and nothing is a formula."""

import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime
from functools import partial
from typing import TYPE_CHECKING, Any

from eventx_jax import keys
from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.source import BLOCK_BYTES
from eventx_jax.formats.tables.event_rows import event_rows
from eventx_jax.formats.tables.incident_rows import incident_rows, source_rows
from eventx_jax.times.dates import parse_date

if TYPE_CHECKING:
    from eventx_jax.merging.rows import Row

SHEET_ROWS, SHEET_COLUMNS = 1 << 20, 1 << 14  # Excel's limits
EXACT_DIGITS = 15  # Excel rounds a longer number
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d)?)?")
# A date and no more. As a true date, a range would lose its end, and a time its zone.
PLAIN_DATE = re.compile(r"[\d./-]{6,10}( \d\d?:\d\d(:\d\d)?)?|\d{4}年\d\d?月\d\d?日( ?\d\d?:\d\d(:\d\d)?)?")
WIDTHS = {"context": 60, "event": 7, "score": 7, "start": 7, "end": 7, "time_from": 20, "time_to": 20}
WIDTHS |= {"sentence": 80, "place": 30, "cause": 30}


def write_xlsx(documents: Iterable[Document], notes: Notes) -> Iterator[bytes]:
    return _workbook({"events": event_rows(documents, notes)})


def write_incidents(rows: Sequence["Row"], notes: Notes) -> Iterator[bytes]:
    return _workbook({"incidents": incident_rows(rows, notes, with_sources=False), "sources": source_rows(rows, notes)})


def _workbook(tables: Mapping[str, Iterator[list[Any]]]) -> Iterator[bytes]:
    """Each table, by its sheet's title, is a header and then rows."""
    from xlsxwriter import Workbook

    headers = {title: next(rows) for title, rows in tables.items()}
    if (columns := max(map(len, headers.values()))) > SHEET_COLUMNS:
        raise EventXError(f"there are {columns:,} columns, and Excel has {SHEET_COLUMNS:,}; write JSONL instead")
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as written:
        with Workbook(written, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}) as book:
            for title, rows in tables.items():
                sheets = _Sheets(book, title, headers[title])
                for row in rows:
                    sheets.add(row)
        written.seek(0)
        yield from iter(partial(written.read, BLOCK_BYTES), b"")


class _Sheets:
    """Rows that one sheet cannot hold go on in the next."""

    def __init__(self, book: Any, title: str, names: list[str]) -> None:
        self._book, self._title, self._names = book, title, names
        self._count = 0
        self._plain, self._bold = book.add_format(), book.add_format({"bold": True})
        self._day = book.add_format({"num_format": "yyyy-mm-dd"})
        self._moment = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        self._date_names = keys.find_keys(names, keys.DATE)
        self._begin_sheet()

    def _begin_sheet(self) -> None:
        self._count += 1
        title = self._title if self._count == 1 else f"{self._title} {self._count}"
        self._sheet, self._row = self._book.add_worksheet(title), 0
        self._sheet.freeze_panes(1, 0)
        for column, name in enumerate(self._names):
            self._sheet.set_column(column, column, WIDTHS.get(name, 20 if name in self._date_names else 14))
            self._write_text(column, name, self._bold)

    def add(self, cells: list[Any]) -> None:
        if self._row + 1 == SHEET_ROWS:
            self._begin_sheet()
        self._row += 1
        for column, value in enumerate(cells):
            if value is None or value == "":
                continue
            if isinstance(value, bool):
                self._sheet.write_boolean(self._row, column, value)
            elif day := self._as_date(self._names[column], value):
                self._sheet.write_datetime(
                    self._row, column, day, self._moment if isinstance(day, datetime) else self._day
                )
            elif isinstance(value, float) or (isinstance(value, int) and abs(value) < 10**EXACT_DIGITS):
                self._sheet.write_number(self._row, column, value)
            else:
                self._write_text(column, str(value), self._plain)

    def _as_date(self, name: str, value: Any) -> date | None:
        is_iso = name != "id" and isinstance(value, str) and ISO_DATE.fullmatch(value)
        is_date = is_iso or (name in self._date_names and PLAIN_DATE.fullmatch(str(value)))
        day = parse_date(value) if is_date else None
        # Excel has neither early dates nor time zones.
        return day if day and day.year > 1900 and not getattr(day, "tzinfo", None) else None

    def _write_text(self, column: int, text: str, style: Any) -> None:
        if text.startswith("<r>") and text.endswith("</r>"):  # which the library would take for its own XML
            self._sheet.write_rich_string(self._row, column, text[0], style, text[1:])
        else:
            self._sheet.write_string(self._row, column, text, style)
