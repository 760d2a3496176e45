"""JSON values in a file: one a line, an array of them, or several with indentation."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import msgspec

from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.source import Source
from eventx_jax.formats.text import CUT_SHORT, DAMAGED

STARTS_AS_JSON = re.compile(r'\s*(\{\s*"|\[\s*\{\s*"|\[\s*\]\s*$)')
# An array, or an object that goes on to a line that does not begin another.
SPANS_LINES = re.compile(r'\s*(\[\s*[{\]]|\{[^\r\n]*(?<![}\s])[ \t]*[\r\n]\s*")')
SPACE = re.compile(r"[\s\ufeff]*")
FILLED_ARRAY = re.compile(r"\[\s*+(?!\])")
AFTER_ITEM = re.compile(r"\s*(?:,|(\]))\s*")


class Value(NamedTuple):
    """A record as its file has it. Its keys show which tool wrote it."""

    place: str
    value: Any


def is_json(source: Source) -> bool:
    return bool(STARTS_AS_JSON.match(source.opening))


def read_json(source: Source) -> Iterator[Value]:
    """JSONL is read as it is needed; other JSON is held whole."""
    if not SPANS_LINES.match(source.opening):
        for number, line in enumerate(source.lines(), 1):
            # Files joined end to end keep their byte-order marks.
            if line := line.lstrip("\ufeff").strip():
                with source.notes.reading(place := f"{source.name}, line {number}"):
                    yield Value(place, _parse_line(line))
        return
    try:
        for number, value in enumerate(_parse_values(source.text()), 1):
            yield Value(f"{source.name}, record {number}", value)
    except json.JSONDecodeError as error:
        source.notes.reject(f"{source.name}, line {error.lineno}: not JSON ({error.msg}, column {error.colno})")


def _parse_line(line: str) -> Any:
    if DAMAGED in line:
        raise EventXError(CUT_SHORT)
    try:
        return json.loads(line)
    except json.JSONDecodeError as error:
        raise EventXError(f"not JSON ({error.msg}, column {error.colno}); put one object on each line") from None


def _parse_values(text: str) -> Iterator[Any]:
    """An array's items one by one: all at once, they would take ten times the memory of their text.

    Streaming libraries refuse the NaN and the half emoji that Python's own programs write.
    """
    decode, end = json.JSONDecoder().raw_decode, 0
    while (space := SPACE.match(text, end)) and space.end() < len(text):
        if not (opening := FILLED_ARRAY.match(text, space.end())):
            value, end = decode(text, space.end())
            if value != []:
                yield value
            continue
        end, closed = opening.end(), False
        while not closed:
            value, end = decode(text, end)
            yield value
            if not (after := AFTER_ITEM.match(text, end)):
                raise json.JSONDecodeError("Expecting ',' or ']'", text, end)
            end, closed = after.end(), bool(after[1])


def finite(value: Any) -> Any:
    """With null for each NaN and infinity, which JSON does not have."""
    if isinstance(value, dict):
        return {key: finite(each) for key, each in value.items()}
    if isinstance(value, list):
        return [finite(each) for each in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def to_json(value: Any) -> bytes:
    try:
        text = json.dumps(value, ensure_ascii=False, allow_nan=False, default=msgspec.structs.asdict)
    except ValueError:
        text = json.dumps(finite(value), ensure_ascii=False, default=msgspec.structs.asdict)
    # Half an emoji, as scrapers leave them, cannot be UTF-8 but is a valid JSON escape.
    return text.encode("utf-8", "backslashreplace")


def to_line(document: Document) -> bytes:
    return to_json(document.to_dict()) + b"\n"


def from_line(line: bytes) -> Document:
    return Document.from_dict(json.loads(line))


def json_array(values: Iterable[Any]) -> Iterator[bytes]:
    opening = b"[\n"
    for value in values:
        yield opening + to_json(value)
        opening = b",\n"
    yield b"\n]\n" if opening == b",\n" else b"[]\n"


def write_jsonl(documents: Iterable[Document], notes: Notes) -> Iterator[bytes]:
    return map(to_line, documents)


def write_json(documents: Iterable[Document], notes: Notes) -> Iterator[bytes]:
    return json_array(document.to_dict() for document in documents)


def write_lines(values: Iterable[Any], notes: Notes) -> Iterator[bytes]:
    return (to_json(value) + b"\n" for value in values)


def write_array(values: Iterable[Any], notes: Notes) -> Iterator[bytes]:
    return json_array(values)
