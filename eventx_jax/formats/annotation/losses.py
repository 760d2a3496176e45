"""What annotation tools have no place for. Their writers count it."""

import re
from typing import Any

from eventx_jax.document import Document, Event
from eventx_jax.formats.notes import Notes

# It becomes part of a label, so it must be a short choice, such as "possible", and not an id or a remark.
CHOICE = re.compile(r"[^()=\s](?:[^()=\r\n]{0,30}[^()=\s])?")
NO_CHOICE = re.compile(r"(?i)(.*[\W_])?id|\d+")


def _is_simple(name: str, value: Any) -> bool:
    if not CHOICE.fullmatch(name) or NO_CHOICE.fullmatch(name):
        return False
    return value is True or (isinstance(value, str) and bool(CHOICE.fullmatch(value)))


def simple_attributes(event: Event) -> dict[str, str | bool]:
    """Those that a person could set with a click."""
    return {name: value for name, value in event.attributes.items() if _is_simple(name, value)}


def count_losses(document: Document, place: str, notes: Notes, span_scores_kept: bool = False) -> None:
    events = document.events
    arguments = [argument for event in events for argument in event.arguments]
    scored: list[Any] = document.relations if span_scores_kept else [*events, *arguments, *document.relations]
    notes.lose("scores", place, sum(each.score is not None for each in scored))
    notes.lose("arguments' values", place, sum(each.value is not None for each in arguments))
    notes.lose("events' evidence", place, sum(each.evidence is not None for each in events))
    others = sum(len(event.attributes) - len(simple_attributes(event)) for event in events)
    notes.lose("events' keys that are not a yes or a short choice", place, others)
