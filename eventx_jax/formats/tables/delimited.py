"""CSV and its kin."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from eventx_jax import keys
from eventx_jax.document import MAX_CHARACTERS, Document
from eventx_jax.errors import EventXError
from eventx_jax.formats.archives import is_zip
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.records import text_names
from eventx_jax.formats.research.columns import is_bio
from eventx_jax.formats.source import Record, Source
from eventx_jax.formats.tables.event_rows import event_rows
from eventx_jax.formats.tables.header import TOP_ROWS, Cells, are_names, filled, find_header, no_header
from eventx_jax.formats.tables.incident_rows import incident_rows
from eventx_jax.formats.tables.rows import Columns
from eventx_jax.formats.tables.workbooks import OLE_MAGIC
from eventx_jax.formats.text import CUT_SHORT, DAMAGED
from eventx_jax.times.dates import readings

if TYPE_CHECKING:
    from eventx_jax.merging.rows import Row

DELIMITERS = ",\t;|"
TOP_CHARACTERS = 100_000  # in which the header is looked for
FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
NUMBER = re.compile(r"-\d+(\.\d+)?")


def _top_rows(lines: Iterable[str], delimiter: str, skip_spaces: bool = True) -> list[Cells]:
    # A little over a document's limit, so that a text just past it costs only its own row.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CHARACTERS + 1_000_000))
    cut_short = (line[:TOP_CHARACTERS] for line in lines)
    return list(islice(csv.reader(cut_short, delimiter=delimiter, skipinitialspace=skip_spaces), TOP_ROWS))


def _top_lines(lines: Iterator[str]) -> list[str]:
    top, characters = [], 0
    for line in lines:
        top.append(line)
        characters += len(line)
        if characters > TOP_CHARACTERS:
            break
    return top


def is_table(source: Source) -> bool:
    """Under another name, as Excel's "Unicode text" is. Prose has commas too, so those need a header on line 1."""
    if source.suffix in (".csv", ".tsv"):
        is_workbook = is_zip(source) or source.head.startswith(OLE_MAGIC)  # that was only renamed
        return not (is_workbook or is_bio(source))
    if source.options.text_column and not source.suffix:
        return True
    return any(_opens_with_header(source, each) for each in DELIMITERS if each in source.opening)


def _opens_with_header(source: Source, delimiter: str) -> bool:
    top = _top_rows(io.StringIO(source.opening, newline=""), delimiter)
    header = find_header(top if delimiter == "\t" else top[:1], text_names(source))
    if header is None:
        return False
    names = top[header.row]
    return are_names(names) and len(filled(names)) > 1 and any(len(row) == len(names) for row in top[header.row + 1 :])


def read_delimited(source: Source) -> Iterator[Record]:
    """The delimiter is whichever shows the likeliest header."""
    lines = source.lines()
    first = _top_lines(lines)
    if not any(line.strip() for line in first):
        return
    names = text_names(source)
    tops = {each: _top_rows(first, each) for each in sorted(DELIMITERS, key=lambda each: each != _usual(source))}
    headers = {each: header for each, top in tops.items() if (header := find_header(top, names))}
    if not headers:
        raise no_header([row for top in tops.values() for row in top], names)
    delimiter = min(headers, key=lambda each: (len(tops[each][headers[each].row]) < 2, headers[each].row))
    top, header = tops[delimiter], headers[delimiter]
    columns = Columns(top, header, source.name, source)

    titles = _top_rows(first, delimiter, skip_spaces=False)[header.row]
    is_spaced = len(titles) > 1 and all(title.startswith(" ") for title in titles[1:])
    reader = csv.reader(chain(first, lines), delimiter=delimiter, strict=True, skipinitialspace=is_spaced)
    widths = [len(row) for row in top[header.row + 1 :] if filled(row)]
    all_padded = len(widths) > 1 and min(widths) > len(columns.names)
    rows = islice(_rows(reader, source), header.row + 1, None)
    yield from columns.records(_whole_rows(rows, columns, all_padded, source.notes))


def _usual(source: Source) -> str:
    return "\t" if source.suffix in (".tsv", ".txt") else ","


def _rows(reader: Any, source: Source) -> Iterator[tuple[str, Cells]]:
    while True:
        start = reader.line_num + 1
        try:
            yield f"{source.name}, line {start}", next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if "field limit" in str(error):  # and where the cell ends is not known
                raise source.too_large(f"the cell that begins on line {start}", MAX_CHARACTERS) from None
            place = f"line {start}" if reader.line_num == start else f"lines {start} to {reader.line_num}"
            advice = 'a cell that begins with " must end with one, and double any inside'
            source.notes.reject(f"{source.name}, {place}: {error}; {advice}")
            yield "", []


def _whole_rows(
    rows: Iterable[tuple[str, Cells]], columns: Columns, all_padded: bool, notes: Notes
) -> Iterator[tuple[str, Cells]]:
    for place, cells in rows:
        with notes.reading(place):
            if not filled(cells):
                continue
            if any(DAMAGED in cell for cell in cells):
                raise EventXError(CUT_SHORT)
            if len(cells) <= columns.text_column:
                raise EventXError(f"has only {len(cells)} cell(s), so its text is missing")
            if len(cells) > len(columns.names) and not _is_padded(cells, columns, all_padded):
                raise EventXError(
                    f"has {len(cells)} cells under {len(columns.names)} columns; put quotes round its text"
                )
            if len(cells) < len(filled(columns.titles)):
                notes.lose("the last cells of short rows (a text with a line break needs quotes round it)", place)
            yield place, cells


def _is_padded(cells: Cells, columns: Columns, all_padded: bool) -> bool:
    """Whether a row is too long for a delimiter at its end, and not for one in its text that moved the rest along."""
    if filled(cells[len(columns.names) :]):
        return False
    after_text = dict(zip(columns.names[columns.text_column + 1 :], cells[columns.text_column + 1 :], strict=False))
    dates = [after_text[name] for name in keys.find_keys(after_text, keys.DATE) if after_text[name].strip()]
    if dates:
        return bool(readings(dates[0]))
    return all_padded or not filled(list(after_text.values()))


def write_delimited(documents: Iterable[Document], notes: Notes, delimiter: str) -> Iterator[bytes]:
    return _lines(event_rows(documents, notes), delimiter)


def write_incidents(rows: Sequence["Row"], notes: Notes, delimiter: str) -> Iterator[bytes]:
    return _lines(incident_rows(rows, notes, with_sources=True), delimiter)


def _lines(rows: Iterable[list[Any]], delimiter: str) -> Iterator[bytes]:
    mark = "\ufeff"  # without it, Excel reads UTF-8 as the local code page
    for row in rows:
        line = io.StringIO()
        # Every cell is quoted, so that a spreadsheet that splits at semicolons does not find a formula inside one.
        csv.writer(line, delimiter=delimiter, quoting=csv.QUOTE_ALL).writerow(map(_as_text, row))
        yield (mark + line.getvalue()).encode()
        mark = ""


def _as_text(value: Any) -> str:
    if value is None:
        return ""
    text = value if isinstance(value, str) else json.dumps(value)
    return "'" + text if FORMULA.match(text) and not NUMBER.fullmatch(text) else text
