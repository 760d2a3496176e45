"""What `POST /incidents` does before the model and after it."""

from collections.abc import Sequence

from eventx_jax.document import Document
from eventx_jax.formats.given import given_reports
from eventx_jax.formats.jsonl import from_line, to_json
from eventx_jax.formats.notes import Notes, noting_unread
from eventx_jax.formats.source import FOR_INCIDENTS
from eventx_jax.merging.rows import merge
from eventx_jax.server.requests import batch_documents, within_limits


def reports(body: bytearray, notes: Notes) -> list[Document]:
    """The limit is checked again once titles have joined the text."""
    return within_limits(given_reports(batch_documents(body), FOR_INCIDENTS, notes))


def merged_reply(results: Sequence[bytes], notes: Notes) -> bytes:
    rows = merge(noting_unread(map(from_line, results), notes))
    lines = notes.lines()
    return to_json({"incidents": rows, "notes": lines} if lines else {"incidents": rows})
