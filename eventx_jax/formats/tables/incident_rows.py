"""Merged incidents and their sources, for a spreadsheet. Each table is its header, and then its rows."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from eventx_jax.formats.notes import Notes
from eventx_jax.formats.tables.cells import as_cell, as_many_as_fit

if TYPE_CHECKING:
    from eventx_jax.merging.rows import Row


def incident_rows(rows: Sequence["Row"], notes: Notes, with_sources: bool) -> Iterator[list[Any]]:
    """`with_sources` is for a file of one table, which has nowhere else to put them."""
    from eventx_jax.merging.rows import Row

    names = [name for name in Row.__annotations__ if name != "sources"]
    yield [*names, "reports", *(["sources"] if with_sources else [])]
    for row in rows:
        place, sources, fields = f"incident {row['id']}", row["sources"], dict(row)
        values = [*(fields[name] for name in names), len(sources)]
        if with_sources:
            kept = as_many_as_fit(sources)
            what = "the earliest sources, for which a cell has no room (xlsx and JSONL keep them all)"
            notes.lose(what, place, len(sources) - len(kept))
            values.append(kept)
        yield [as_cell(value, place, notes) for value in values]


def source_rows(rows: Sequence["Row"], notes: Notes) -> Iterator[list[Any]]:
    """One for each report of each incident."""
    from eventx_jax.merging.rows import RowSource

    names = list(RowSource.__annotations__)
    yield ["incident", *names]
    for row in rows:
        for source in map(dict, row["sources"]):
            yield [row["id"], *(as_cell(source[name], f"incident {row['id']}", notes) for name in names)]
