"""The XML of the Chinese Emergency Corpus, with the slips that its files contain."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from eventx_jax.document import Argument, Document, Event, Relation, Span
from eventx_jax.errors import EventXError
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.source import Record, Source
from eventx_jax.formats.xml import parse_xml, report_id, root_name
from eventx_jax.times.dates import parse_date

TYPES = {"action", "emergency", "movement", "operation", "perception", "stateChange", "statement"}
ROLES = {role.lower(): role for role in ("Time", "Location", "Participant", "Object", "Means")}
ROLES |= {"obeject": "Object", "title": "Time", "paragraph": "Participant"}
RELATION_ENDS = {
    "Causal": ("cause_eid", "effect_eid"),
    "Follow": ("bevent_eid", "aevent_eid"),
    "Thoughtcontent": ("thoughtevent_eid", "thoughtcontent_eids"),
    "Composite": ("fevent_eid", "sevent_eids"),
    "Accompany": ("accompanya_eid", "accompanyb_eid"),
    "Concurrency": ("concurrencya_eid", "concurrencyb_eid"),
}


@dataclass
class _Content:
    """The text of `<Content>`, and where each of its elements lies in it."""

    pieces: list[str] = field(default_factory=list)
    length: int = 0
    bounds: dict[Element, tuple[int, int]] = field(default_factory=dict)

    def add(self, piece: str) -> None:
        self.pieces.append(piece)
        self.length += len(piece)

    def walk(self, element: Element) -> None:
        start = self.length
        self.add((element.text or "").strip())
        for child in element:
            self.walk(child)
            self.add((child.tail or "").strip())
            if element.tag == "Content" and child.tag == "Paragraph":
                self.add("\n")
        self.bounds[element] = start, self.length


def is_cec(source: Source) -> bool:
    return root_name(source) == "Body"


def read_cec(source: Source) -> Iterator[Record]:
    yield Record(source.name, _report(parse_xml(source), report_id(source), source.name, source.notes))


def _report(root: Element, name: str, place: str, notes: Notes) -> Document:
    body = root.find("Content")
    if body is None:
        raise EventXError(f"<{root.tag}> has no <Content>, so this is not CEC's XML, TimeML or a feed")
    content = _Content()
    content.walk(body)
    text = "".join(content.pieces).rstrip("\n")
    spans = {node: Span(start, end, text[start:end]) for node, (start, end) in content.bounds.items() if start < end}

    triggers = {node: spans[denoter] for node in body.iter("Event") if (denoter := node.find("Denoter")) in spans}
    events = {node: _event(node, triggers[node]) for node in sorted(triggers, key=lambda node: triggers[node].bounds)}
    numbered: dict[int, list[Element]] = {}
    for node in events:
        if number := re.search(r"\d+", node.get("eid", "")):
            numbered.setdefault(int(number[0]), []).append(node)

    for owner in body.iter("Event"):
        for child in _own_elements(owner):
            if child.tag.lower() not in ROLES or child not in spans:
                continue
            argument = Argument(*spans[child].bounds, spans[child].text, ROLES[child.tag.lower()])
            if owner in events:
                events[owner].arguments.append(argument)
            ids = ",".join(value for key, value in child.items() if key.lower().endswith("id"))
            if len(named := list(_numbers(ids, numbered))) > 1:
                for node in {node for number in named for node in numbered.get(number, []) if node is not owner}:
                    events[node].arguments.append(replace(argument, shared=True))
    for event in events.values():
        event.arguments.sort(key=lambda argument: argument.bounds)

    order = {node: index for index, node in enumerate(events)}
    position = {number: order[nodes[0]] for number, nodes in numbered.items() if len(nodes) == 1}
    relations = _relations(root, position, place, notes)
    notes.lose("events with no trigger", place, len(list(body.iter("Event"))) - len(events))
    notes.lose("types that are not one of CEC's seven", place, sum(not event.type for event in events.values()))
    fields = {"title": title} if (title := root.findtext("Title", "").strip()) else {}
    if reported := root.findtext("ReportTime", "").strip():
        fields["date"] = date.isoformat() if (date := parse_date(re.sub(r"^\D+", "", reported))) else reported
    return Document(id=name, text=text, events=list(events.values()), relations=relations, fields=fields)


def _event(node: Element, trigger: Span) -> Event:
    denoter = node.findall("Denoter")[0]
    kind = denoter.get("type") or denoter.get("tpye")
    negated = "negative" in (node.get("polarity"), denoter.get("polarity"))
    return Event(trigger=trigger, type=kind if kind in TYPES else None, negated=negated)


def _own_elements(node: Element) -> Iterator[Element]:
    """Everything under `node` that is not part of an inner event."""
    for child in node:
        if child.tag != "Event":
            yield child
            yield from _own_elements(child)


def _numbers(ids: str, known: Iterable[int]) -> Iterator[int]:
    """The event numbers in a list such as `e2,e4-e6`. A range is cut to the `known` events."""
    for first, last in re.findall(r"(\d+)(?:-[a-z]?(\d+))?", ids):
        if last:
            yield from (number for number in sorted(known) if int(first) <= number <= int(last))
        else:
            yield int(first)


def _relations(root: Element, position: dict[int, int], place: str, notes: Notes) -> list[Relation]:
    found: set[tuple[int, int, str]] = set()
    for node in root.iter("eRelation"):
        kind = node.get("relType", "").rstrip("0123456789")
        sources, targets = (
            [position[number] for number in _numbers(node.get(end, ""), position) if number in position]
            for end in RELATION_ENDS.get(kind, ("", ""))
        )
        pairs = {(source, target, kind) for source in sources for target in targets if source != target}
        notes.lose("relations that do not name two different events", place, not pairs)
        found |= pairs
    return [Relation(kind, source, target) for source, target, kind in sorted(found)]
