"""Baidu's DuEE 1.0, and DuEE-Fin, which gives no offsets."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from eventx_jax.document import Argument, Event, Span
from eventx_jax.formats.records import to_document
from eventx_jax.formats.source import Record, Source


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


def is_duee(record: dict[str, Any]) -> bool:
    return "event_list" in record


def read_duee(record: dict[str, Any], place: str, source: Source) -> Iterator[Record]:
    record = dict(record)
    listed = msgspec.convert(record.pop("event_list", None) or [], list[_Event], strict=False)
    document = to_document(record, place, source)
    document.events = [event for each in listed if (event := _placed(each, document.text, place, source))]
    document.check()
    if listed and not document.events:
        source.notes.lose("texts none of whose events could be placed", place)
    else:
        yield Record(place, document)


def _placed(listed: _Event, text: str, place: str, source: Source) -> Event | None:
    """The trigger is the occurrence nearest its arguments, and each argument the one nearest that."""
    triggers = _starts(listed.trigger, listed.trigger_start_index, text)
    if not triggers:
        source.notes.lose("triggers that the text does not have", place)
        return None
    every = [(each, _starts(each.argument, each.argument_start_index, text)) for each in listed.arguments]
    found = [(each, starts) for each, starts in every if starts]
    source.notes.lose("arguments that the text does not have", place, len(every) - len(found))
    source.notes.lose("aliases of arguments", place, sum(len(each.alias) for each in listed.arguments))
    if len(triggers) > 1 or any(len(starts) > 1 for _, starts in found):
        source.notes.guess("words with no offset are placed where a trigger and its arguments lie closest", place)

    start = min(triggers, key=lambda at: sum(abs(_nearest(starts, at) - at) for _, starts in found))
    event = Event(trigger=Span(start, start + len(listed.trigger), listed.trigger), type=listed.event_type.strip())
    for each, starts in found:
        at = _nearest(starts, start)
        event.arguments.append(Argument(at, at + len(each.argument), each.argument, each.role.strip()))
    return event


def _starts(words: str, given: int | None, text: str) -> list[int]:
    if given is not None:
        return [given]
    return [match.start() for match in re.finditer(re.escape(words), text)] if words else []


def _nearest(starts: list[int], at: int) -> int:
    after = bisect_left(starts, at)
    return min(starts[max(after - 1, 0) : after + 1], key=lambda start: abs(start - at))
