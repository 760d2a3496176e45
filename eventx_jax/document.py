"""The one data type: gold and prediction are both a `Document`."""

import re
from collections.abc import Callable
from typing import Any, Self, TypedDict

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from eventx_jax.errors import EventXError

MAX_CHARACTERS = 20_000_000
MAX_DEPTH = 100  # of the lists and objects in a record
SYMMETRIC_RELATIONS = frozenset({"Accompany", "Concurrency"})
EVENT_KEYS = frozenset({"trigger", "type", "score", "negated", "arguments", "evidence"})
UNREAD = "unread_text"  # the field that lists the passages which a model could not read
# Other keys of an event become its attributes, so one that is only misspelt would lose its labels unnoticed.
NEAR_MISSES = {
    "arguments": re.compile(r"(?i)(event.?)?arg(ument)?s?(.?list)?"),  # args
    "type": re.compile(r"(?i)(event.?)?types?"),  # event_type
    "negated": re.compile(r"(?i)(is.?)?negat(ed|ion)"),  # is_negated
}


Interval = TypedDict("Interval", {"from": str, "to": str})  # in ISO 8601, and the report's local time
Value = dict[str, Any] | list[Any] | str | int | float | bool | None  # an Interval, or whatever a user's own data has


class Span(Struct, omit_defaults=True, repr_omit_defaults=True):
    """Half-open code-point offsets into the untouched text."""

    start: int
    end: int
    text: str

    @property
    def bounds(self) -> tuple[int, int]:
        return self.start, self.end


class Argument(Span):
    role: str
    score: float | None = None
    shared: bool = False
    value: Value = None

    @property
    def interval(self) -> Interval | None:
        """Its value, if that is a time's."""
        match self.value:
            case {"from": str(start), "to": str(end)}:
                return {"from": start, "to": end}
        return None


class Event(Struct, omit_defaults=True, repr_omit_defaults=True, kw_only=True):
    trigger: Span
    type: str | None = None
    score: float | None = None
    negated: bool = False
    arguments: list[Argument] = []
    evidence: Any = None  # on request: the noun recogniser's features, or the chance of each attribute
    fields: dict[str, Any] = {}  # its other keys, such as "modality"

    @property
    def attributes(self) -> dict[str, Any]:
        """Whatever is said of the event beside its type, by name. One that does not apply is absent."""
        return {"negated": True, **self.fields} if self.negated else self.fields

    @property
    def modality(self) -> str | None:
        """How it is told, if not as fact: "possible", "generic", "drill" or "figurative"."""
        return self.fields.get("modality")

    @property
    def is_fact(self) -> bool:
        """Whether it is told as having happened."""
        return not (self.negated or self.modality)

    @property
    def marks(self) -> list[str]:
        """Its attributes in words, as views show them: "negated", "modality: drill"."""
        return [name if value is True else f"{name}: {value}" for name, value in self.attributes.items()]

    def set_attribute(self, name: str, value: Any) -> None:
        """None takes it away."""
        if name == "negated":
            self.negated = bool(value)
        elif value is None:
            self.fields = {other: each for other, each in self.fields.items() if other != name}
        else:
            self.fields = self.fields | {name: value}


class Relation(Struct, omit_defaults=True, repr_omit_defaults=True):
    """`source` and `target` are positions in the document's events."""

    type: str
    source: int
    target: int
    score: float | None = None


class Thresholds(Struct, frozen=True):
    """The lowest score at which each kind of output is kept."""

    trigger: float = 0.0
    argument: float = 0.0
    relation: float = 0.0
    by_relation: dict[str, float] = {}
    attribute: float = 0.5
    by_attribute: dict[str, float] = {}

    def for_attribute(self, name: str) -> float:
        return self.by_attribute.get(name, self.attribute)

    def for_relation(self, name: str) -> float:
        return self.by_relation.get(name, self.relation)


