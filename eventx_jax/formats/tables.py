"""CSV, TSV and xlsx: a text in each row, and the other columns passed through."""

import csv
import io
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime, time
from itertools import chain, islice
from pathlib import Path
from typing import Any

from eventx_jax.document import MAX_CHARACTERS, Document
from eventx_jax.errors import EventXError
from eventx_jax.formats.notes import Notes, Record

TEXT_COLUMNS = ("text", "content", "body", "正文", "内容", "文本", "新闻内容", "新闻正文")  # the first found is read
HEADER_ROWS = 20  # a title or notes may stand above the header
RESERVED = ("text", "events", "relations")

Row = tuple[str, Sequence[Any]]  # its place, and its cells


def _header(rows: Sequence[Sequence[Any]], wanted: str | None) -> tuple[int, int] | None:
    """The row and column of the text column's name."""
    for number, row in enumerate(rows):
        names = [str(cell).strip().casefold() for cell in row]
        for name in [wanted.strip().casefold()] if wanted else TEXT_COLUMNS:
            if name in names:
                return number, names.index(name)
    return None


def _no_header(rows: Sequence[Sequence[Any]], wanted: str | None, source: str) -> EventXError:
    widest = max(rows, key=lambda row: sum(cell not in (None, "") for cell in row), default=[])
    return EventXError(
        f"{source}: no column is named {wanted or ', '.join(TEXT_COLUMNS)}; name the one that holds the text with "
        f"--text-column. The header seems to be {[str(cell)[:30] for cell in widest[:30]]}"
    )


def _documents(rows: Iterator[Row], header: tuple[int, int], notes: Notes, ragged: bool) -> Iterator[Record]:
    _, titles = next(islice(rows, header[0], None))
    names, seen = [], Counter(RESERVED)
    for column, title in enumerate(titles):
        name = str("" if title is None else title).strip()
        name = "id" if name.casefold() == "id" else name or f"column_{column + 1}"
        names.append("text" if column == header[1] else f"{name}_{seen[name]}" if seen[name] else name)
        seen[name] += column != header[1]
    unnamed = {name for name, title in zip(names, titles, strict=True) if title in (None, "")}
    for place, cells in rows:
        if not any(str(cell).strip() for cell in cells if cell is not None) or cells == titles:
            continue
        with notes.reading(place):
            if not ragged and any(cells[len(names) :]):
                raise EventXError(f"has {len(cells)} cells under {len(names)} columns; put quotes round its text")
            if not ragged and len(cells) <= header[1]:
                raise EventXError(f"has only {len(cells)} cell(s), so its text is missing")
            every = [*names, *(f"column_{column + 1}" for column in range(len(names), len(cells)))]
            padded = zip(every, chain(cells, [""] * len(names)), strict=False)
            record = {name: cell for name, cell in padded if cell != "" or (name in names and name not in unnamed)}
            identifier = record.pop("id", "")
            record["id"] = place if identifier == "" else identifier if isinstance(identifier, int) else str(identifier)
            yield Record(place, Document.from_dict(record | {"text": str(record["text"])}))


def read_delimited(blocks: Iterator[str], source: str, text_column: str | None, notes: Notes) -> Iterator[Record]:
    """The delimiter is whichever shows a header with the text column in it."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CHARACTERS))
    first = next(blocks, "")
    if not first.strip():
        return
    tops = {
        each: list(islice(csv.reader(io.StringIO(first, newline=""), delimiter=each), HEADER_ROWS)) for each in ",\t;|"
    }
    headers = {each: header for each, top in tops.items() if (header := _header(top, text_column))}
    if not headers:
        raise _no_header([row for top in tops.values() for row in top], text_column, source)
    usual = "\t" if ".tsv" in source.lower() else ","
    delimiter = max(headers, key=lambda each: (-headers[each][0], len(tops[each][headers[each][0]]), each == usual))
    lines = (line for block in chain([first], blocks) for line in io.StringIO(block, newline=""))
    spaced = all(name.startswith(" ") for name in tops[delimiter][headers[delimiter][0]][1:] or [""])
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=spaced)
    yield from _documents(_delimited_rows(reader, source, notes), headers[delimiter], notes, ragged=False)


def _delimited_rows(reader: Any, source: str, notes: Notes) -> Iterator[Row]:
    while True:
        start = reader.line_num + 1
        try:
            yield f"{source}, line {start}", next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            place = f"line {start}" if reader.line_num == start else f"lines {start} to {reader.line_num}"
            notes.reject(
                f'{source}, {place}: {error}; a cell that begins with " must end with one, and double any inside'
            )
            yield "", []


def read_workbook(path: Path, text_column: str | None, notes: Notes, limit: int) -> Iterator[Record]:
    """Every visible sheet that has the text column. A formula gives its saved value."""
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > limit:
                raise EventXError(f"{path}: unpacks to over {limit:,} bytes; save it as CSV, which has no limit")
        with path.open("rb") as stream:
            sheets = load_workbook(stream, read_only=True, data_only=True).worksheets
            tops, found = [], False
            for sheet in sheets:
                sheet.reset_dimensions()  # many programs write wrong ones
                cells = ([_plain(cell) for cell in row] for row in sheet.iter_rows(values_only=True))
                top = list(islice(cells, HEADER_ROWS))
                name = f"{path}, sheet {sheet.title}" if len(sheets) > 1 else str(path)
                tops += top
                if sheet.sheet_state == "visible" and (header := _header(top, text_column)):
                    found = True
                    rows = ((f"{name}, row {number}", row) for number, row in enumerate(chain(top, cells), 1))
                    yield from _documents(rows, header, notes, ragged=True)
                elif any(top):
                    notes.lose("sheets that are hidden or have no text column", name)
    except EventXError:
        raise
    except Exception as error:  # openpyxl passes on whatever its ZIP and XML parsers raise
        raise EventXError(f"{path}: not a readable .xlsx workbook ({error}); save it again, with no password") from None
    if not found:
        raise _no_header(tops, text_column, str(path))


def _plain(cell: Any) -> Any:
    """As JSON can hold it."""
    if isinstance(cell, datetime):
        return cell.date().isoformat() if cell.time() == time() else cell.isoformat()
    return "" if cell is None else cell if isinstance(cell, str | int | float) else str(cell)
