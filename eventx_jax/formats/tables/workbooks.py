"""Excel's workbooks, read as Excel shows them."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from itertools import chain, islice
from typing import IO, Any, NamedTuple

from defusedxml.ElementTree import iterparse

from eventx_jax.formats.archives import check_package, is_package, is_zip
from eventx_jax.formats.records import text_names
from eventx_jax.formats.source import Record, Source, readable_as
from eventx_jax.formats.tables.header import TOP_ROWS, Cells, filled, find_header, no_header
from eventx_jax.formats.tables.rows import Columns, Unreadable

OLE_MAGIC = b"\xd0\xcf\x11\xe0"  # of Office's files before 2007, and of later ones that have a password
MOST_ROWS, MOST_TAGS, MOST_XLS_BYTES = 1 << 20, 200_000_000, 200_000_000
ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")  # _x000D_ is a CR
PADDED = re.compile(r"0{2,}")  # the number format that shows 7 as 0007
UNSAVED = Unreadable("a formula with no saved value; open the workbook in Excel, and save it")


class Merge(NamedTuple):
    """Rows and columns count from 0."""

    column: int
    first_row: int
    last_row: int


class Sheet(NamedTuple):
    title: str
    is_visible: bool
    rows: Iterator[list[Any]]
    merges: list[Merge]


def is_xlsx(source: Source) -> bool:
    return is_package(source, "xl") or (is_zip(source) and source.suffix in (".xls", ".xlsx", ".xlsm"))


def is_xls(source: Source) -> bool:
    return source.head.startswith(OLE_MAGIC)


def read_xlsx(source: Source) -> Iterator[Record]:
    from openpyxl import load_workbook

    with source.seekable() as stream, readable_as(".xlsx workbook"):
        check_package(stream, source, MOST_TAGS)
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it does not keep
            sheets = load_workbook(stream, read_only=True, data_only=True).worksheets
        with zipfile.ZipFile(stream) as archive:
            yield from _records((_xlsx_sheet(each, archive, source) for each in sheets), len(sheets) > 1, source)


def read_xls(source: Source) -> Iterator[Record]:
    import xlrd

    with source.seekable() as stream, readable_as(".xls workbook"):
        limit = min(MOST_XLS_BYTES, source.most_held)
        if len(content := stream.read(limit + 1)) > limit:
            raise source.too_large("it", limit, "bytes")
        options = {"formatting_info": True, "on_demand": True, "ragged_rows": True, "logfile": io.StringIO()}
        book = xlrd.open_workbook(file_contents=content, **options)
        yield from _records((_xls_sheet(book, number) for number in range(book.nsheets)), book.nsheets > 1, source)


def _records(sheets: Iterable[Sheet], are_several: bool, source: Source) -> Iterator[Record]:
    """From every visible sheet that has the text column."""
    unread_rows: list[Cells] = []
    found = False
    for sheet in sheets:
        name = f"{source.name}, sheet {sheet.title}" if are_several else source.name
        rows = _unmerged(sheet)
        top = list(islice(rows, TOP_ROWS))
        header = find_header(top, text_names(source)) if sheet.is_visible else None
        if header is None:
            source.notes.lose("sheets that are hidden or have no text column", name, any(map(filled, top)))
            unread_rows += top
            continue
        found = True
        with source.notes.reading(name):
            placed = ((f"{name}, row {number}", row) for number, row in enumerate(chain(top, rows), 1))
            yield from Columns(top, header, name, source).records(islice(placed, header.row + 1, None))
    if not found:
        raise no_header(unread_rows, text_names(source))


def _unmerged(sheet: Sheet) -> Iterator[list[Any]]:
    """A cell that is merged over several rows belongs to each, and is stored in the first."""
    waiting = sorted(sheet.merges, key=lambda each: -each.first_row)
    active: dict[Merge, Any] = {}
    for number, row in enumerate(sheet.rows):
        while waiting and waiting[-1].first_row <= number:
            merge = waiting.pop()
            active[merge] = row[merge.column] if merge.column < len(row) else ""
        active = {merge: value for merge, value in active.items() if merge.last_row >= number}
        if any(cell != "" for cell in row):
            for merge, value in active.items():
                row += [""] * (merge.column + 1 - len(row))
                row[merge.column] = value
        yield row


def _shown(value: Any, number_format: str) -> Any:
    """As JSON can hold it."""
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat()
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        value = int(value)
    if type(value) is int and PADDED.fullmatch(number_format):
        return str(value).zfill(len(number_format))
    return value if isinstance(value, (str, int, float)) else str(value)


def _xlsx_sheet(sheet: Any, archive: zipfile.ZipFile, source: Source) -> Sheet:
    with archive.open(sheet._worksheet_path) as xml:
        merges, unsaved = _merges_and_unsaved_formulas(xml)
    sheet.reset_dimensions()  # many programs write wrong ones

    def value(cell: Any) -> Any:
        if cell.value is None:
            return UNSAVED if unsaved and getattr(cell, "coordinate", None) in unsaved else ""
        if cell.data_type == "e":
            return Unreadable(f"the error {cell.value}")
        if isinstance(cell.value, str):
            return ESCAPE.sub(lambda match: chr(int(match[1], 16)), cell.value)
        return _shown(cell.value, cell.number_format)

    def rows() -> Iterator[list[Any]]:
        for number, row in enumerate(sheet.iter_rows()):
            if number == MOST_ROWS:
                raise source.too_large("a sheet", MOST_ROWS, "rows")
            yield list(map(value, row))

    return Sheet(sheet.title, sheet.sheet_state == "visible", rows(), merges)


def _merges_and_unsaved_formulas(xml: IO[bytes]) -> tuple[list[Merge], set[str]]:
    """openpyxl tells of neither unless it holds the whole sheet in memory."""
    from openpyxl.utils import range_boundaries

    merges, unsaved = [], set()
    for _, element in iterparse(xml):
        tag = element.tag.rpartition("}")[2]
        if tag == "mergeCell":
            column, first_row, _, last_row = (each or 1 for each in range_boundaries(element.get("ref", "")))
            merges.append(Merge(column - 1, first_row - 1, last_row - 1))
        elif tag == "c" and len(element) and element[0].tag.endswith("}f"):
            if element.get("t") != "str" and not element.findtext("{*}v"):  # a formula may give empty text
                unsaved.add(element.get("r", ""))
        elif tag == "row":
            element.clear()
    return merges, unsaved


def _xls_sheet(book: Any, number: int) -> Sheet:
    import xlrd

    sheet = book.sheet_by_index(number)
    book.unload_sheet(number)

    def value(cell: Any) -> Any:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return Unreadable(f"the error {xlrd.error_text_from_code[cell.value]}")
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        if cell.ctype == xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return _shown(moment if cell.value >= 1 else moment.time(), "")
        number_format = book.format_map.get(book.xf_list[cell.xf_index].format_key)
        return _shown(cell.value, getattr(number_format, "format_str", None) or "")

    rows = (list(map(value, row)) for row in sheet.get_rows())
    merges = [Merge(column, first_row, stop_row - 1) for first_row, stop_row, column, _ in sheet.merged_cells]
    return Sheet(sheet.name, sheet.visibility == 0, rows, merges)
