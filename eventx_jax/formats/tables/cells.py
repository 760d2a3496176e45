"""What a spreadsheet's cell can hold."""

import json
from typing import Any

from eventx_jax.formats.notes import Notes
from eventx_jax.formats.text import without_surrogates

CELL_UNITS = 32_000  # of UTF-16, as Excel counts; it spills a longer cell into further rows


def as_cell(value: Any, place: str, notes: Notes) -> Any:
    if isinstance(value, (dict, list)):
        value = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, str):
        return value
    value = without_surrogates(value[: CELL_UNITS + 1])
    if 2 * len(value) > CELL_UNITS and len(units := value.encode("utf-16-le")) > 2 * CELL_UNITS:
        notes.lose(f"the ends of cells over {CELL_UNITS:,} characters long", place)
        return units[: 2 * CELL_UNITS].decode("utf-16-le", "ignore") + "…"
    return value


def as_many_as_fit(items: list[Any]) -> list[Any]:
    """The first of `items`, so many that a cell holds them whole as a JSON list."""
    units = 0
    for count, item in enumerate(items):
        text = without_surrogates(json.dumps([item], ensure_ascii=False))  # the brackets stand for its comma and space
        units += len(text.encode("utf-16-le")) // 2
        if units > CELL_UNITS:
            return items[:count]
    return items
