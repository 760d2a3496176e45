"""Baidu's DuEE 1.0, and DuEE-Fin, which gives no offsets."""

import re
from typing import Any

import msgspec
from msgspec import Struct

from eventx_jax.document import Argument, Document, Event, Span
from eventx_jax.formats.notes import Notes


class _Argument(Struct):
    role: str
    argument: str
    argument_start_index: int | None = None
    alias: list[Any] = []


class _Event(Struct):
    event_type: str
    trigger: str
    trigger_start_index: int | None = None
    arguments: list[_Argument] = []


def read_duee(record: dict[str, Any], place: str, notes: Notes) -> Document:
    record = dict(record)
    listed = msgspec.convert(record.pop("event_list", None) or [], list[_Event], strict=False)
    document = Document.from_dict(record)

    def locate(words: str, start: int | None, kind: str) -> Span | None:
        if start is None:
            starts = [match.start() for match in re.finditer(re.escape(words), document.text)]
            if len(starts) != 1:
                notes.lose(f"{kind} with no offset that the text does not have exactly once", place)
                return None
            start = starts[0]
        return Span(start, start + len(words), words)

    for each in listed:
        if trigger := locate(each.trigger, each.trigger_start_index, "triggers"):
            event = Event(trigger=trigger, type=each.event_type.strip())
            for argument in each.arguments:
                notes.lose("aliases of arguments", place, len(argument.alias))
                if span := locate(argument.argument, argument.argument_start_index, "arguments"):
                    event.arguments.append(Argument(*span.bounds, span.text, argument.role.strip()))
            document.events.append(event)
    document.check()
    return document
