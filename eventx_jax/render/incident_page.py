"""The report: merged incidents as a page to explore. It holds no more of the documents than it shows."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from eventx_jax.document import Document
from eventx_jax.merging.rows import Row, merge
from eventx_jax.render.quotes import evidence_of
from eventx_jax.viewer.shell import html_page

UNSHOWN = ("sentence", "start", "end")  # of a source; its quotes include that sentence


def quoted_rows(documents: Iterable[Document]) -> list[Row]:
    return merge(documents, evidence_of)


def report_page(rows: Iterable[Row]) -> Iterator[bytes]:
    return html_page(map(shown_row, rows), mode="report")


def shown_row(row: Row) -> dict[str, Any]:
    """Less whatever is unknown or false, to keep the page small."""
    return _known(row) | {"sources": [_shown_source(each) for each in row["sources"]]}


def _shown_source(source: Mapping[str, Any]) -> dict[str, Any]:
    shown = {name: value for name, value in _known(source).items() if name not in UNSHOWN}
    # JavaScript would round an id of over 15 digits.
    return {"quotes": [[source["sentence"]]]} | shown | {"id": str(source["id"])}


def _known(record: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in record.items() if _is_known(value)}


def _is_known(value: object) -> bool:
    if isinstance(value, float):
        return math.isfinite(value)
    return value is not None and value is not False and value != ""
