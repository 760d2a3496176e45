"""The HTML view: one file that needs no network. Users' text travels as JSON, and is only ever set as text."""

import base64
import hashlib
import html
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from eventx_jax.document import Document
from eventx_jax.scoring.confusion import confusions
from eventx_jax.scoring.items import ROWS, Comparison, Item, compare

SCRIPTS = ("elements.js", "passage.js", "chains.js", "report.js", "view.js")
SHOWN_FIELDS = ("title", "date")


@cache
def _assets() -> tuple[str, str]:
    folder = files(__package__) / "assets"
    return (folder / "view.css").read_text("utf-8"), "\n".join((folder / name).read_text("utf-8") for name in SCRIPTS)


def _embedded(value: Any) -> bytes:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return text.encode("utf-8", "backslashreplace")


def _page(items: Iterable[Mapping[str, Any]], **settings: Any) -> Iterator[bytes]:
    style, script = _assets()
    hashes = [base64.b64encode(hashlib.sha256(each.encode()).digest()).decode() for each in (style, script)]
    policy = f"default-src 'none'; style-src 'sha256-{hashes[0]}'; script-src 'sha256-{hashes[1]}'; img-src data:"
    policy += "; connect-src 'self'" * (settings["mode"] == "server")
    yield (
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">'
        f"<title>EventX</title><style>{style}</style></head>\n<body><noscript>This view needs JavaScript.</noscript>"
        '<script id="data" type="application/json">{"settings":'
    ).encode()
    yield _embedded(settings) + b',"items":['
    for number, item in enumerate(items):
        yield b",\n" * bool(number) + _embedded(item)
    yield f"]}}</script>\n<script>{script}</script></body></html>\n".encode()


def _shown(document: Document) -> dict[str, Any]:
    """Other fields stay out: whoever is sent the page would not see that they are in it."""
    record = document.to_dict()
    fields = {name: str(record[name]) for name in ("id", *SHOWN_FIELDS) if record.get(name) is not None}
    return fields | {name: record.get(name, []) for name in ("text", "events", "relations")}


def page(documents: Iterable[Document]) -> Iterator[bytes]:
    return _page(map(_shown, documents), mode="page")


def server_page() -> bytes:
    return b"".join(_page([], mode="server"))


def frame(document: Document) -> str:
    """For a notebook. The frame keeps its styles and the notebook's apart."""
    source = html.escape(b"".join(_page([_shown(document)], mode="notebook")).decode())
    height = min(190 + max(len(document.text), 62 * len(document.events)) + 90 * bool(document.relations), 720)
    return (
        f'<div><iframe title="Events" sandbox="allow-scripts" srcdoc="{source}" '
        f'style="width:100%;height:{height}px;border:0;resize:vertical"></iframe></div>'
    )


def _marked(document: Document, rows: Mapping[str, Comparison], side: int) -> dict[str, Any]:
    """With `wrong` on whatever the scorer counts against this side."""
    wrong = {row: rows[row][side] - rows[row][1 - side] for row in ("trigger", "type", "role")}
    shown = _shown(document)
    for event, record in zip(document.events, shown["events"], strict=True):
        trigger = event.trigger.bounds
        record["wrong"] = Item(trigger) in wrong["trigger"]
        record["wrong_type"] = Item(trigger, label=event.type or "") in wrong["type"]
        for argument, entry in zip(event.arguments, record["arguments"], strict=True):
            entry["wrong"] = Item(trigger, argument.bounds, argument.role) in wrong["role"]
    return shown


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
    return _page(items(), mode="comparison", name=name, scores=scores, matrices=matrices)
