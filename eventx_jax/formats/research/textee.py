"""The JSON of OneIE, and of TextEE and GENEVA, which follow it. Its offsets count tokens."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from eventx_jax import keys
from eventx_jax.document import Argument, Event
from eventx_jax.errors import EventXError
from eventx_jax.formats.records import text_key, to_document, unknown_keys, unlabelled, with_text
from eventx_jax.formats.research.tokens import Tokenized
from eventx_jax.formats.source import Record, Source

ID_KEYS = ("id", "wnd_id", "sent_id")  # doc_id is shared by a document's sentences
LABEL_KEYS = ("event_mentions", "entity_mentions", "relation_mentions")
TOKEN_KEYS = ("tokens", "pieces", "token_lens", "sentence_starts")


class _Trigger(Struct):
    start: int
    end: int
    text: str | None = None


class _Entity(_Trigger):
    id: str | int | None = None
    entity_type: Any = None


class _Argument(Struct):
    """TextEE gives its offsets. OneIE gives only those of its entity."""

    role: str
    entity_id: str | int | None = None
    text: str | None = None
    start: int | None = None
    end: int | None = None


class _Event(Struct):
    event_type: str
    trigger: _Trigger
    arguments: list[_Argument] = []
    id: Any = None


class _Labels(Struct):
    event_mentions: list[_Event]
    entity_mentions: list[_Entity] | None = None
    relation_mentions: list[Any] | None = None


class _Tokens(Struct):
    tokens: list[str]


def is_textee(record: dict[str, Any]) -> bool:
    match record:
        case {"tokens": list(), "event_mentions": [] | [{"trigger": dict()}, *_]}:
            return True
    return False


def read_textee(record: dict[str, Any], place: str, source: Source) -> Iterator[Record]:
    """Its id and text are the same with and without labels, so that predictions can be scored against it."""
    tokens = msgspec.convert(record, _Tokens).tokens
    rest = unlabelled({key: value for key, value in record.items() if key not in (*LABEL_KEYS, *TOKEN_KEYS)})
    rest["id"] = next((rest.pop(key) for key in ID_KEYS if rest.get(key) is not None), None)
    if text_key(rest, source) or source.options.text_column:
        rest = with_text(rest, source)
    given = rest.get("text")
    tokenized = Tokenized.within(given, tokens) if isinstance(given, str) else None
    if tokenized is None:
        tokenized = Tokenized.joined(tokens)
        if given:
            rest[key := keys.free_key("text", rest)] = given
            source.notes.lose(f"texts that differ from their tokens, which are joined instead (see {key!r})", place)
    document = to_document(rest | {"text": tokenized.text}, place, source, has_text=True)
    if source.options.labelled:
        labels = msgspec.convert(record, _Labels, strict=False)
        entities = {each.id: each for each in labels.entity_mentions or () if each.id is not None}
        document.events = [_event(each, entities, tokenized) for each in labels.event_mentions]
        _count_losses(labels, record["event_mentions"], place, source)
    yield Record(place, document)


def _event(listed: _Event, entities: dict[str | int, _Entity], tokenized: Tokenized) -> Event:
    trigger = tokenized.span(listed.trigger.start, listed.trigger.end, listed.trigger.text)
    arguments = [_argument(each, entities, tokenized) for each in listed.arguments]
    return Event(trigger=trigger, type=listed.event_type.strip(), arguments=arguments)


def _argument(listed: _Argument, entities: dict[str | int, _Entity], tokenized: Tokenized) -> Argument:
    if listed.start is not None and listed.end is not None:
        span = tokenized.span(listed.start, listed.end, listed.text)
    elif listed.entity_id in entities:
        entity = entities[listed.entity_id]
        span = tokenized.span(entity.start, entity.end, listed.text or entity.text)
    else:
        raise EventXError(
            f"the argument {listed.text or listed.role!r} has no offsets, "
            f'and "entity_mentions" has none with its id, {listed.entity_id!r}'
        )
    return Argument(span.start, span.end, span.text, listed.role.strip())


def _count_losses(labels: _Labels, events: list[dict[str, Any]], place: str, source: Source) -> None:
    used = {argument.entity_id for event in labels.event_mentions for argument in event.arguments} - {None}
    entities = labels.entity_mentions or []
    arguments = [argument for event in events for argument in event.get("arguments", ())]
    lose = source.notes.lose
    lose("entities that are no argument", place, sum(each.id not in used for each in entities))
    lose("the entity types of arguments", place, sum(each.id in used and bool(each.entity_type) for each in entities))
    lose("relations between entities", place, len(labels.relation_mentions or ()))
    triggers = [event["trigger"] for event in events]
    unknown = unknown_keys(events, _Event) + unknown_keys(triggers, _Trigger) + unknown_keys(arguments, _Argument)
    lose("unknown keys of events, triggers and arguments", place, unknown)
