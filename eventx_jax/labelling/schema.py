"""The schema file: the user's types, roles and attributes, each described in words, and some examples."""

import tomllib
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from eventx_jax.document import EVENT_KEYS, NEAR_MISSES
from eventx_jax.errors import EventXError
from eventx_jax.labelling.answers import Quote, QuotedArgument, QuotedEvent

Descriptions = dict[str, str]  # by name


class EventType(Struct, forbid_unknown_fields=True):
    description: str
    roles: Descriptions = {}


class Attribute(Struct, forbid_unknown_fields=True):
    description: str
    values: Descriptions = {}  # with none, it is a yes or a no


class ExampleEvent(Struct, forbid_unknown_fields=True):
    type: str
    trigger: str | Quote
    arguments: dict[str, str | Quote | list[str | Quote]] = {}  # by role
    attributes: dict[str, str | bool] = {}

    def quoted(self) -> QuotedEvent:
        arguments = [
            QuotedArgument(quote.text, quote.context, role=role)
            for role, given in self.arguments.items()
            for quote in map(_as_quote, given if isinstance(given, list) else [given])
        ]
        return QuotedEvent(self.type, _as_quote(self.trigger), arguments, self.attributes)


class Example(Struct, forbid_unknown_fields=True):
    text: str
    events: list[ExampleEvent] = []


class LabelSchema(Struct, forbid_unknown_fields=True):
    types: Annotated[dict[str, EventType], Meta(min_length=1)]
    instructions: str = ""
    roles: Descriptions = {}  # that every type has
    attributes: dict[str, Attribute] = {}
    examples: list[Example] = []

    def roles_of(self, type_name: str) -> Descriptions:
        return self.roles | self.types[type_name].roles

    def all_roles(self) -> list[str]:
        return list(dict.fromkeys(role for name in self.types for role in self.roles_of(name)))

    def allows(self, attribute: str, value: object) -> bool:
        if attribute not in self.attributes:
            return False
        values = self.attributes[attribute].values
        return value in list(values) if values else value is True


def _as_quote(given: str | Quote) -> Quote:
    return Quote(given) if isinstance(given, str) else given


def read_schema(path: Path) -> LabelSchema:
    try:
        schema = _convert(tomllib.loads(path.read_text(encoding="utf-8-sig")))
        _check_names(schema)
    except UnicodeDecodeError:
        raise EventXError(f"{path}: a TOML file must be saved as UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        advice = 'a name with spaces or Chinese in it needs quotes, as in [types."收购"]'
        raise EventXError(f"{path}: not TOML: {error}; {advice}") from None
    except (msgspec.ValidationError, EventXError) as error:
        raise EventXError(f"{path}: {error}") from None
    return schema


def _convert(tables: dict) -> LabelSchema:
    # msgspec's errors do not say which entry of a table is at fault, so each is tried alone first.
    for section, kind in (("types", EventType), ("attributes", Attribute)):
        if isinstance(entries := tables.get(section), dict):
            for name, entry in entries.items():
                try:
                    msgspec.convert(entry, kind)
                except msgspec.ValidationError as error:
                    raise EventXError(f"[{section}.{name}]: {error}") from None
    return msgspec.convert(tables, LabelSchema)


def _check_names(schema: LabelSchema) -> None:
    values = [value for attribute in schema.attributes.values() for value in attribute.values]
    for name in (*schema.types, *schema.all_roles(), *schema.attributes, *values):
        if not name or name != name.strip():
            raise EventXError(f"the name {name!r} is empty, or begins or ends with white space")
    for name, attribute in schema.attributes.items():
        if name == "negated":
            if attribute.values:
                raise EventXError("the attribute 'negated' is a yes or a no, and takes no values")
        elif name in EVENT_KEYS or any(pattern.fullmatch(name) for pattern in NEAR_MISSES.values()):
            raise EventXError(f"the attribute {name!r} would be taken for another key of an event; rename it")
