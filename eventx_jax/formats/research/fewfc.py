"""FewFC's JSON, in which the trigger is one of an event's mentions; and CasEE's, which sets it apart."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from eventx_jax.document import Argument, Event, Span
from eventx_jax.errors import EventXError
from eventx_jax.formats.records import to_document, unknown_keys
from eventx_jax.formats.source import Record, Source

SAMPLE_KEYS = {"content", "occur", "type", "triggers", "index", "args"}  # of CasEE's cascading_sampled/


class _Words(Struct):
    span: tuple[int, int]
    word: str


class _Mention(_Words):
    role: str


class _Event(Struct):
    type: str
    mentions: list[_Mention] = []
    trigger: _Words | None = None
    args: dict[str, list[_Words]] = {}


class _Labels(Struct):
    events: list[_Event] | None = None


def is_fewfc(record: dict[str, Any]) -> bool:
    """Or CasEE's. EventX's own events are under the same key, and each has a trigger with a start."""
    match record.get("events"):
        case [{"trigger": {"start": _}}, *_]:
            return False
        case [{"mentions": list()} | {"trigger": {"span": _}}, *_]:
            return True
    return "events" not in record and record.keys() >= SAMPLE_KEYS


def read_fewfc(record: dict[str, Any], place: str, source: Source) -> Iterator[Record]:
    if "events" not in record and record.keys() >= SAMPLE_KEYS:
        raise EventXError(
            "is one of CasEE's cascading samples, each of which has only some of its text's events; "
            "give the file in data/ that they were made from"
        )
    listed = msgspec.convert(record, _Labels, strict=False).events or []
    document = to_document(record | {"events": None}, place, source)
    document.events = [event for each in listed if (event := _event(each, place, source))]
    document.check()
    source.notes.lose("unknown keys of events, triggers and arguments", place, _unknown(record.get("events") or []))
    if listed and not document.events:
        source.notes.lose("texts none of whose events could be placed", place)
    else:
        yield Record(place, document)


def _event(listed: _Event, place: str, source: Source) -> Event | None:
    triggers: list[_Words] = [listed.trigger] if listed.trigger else []
    triggers += [each for each in listed.mentions if each.role == "trigger"]
    if not triggers:
        source.notes.lose("events with no trigger", place)
        return None
    source.notes.lose("an event's triggers after its first", place, len(triggers) - 1)
    roles: list[tuple[str, _Words]] = [(each.role, each) for each in listed.mentions if each.role != "trigger"]
    roles += [(role, each) for role, several in listed.args.items() for each in several]
    arguments = [Argument(*each.span, each.word, role.strip()) for role, each in roles]
    return Event(trigger=Span(*triggers[0].span, triggers[0].word), type=listed.type.strip(), arguments=arguments)


def _unknown(events: list[dict[str, Any]]) -> int:
    mentions = [each for event in events for each in event.get("mentions", ())]
    words = [each for event in events for several in event.get("args", {}).values() for each in several]
    words += [event["trigger"] for event in events if event.get("trigger")]
    return unknown_keys(events, _Event) + unknown_keys(mentions, _Mention) + unknown_keys(words, _Words)
