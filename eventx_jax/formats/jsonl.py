"""JSON values in a file: one a line, an array of them, or several with indentation."""

import io
import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

import msgspec

from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.formats.notes import Notes

STARTS_AS_JSON = re.compile(r'\s*(\{\s*"|\[\s*\{\s*"|\[\s*\]\s*$)')
# An array, or an object that goes on to a line that does not begin another.
SPANS_LINES = re.compile(r'\s*(\[\s*[{\]]|\{[^\r\n]*(?<![}\s])[ \t]*[\r\n]\s*")')
SPACE = re.compile(r"[\s\ufeff]*")
FILLED_ARRAY = re.compile(r"\[\s*+(?!\])")
AFTER_ITEM = re.compile(r"\s*(?:,|(\]))\s*")


def json_values(blocks: Iterator[str], source: str, notes: Notes, limit: int) -> Iterator[tuple[str, Any]]:
    """Each with its place. JSONL is read as it is needed; other text is held whole, up to `limit` characters."""
    first = next(blocks, "")
    if not SPANS_LINES.match(first):
        lines = (line for block in chain([first], blocks) for line in io.StringIO(block, newline=None))
        for number, line in enumerate(lines, 1):
            # Files joined end to end keep their byte-order marks.
            if line := line.lstrip("\ufeff").strip():
                with notes.reading(place := f"{source}, line {number}"):
                    yield place, _parse_line(line)
        return
    pieces = []
    for block in chain([first], blocks):
        pieces.append(block)
        if (limit := limit - len(block)) < 0:
            raise EventXError(f"{source}: too large to read as one JSON value; save it as JSONL, which has no limit")
    text = "".join(pieces)
    pieces.clear()
    try:
        for number, value in enumerate(_parse_values(text), 1):
            yield f"{source}, record {number}", value
    except json.JSONDecodeError as error:
        notes.reject(f"{source}, line {error.lineno}: not JSON ({error.msg}, column {error.colno})")
    except (RecursionError, ValueError) as error:
        notes.reject(f"{source}: {error}")


def _parse_line(line: str) -> Any:
    try:
        return json.loads(line)
    except json.JSONDecodeError as error:
        raise EventXError(f"not JSON ({error.msg}, column {error.colno}); put one object on each line") from None


def _parse_values(text: str) -> Iterator[Any]:
    """An array's items one by one: all at once, they would take ten times the memory of their text."""
    decode, end = json.JSONDecoder().raw_decode, 0
    while (space := SPACE.match(text, end)) and space.end() < len(text):
        if not (opening := FILLED_ARRAY.match(text, space.end())):
            value, end = decode(text, space.end())
            yield from [] if value == [] else [value]
            continue
        end, closed = opening.end(), False
        while not closed:
            value, end = decode(text, end)
            yield value
            if not (after := AFTER_ITEM.match(text, end)):
                raise json.JSONDecodeError("Expecting ',' or ']'", text, end)
            end, closed = after.end(), bool(after[1])


def to_json(value: Any) -> bytes:
    # Half an emoji, as scrapers leave them, cannot be UTF-8 but is a valid JSON escape.
    return json.dumps(value, ensure_ascii=False, default=msgspec.structs.asdict).encode("utf-8", "backslashreplace")


def to_line(document: Document) -> bytes:
    return to_json(document.to_dict()) + b"\n"
