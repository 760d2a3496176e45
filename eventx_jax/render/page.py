"""The HTML view of documents, and of predictions beside their gold."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from eventx_jax.document import Document
from eventx_jax.scoring.confusion import confusions
from eventx_jax.scoring.items import ROWS, Comparison, Item, compare
from eventx_jax.viewer.shell import html_page, shown


def page(documents: Iterable[Document]) -> Iterator[bytes]:
    return html_page((shown(document.to_dict()) for document in documents), mode="page")


def server_page() -> bytes:
    return b"".join(html_page([], mode="server"))


def _marked(document: Document, rows: Mapping[str, Comparison], side: int) -> dict[str, Any]:
    """With `wrong` on whatever the scorer counts against this side."""
    wrong = {row: rows[row][side] - rows[row][1 - side] for row in ("trigger", "type", "role")}
    item = shown(document.to_dict())
    for event, record in zip(document.events, item["events"], strict=True):
        trigger = event.trigger.bounds
        record["wrong"] = Item(trigger) in wrong["trigger"]
        record["wrong_type"] = Item(trigger, label=event.type or "") in wrong["type"]
        for argument, entry in zip(event.arguments, record["arguments"], strict=True):
            entry["wrong"] = Item(trigger, argument.bounds, argument.role) in wrong["role"]
    return item


def comparison_page(
    pairs: Sequence[tuple[Document, Document]], report: Mapping[str, Any], name: str
) -> Iterator[bytes]:
    def items() -> Iterator[dict[str, Any]]:
        for gold, predicted in pairs:
            rows = compare(gold, predicted)
            yield _marked(predicted, rows, 1) | {"gold": _marked(gold, rows, 0)}

    matrices = {
        row: [[*labels, count] for labels, count in counts.items()]
        for row, counts in confusions(pairs).items()
        if any(predicted for _, predicted in counts)
    }
    scores = {row: report[row] for row in ROWS if row in report}
    return html_page(items(), mode="comparison", name=name, scores=scores, matrices=matrices)
