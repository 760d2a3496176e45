"""A table's rows as documents, with the other columns passed through."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

from eventx_jax.formats.records import LABEL_KEYS, say_text_column, to_document
from eventx_jax.formats.source import Record, Source
from eventx_jax.formats.tables.header import Cells, Header, check_header, filled
from eventx_jax.keys import free_key, plain_name


class Unreadable(str):
    """In place of a cell that has no value: why it has none."""


class Columns:
    """`top` are the table's first rows, and `name` is what notes call it."""

    def __init__(self, top: Sequence[Cells], header: Header, name: str, source: Source) -> None:
        if not source.options.text_column:
            check_header(header, top)
        self.titles, self.text_column, self._source = top[header.row], header.text_column, source
        say_text_column(str(self.titles[header.text_column]).strip(), source)
        source.notes.lose("rows above a table's header", name, sum(bool(filled(row)) for row in top[: header.row]))
        self.names: list[str] = []
        taken = {"text", *LABEL_KEYS}
        for column, title in enumerate(str(each).strip() for each in self.titles):
            wanted = "id" if plain_name(title) == "id" else title or _unnamed(column)
            self.names.append("text" if column == header.text_column else free_key(wanted, taken))
            taken.add(self.names[-1])

    def records(self, rows: Iterable[tuple[str, Cells]]) -> Iterator[Record]:
        """Each row comes with its place. Empty rows and repeats of the header are no documents."""
        for place, cells in rows:
            if any(str(cell).strip() for cell in cells) and cells != self.titles:
                with self._source.notes.reading(place):
                    yield Record(place, to_document(self._record(place, cells), place, self._source, has_text=True))

    def _record(self, place: str, cells: Cells) -> dict[str, Any]:
        record = {}
        for column, (name, title, cell) in enumerate(zip_longest(self.names, self.titles, cells, fillvalue="")):
            if isinstance(cell, Unreadable):
                if name == "text":
                    raise ValueError(f"its text is {cell}")
                self._source.notes.lose("cells with an error, or a formula that has no saved value", place)
                cell = ""
            if title != "" or cell != "":
                record[name or _unnamed(column)] = cell
        identifier = record.pop("id", "")
        if type(identifier) is not int:
            identifier = str(identifier) or place
        return record | {"id": identifier, "text": str(record["text"])}


def _unnamed(column: int) -> str:
    return f"column_{column + 1}"