class Document(Struct, omit_defaults=True, repr_omit_defaults=True, kw_only=True):
    """A text and its events. `fields` holds the record's other keys, which pass through untouched."""

    id: str | int | None = None
    text: str
    events: list[Event] = []
    relations: list[Relation] = []
    fields: dict[str, Any] = {}

    def __post_init__(self) -> None:
        if len(self.text) > MAX_CHARACTERS:
            raise EventXError(f"the text has more than {MAX_CHARACTERS:,} characters; split it into several")

    @classmethod
    def from_dict(cls, record: Any) -> Self:
        """Build and check a document from a parsed JSONL record."""
        if not isinstance(record, dict):
            raise EventXError(f'expected an object such as {{"text": "…"}}, got {type(record).__name__}')
        if "text" not in record:
            raise EventXError(f'the record has no "text"; its keys are {list(record)}')
        _check_depth(record, MAX_DEPTH)
        fields = dict(record)
        known = {key: fields.pop(key, None) for key in ("id", "events", "relations")}
        known = {key: value for key, value in known.items() if value is not None} | {"text": fields.pop("text")}
        if isinstance(known.get("events"), list):
            known["events"] = [_with_fields_apart(event) for event in known["events"]]
        try:
            document = msgspec.convert(known, cls, strict=False)  # data frames write offsets as 6.0
        except msgspec.ValidationError as error:
            raise EventXError(str(error)) from None
        for event in document.events:
            event.type = event.type and event.type.strip()
            for argument in event.arguments:
                argument.role = argument.role.strip()
        for relation in document.relations:
            relation.type = relation.type.strip()
        document.fields = fields
        document.check()
        return document

    def to_input(self) -> dict[str, Any]:
        """The record, less its events and relations."""
        return ({} if self.id is None else {"id": self.id}) | {"text": self.text, **self.fields}

    def to_dict(self) -> dict[str, Any]:
        record = self.to_input() | {"events": msgspec.to_builtins(self.events)}
        for event in record["events"]:
            event.update(event.pop("fields", ()))
            event.setdefault("arguments", [])
        if self.relations:
            record["relations"] = msgspec.to_builtins(self.relations)
        return record

    def _repr_html_(self) -> str:
        """How a notebook draws it."""
        from eventx_jax.viewer.shell import frame

        return frame(self.to_dict())

    def check(self) -> None:
        """Raise unless every span matches the text and every relation joins two events."""
        for event in self.events:
            for span in (event.trigger, *event.arguments):
                self.check_span(span)
        for relation in self.relations:
            if not (0 <= relation.source < len(self.events) and 0 <= relation.target < len(self.events)):
                raise EventXError(
                    f"a {relation.type} relation joins events {relation.source} and {relation.target}, "
                    f"but there are {len(self.events)} events, numbered from 0"
                )

    def check_span(self, span: Span) -> None:
        if not 0 <= span.start < span.end <= len(self.text):
            raise EventXError(
                f"the span {span.text!r} has offsets {span.start}:{span.end}, "
                f"which are empty or outside the text's {len(self.text)} characters"
            )
        if (found := self.text[span.start : span.end]) != span.text:
            raise EventXError(
                f"the span says {span.text!r}, but the text at {span.start}:{span.end} is {found!r}; "
                "offsets count code points from 0 and exclude the end"
            )

    def keeping(self, is_wanted: Callable[[Event], bool]) -> Self:
        """A copy with only some of its events, and the relations between those."""
        kept = [old for old, event in enumerate(self.events) if is_wanted(event)]
        position = {old: new for new, old in enumerate(kept)}
        relations = [
            replace(each, source=position[each.source], target=position[each.target])
            for each in self.relations
            if each.source in position and each.target in position
        ]
        return replace(self, events=[self.events[old] for old in kept], relations=relations)

    def above(self, thresholds: Thresholds) -> Self:
        """A copy without the outputs that score below `thresholds`. Unscored ones stay."""

        def passes(item: Event | Argument | Relation, threshold: float) -> bool:
            return item.score is None or item.score >= threshold

        kept = self.keeping(lambda event: passes(event, thresholds.trigger))
        events = [
            replace(event, arguments=[each for each in event.arguments if passes(each, thresholds.argument)])
            for event in kept.events
        ]
        for event in (each for each in events if isinstance(each.evidence, dict)):
            for name in event.attributes:
                if event.evidence.get(name, 1) < thresholds.for_attribute(name):
                    event.set_attribute(name, None)
        relations = [each for each in kept.relations if passes(each, thresholds.for_relation(each.type))]
        return replace(self, events=events, relations=relations)


def _with_fields_apart(event: Any) -> Any:
    """An event's record, with the keys that `Event` has no name for under "fields"."""
    if not isinstance(event, dict) or event.keys() <= EVENT_KEYS:
        return event
    others = {key: value for key, value in event.items() if key not in EVENT_KEYS and value is not None}
    for wanted, near_miss in NEAR_MISSES.items():
        if wanted not in event and (found := next(filter(near_miss.fullmatch, others), None)):
            raise EventXError(f'an event has "{found}" but no "{wanted}"; rename that key')
    return event | {"fields": others}


def _check_depth(value: dict | list, room: int) -> None:
    if not room:
        raise EventXError(f"the record's lists and objects are nested over {MAX_DEPTH} deep; flatten them")
    for inner in value.values() if isinstance(value, dict) else value:
        if isinstance(inner, (dict, list)):
            _check_depth(inner, room - 1)
