"""A record of JSON, Parquet or a table, as a document."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec import Struct

from eventx_jax import keys
from eventx_jax.document import Argument, Document, Relation, Span
from eventx_jax.errors import EventXError
from eventx_jax.formats.jsonl import Value, finite
from eventx_jax.formats.source import Record, Source

LABEL_KEYS = ("events", "relations")
LIKE_EVENTS = re.compile(r"(?i)events?(.?(list|mentions?))?|事件(列表)?")  # Events, event_mentions
LIKE_LABELS = re.compile(r"(?i)labels?|annotations?|entit(y|ies)(.?mentions)?|spans|triggers|spo_list")


def objects(found: Value, source: Source, is_record: Callable[[dict[str, Any]], bool]) -> Iterator[Value]:
    """The record itself; or those that it wraps, as an API's `{"status": "ok", "articles": […]}` does.

    `is_record` tells one that may have no text of its own, but lists of things that do.
    """
    place, value = found
    if not isinstance(value, dict):
        source.notes.reject(f'{place}: expected an object such as {{"text": "…"}}, got {type(value).__name__}')
        return
    is_whole = text_key(value, source) or is_record(value)
    lists = [] if is_whole else [key for key, each in value.items() if _holds_records(each, source)]
    if len(lists) != 1:
        yield Value(f"{place} (id {value['id']!r})" if value.get("id") not in (None, "") else place, value)
        return
    source.notes.guess(f"the records are those under {lists[0]!r}", place)
    source.notes.lose("keys beside a list of records", place, len(value) - 1)
    for number, inner in enumerate(value[lists[0]], 1):
        yield from objects(Value(f"{place}, item {number}", inner), source, is_record)


def _holds_records(value: Any, source: Source) -> bool:
    return bool(isinstance(value, list) and value and isinstance(value[0], dict) and text_key(value[0], source))


def text_names(source: Source) -> tuple[str, ...]:
    return (source.options.text_column,) if source.options.text_column else keys.TEXT


def text_key(record: dict[str, Any], source: Source) -> str | None:
    """The likeliest name, unless its value is empty and another's is not."""
    found = keys.find_keys(record, text_names(source))
    if not found:
        return None
    if record[found[0]] not in ("", None):
        return found[0]
    return next((key for key in found if isinstance(record[key], str) and record[key].strip()), found[0])


def say_text_column(name: str, source: Source) -> None:
    if name != "text" and not source.options.text_column:
        source.notes.guess(f"the text is in {name!r} (--text-column names another)", source.name)


def with_text(record: dict[str, Any], source: Source) -> dict[str, Any]:
    """With its text under "text"."""
    key = text_key(record, source)
    if key is None:
        wanted = source.options.text_column or "text"
        raise EventXError(f'the record has no "{wanted}"; its keys are {list(record)}. Name one with --text-column')
    if key == "text":
        return record
    say_text_column(key, source)
    renamed = {key: "text", "text": keys.free_key("text", record)}
    return {renamed.get(name, name): value for name, value in record.items()}


def unlabelled(record: dict[str, Any]) -> dict[str, Any]:
    """Without its events and relations. Words under those names are the user's own, and move to `events_1`."""
    own = {keys.free_key(key, record): record[key] for key in LABEL_KEYS if isinstance(record.get(key), str)}
    return record | own | dict.fromkeys(LABEL_KEYS)


def to_document(record: dict[str, Any], place: str, source: Source, has_text: bool = False) -> Document:
    """With `has_text`, the text is known to be under "text" already."""
    record = record if has_text else with_text(record, source)
    if isinstance(identifier := record.get("id"), float):
        record = record | {"id": finite(identifier)}  # a data frame's missing id
    document = Document.from_dict(record)
    if (cleaned := finite(document.fields)) != document.fields:
        source.notes.lose("records' NaN and infinities, which are now null", place)
        document.fields = cleaned
    return document


def unknown_keys(parts: Iterable[dict[str, Any]], kind: type[Struct]) -> int:
    """How many are lost when each of `parts` is read as a `kind`."""
    return sum(key not in kind.__struct_fields__ for part in parts for key in part)


def read_own(record: dict[str, Any], place: str, source: Source) -> Iterator[Record]:
    """EventX's own form, of which a record with no labels is the simplest case."""
    if not source.options.labelled:
        yield Record(place, to_document(unlabelled(record), place, source))
        return
    document = to_document(record, place, source)
    if not document.events:
        _notice_unread_labels(document, place, source)
    unknown = unknown_keys(record.get("relations") or [], Relation)
    for event in record.get("events") or []:
        unknown += unknown_keys([event["trigger"]], Span) + unknown_keys(event.get("arguments", []), Argument)
    source.notes.lose("unknown keys of triggers, arguments and relations", place, unknown)
    yield Record(place, document)


def _notice_unread_labels(document: Document, place: str, source: Source) -> None:
    """Such a record would train as one in which nothing happens."""
    for key, value in document.fields.items():
        first = value[0] if isinstance(value, list) and value else value
        if not isinstance(first, (dict, list)) or not first:
            continue
        are_events = LIKE_EVENTS.fullmatch(key) or any("trigger" in str(inner).lower() for inner in first)
        if are_events and not source.options.plain:
            raise EventXError(f'has labels under "{key}", in no form that is read; EventX\'s go under "events"')
        if are_events or LIKE_LABELS.fullmatch(key):
            source.notes.lose(f'records\' labels under "{key}", which are in no form that is read', place)
