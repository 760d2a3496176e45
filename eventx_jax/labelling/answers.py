"""What a language model answers: events whose spans are quoted, since it cannot count characters."""

import json
from typing import Any

import msgspec
from msgspec import Struct


class Failure(Exception):
    """A request gave no answer that can be used. That never means a text with no events."""


class Outage(Failure):
    """The server was out of reach, busy or broken, whatever the text."""


class Rejection(Failure):
    """The address, the key or the model's name is wrong, so every other request would fail too."""


class Quote(Struct, forbid_unknown_fields=True):
    text: str
    context: str | None = None  # with the words around it, which tell its occurrences apart


class QuotedArgument(Quote, kw_only=True):
    role: str


class QuotedEvent(Struct, forbid_unknown_fields=True):
    type: str
    trigger: Quote
    arguments: list[QuotedArgument] = []
    attributes: dict[str, Any] = {}


class Answer(Struct, forbid_unknown_fields=True):
    events: list[QuotedEvent]


def parse_answer(content: str) -> Answer:
    # A server that does not enforce the format lets its model wrap the JSON in Markdown.
    bare = content.strip().removeprefix("```json").strip("`")
    try:
        return msgspec.convert(json.loads(bare), Answer)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise Failure(f"the answer is not the JSON that was asked for ({error})") from None
