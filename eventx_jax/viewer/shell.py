"""The HTML view: one file that needs no network. Users' text travels as JSON, and is only ever set as text."""

import base64
import hashlib
import html
import json
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

SCRIPTS = ("elements.js", "passage.js", "chains.js", "report.js", "view.js")
SHOWN_FIELDS = ("title", "date")


@cache
def _assets() -> tuple[str, str]:
    folder = files(__package__) / "assets"
    return (folder / "view.css").read_text("utf-8"), "\n".join((folder / name).read_text("utf-8") for name in SCRIPTS)


def _embedded(value: Any) -> bytes:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return text.encode("utf-8", "backslashreplace")


def html_page(items: Iterable[Mapping[str, Any]], **settings: Any) -> Iterator[bytes]:
    style, script = _assets()
    hashes = [base64.b64encode(hashlib.sha256(each.encode()).digest()).decode() for each in (style, script)]
    policy = f"default-src 'none'; style-src 'sha256-{hashes[0]}'; script-src 'sha256-{hashes[1]}'; img-src data:"
    if settings["mode"] == "server":
        policy += "; connect-src 'self'"
    yield (
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">'
        f"<title>EventX</title><style>{style}</style></head>\n<body><noscript>This view needs JavaScript.</noscript>"
        '<script id="data" type="application/json">{"settings":'
    ).encode()
    yield _embedded(settings) + b',"items":['
    for number, item in enumerate(items):
        yield b",\n" + _embedded(item) if number else _embedded(item)
    yield f"]}}</script>\n<script>{script}</script></body></html>\n".encode()


def shown(record: Mapping[str, Any]) -> dict[str, Any]:
    """Of a document's record. Other fields stay out: whoever is sent the page would not see that they are in it."""
    fields = {name: str(record[name]) for name in ("id", *SHOWN_FIELDS) if record.get(name) is not None}
    return fields | {name: record.get(name, []) for name in ("text", "events", "relations")}


def frame(record: Mapping[str, Any]) -> str:
    """For a notebook. The frame keeps its styles and the notebook's apart."""
    item = shown(record)
    source = html.escape(b"".join(html_page([item], mode="notebook")).decode())
    height = 190 + max(len(item["text"]), 62 * len(item["events"])) + (90 if item["relations"] else 0)
    return (
        f'<div><iframe title="Events" sandbox="allow-scripts" srcdoc="{source}" '
        f'style="width:100%;height:{min(height, 720)}px;border:0;resize:vertical"></iframe></div>'
    )
