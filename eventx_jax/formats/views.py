"""The outputs that are for people to look at."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from eventx_jax.document import Document
from eventx_jax.formats.notes import Notes, placed
from eventx_jax.render.events import event_table
from eventx_jax.render.incidents import AnyRow, incident_table
from eventx_jax.viewer.shell import SHOWN_FIELDS

if TYPE_CHECKING:
    from eventx_jax.merging.rows import Row


def write_table(documents: Iterable[Document], notes: Notes) -> Iterator[bytes]:
    return (event_table(document).encode("utf-8", "backslashreplace") for document in documents)


def write_incidents(rows: Sequence[AnyRow], notes: Notes) -> Iterator[bytes]:
    return (f"{line}\n".encode("utf-8", "backslashreplace") for line in incident_table(rows))


def write_report(rows: Sequence["Row"], notes: Notes) -> Iterator[bytes]:
    from eventx_jax.render.incident_page import report_page  # merging imports NumPy

    return report_page(rows)


def write_page(documents: Iterable[Document], notes: Notes) -> Iterator[bytes]:
    from eventx_jax.render.page import page  # its scorer imports NumPy

    def counted() -> Iterator[Document]:
        for place, document in placed(documents):
            hidden = document.fields.keys() - set(SHOWN_FIELDS)
            notes.lose("fields other than the title and the date, which the page leaves out", place, len(hidden))
            yield document

    return page(counted())
