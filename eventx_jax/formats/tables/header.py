"""Find a table's header among its first rows. Titles and notes may stand above it, and data may hold its words."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from eventx_jax import keys
from eventx_jax.errors import EventXError

TOP_ROWS = 20
LONGEST_NAME = 40
USUAL_NAMES = (
    *keys.TEXT,
    *keys.TITLE,
    *keys.DATE,
    "id",
    "序号",
    "编号",
    "url",
    "链接",
    "source",
    "来源",
    "author",
    "作者",
)
DATA = re.compile(r"^[\d\W]+$|^\d{4}\D|[。！，]")  # 12, 2024年1月 or 起火。

Cells = Sequence[Any]


class Header(NamedTuple):
    row: int
    text_column: int
    rank: tuple[bool, int, int, int]  # higher is more like a header


def filled(cells: Cells) -> list[str]:
    return [text for cell in cells if (text := str(cell).strip())]


def are_names(cells: Cells) -> bool:
    return not any(len(cell) > LONGEST_NAME or DATA.search(cell) for cell in filled(cells))


def find_header(rows: Sequence[Cells], text_names: tuple[str, ...]) -> Header | None:
    """Of the rows with one of `text_names`: one of names alone, with the most usual ones, the widest, the first."""
    candidates = []
    for number, row in enumerate(rows):
        cells = [str(cell) for cell in row]
        if found := keys.find_keys([cell for cell in cells if len(cell) <= 10 * LONGEST_NAME], text_names):
            usual = len(keys.find_keys(cells, USUAL_NAMES)) if are_names(row) else 0
            candidates.append(Header(number, cells.index(found[0]), (are_names(row), usual, len(filled(row)), -number)))
    # A real header may have a name such as 2024, so one with several usual names gives way to no later row.
    first = candidates[0] if candidates else None
    if first and len(keys.find_keys(filled(rows[first.row]), USUAL_NAMES)) > 2:
        return first
    return max(candidates, key=lambda each: each.rank, default=None)


def check_header(header: Header, rows: Sequence[Cells]) -> None:
    """Refuse a row that may be data which happens to hold a word such as 正文."""
    row = rows[header.row]
    full = [number for number in range(header.row) if len(filled(rows[number])) >= max(len(filled(row)), 2)]
    has_other_names = len(keys.find_keys(filled(row), USUAL_NAMES)) > 1
    if full and not has_other_names and (not are_names(row) or full[-1] == header.row - 1):
        raise EventXError(
            f"row {header.row + 1} has {str(row[header.text_column])!r}, but the header seems to be "
            f"{_shown(rows[full[0]])}; name the column that holds the text with --text-column"
        )


def no_header(rows: Sequence[Cells], text_names: tuple[str, ...]) -> EventXError:
    widest = max(rows, key=lambda row: len(filled(row)), default=[])
    wanted = ", ".join(text_names[:6]) + " or the like" if len(text_names) > 1 else text_names[0]
    return EventXError(
        f"no column is named {wanted}; name the one that holds the text with --text-column. "
        f"The header seems to be {_shown(widest)}"
    )


def _shown(row: Cells) -> list[str]:
    return [str(cell)[:30] for cell in row[:30]]
