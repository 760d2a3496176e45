"""A page is one file that needs no network. Users' text travels as JSON, and is only ever set as text."""

import base64
import hashlib
import html
import json
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

SHOWN_FIELDS = ("title", "date")

# The scripts of each folder in assets/, in the order in which they run. Each folder also has a stylesheet of its name.
SCRIPTS = {
    "common": "elements address language chinese labels sifting controls page",
    "events": "chinese filters parts rows chains passage scores toolbar view",
    "incidents": "chinese places dates tolls filters toolbar charts bars timeline map evidence download table view",
    "server": "chinese requests form view",
}
# For each mode, the folders that it needs beside common/, and the function that opens it.
MODES = {
    "page": (("events",), "openEvents"),
    "notebook": (("events",), "openEvents"),
    "comparison": (("events",), "openEvents"),
    "report": (("incidents",), "openReport"),
    "server": (("events", "incidents", "server"), "openServer"),
}


class Shell(NamedTuple):
    """What stands before a page's data, and after it."""

    opening: bytes
    closing: bytes


def _read(path: str) -> str:
    return files(__package__).joinpath(path).read_text("utf-8")


def _allowed(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


@cache
def _shell(mode: str) -> Shell:
    own, opener = MODES[mode]
    folders = ("common", *own)
    style = "".join(_read(f"assets/{folder}/{folder}.css") for folder in folders)
    sources = [_read(f"assets/{folder}/{name}.js") for folder in folders for name in SCRIPTS[folder].split()]
    scripts, for_charts = ["\n".join(['"use strict";', *sources, f"{opener}();"])], ""
    if "incidents" in folders:
        scripts.insert(0, _read("vendor/echarts.min.js"))
        for_charts = f'<script id="land" type="application/json">{_read("vendor/land.json")}</script>\n'
        for_charts += f'<script id="licences" type="text/plain">\n{_read("vendor/LICENSES.txt")}</script>\n'
    policy = (
        f"default-src 'none'; style-src {_allowed(style)}; script-src {' '.join(map(_allowed, scripts))}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    if mode == "server":
        policy += "; connect-src 'self'"
    opening = (
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">'
        f"<title>EventX</title><style>{style}</style></head>\n"
        "<body><noscript>This page needs JavaScript. 此页面需要 JavaScript。</noscript>"
    )
    closing = for_charts + "".join(f"<script>{each}</script>" for each in scripts) + "</body></html>\n"
    return Shell(opening.encode(), closing.encode())


def _embedded(value: Any) -> bytes:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return text.encode("utf-8", "backslashreplace")


def html_page(items: Iterable[Mapping[str, Any]], **settings: Any) -> Iterator[bytes]:
    shell = _shell(settings["mode"])
    yield shell.opening
    yield b'<script id="data" type="application/json">{"settings":%b,"items":[' % _embedded(settings)
    for number, item in enumerate(items):
        yield b",\n" + _embedded(item) if number else _embedded(item)
    yield b"]}</script>\n" + shell.closing


def shown(record: Mapping[str, Any]) -> dict[str, Any]:
    """Of a document's record. Other fields stay out: whoever is sent the page would not see that they are in it."""
    fields = {name: str(record[name]) for name in ("id", *SHOWN_FIELDS) if record.get(name) is not None}
    events = [_shown_event(each) for each in record.get("events", [])]
    return fields | {"text": record["text"], "events": events, "relations": record.get("relations", [])}


def _shown_event(event: Mapping[str, Any]) -> dict[str, Any]:
    """Of arguments' values, the page shows only times."""
    arguments = [dict(each) for each in event["arguments"]]
    for argument in arguments:
        match argument.pop("value", None):
            case {"from": str(start), "to": str(end)}:
                argument["value"] = {"from": start, "to": end}
    return {name: value for name, value in event.items() if name != "evidence"} | {"arguments": arguments}


def frame(record: Mapping[str, Any]) -> str:
    """For a notebook. The frame keeps its styles and the notebook's apart."""
    item = shown(record)
    source = html.escape(b"".join(html_page([item], mode="notebook")).decode())
    height = 250 + max(len(item["text"]), 62 * len(item["events"])) + (90 if item["relations"] else 0)
    return (
        f'<div><iframe title="Events" sandbox="allow-scripts" srcdoc="{source}" '
        f'style="width:100%;height:{min(height, 720)}px;border:0;resize:vertical"></iframe></div>'
    )
