"""Events as span-and-link tools hold them: a trigger span, with links to its arguments that are labelled by role."""

import re
from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from eventx_jax.document import EVENT_KEYS, SYMMETRIC_RELATIONS, Argument, Document, Event, Relation, Span
from eventx_jax.errors import EventXError
from eventx_jax.formats.annotation.losses import simple_attributes
from eventx_jax.formats.notes import Notes

# `fire trigger (negated) (modality=drill)`, or `火灾触发词`, as PaddleNLP UIE's users write it.
TRIGGER_LABEL = re.compile(
    r"(?:(?:(?P<type>.*?)[\s_:-])??(?i:trigger)|(?P<chinese_type>.*)触发词)(?P<marks>(?:\s\([^()]+\))*)", re.DOTALL
)
MARK = re.compile(r"\(([^()=]+)(?:=([^()]+))?\)")  # (negated), (modality=drill), or (2) for a trigger's second event
SHARED = "-shared"


class Node(NamedTuple):
    span: Span
    label: str
    score: float | None = None


class Link(NamedTuple):
    """Between two positions in a graph's nodes."""

    source: int
    target: int
    label: str
    both_ways: bool = False


class Graph(NamedTuple):
    nodes: list[Node]
    links: list[Link]

    def meaning(self) -> tuple[set, set]:
        """What two people's graphs have in common if they agree."""
        keys = [(node.span.bounds, node.label) for node in self.nodes]
        return set(keys), {(keys[link.source], keys[link.target], link.label) for link in self.links}


def role_label(argument: Argument) -> str:
    return argument.role + SHARED if argument.shared else argument.role


def labelled_argument(span: Span, label: str, score: float | None = None) -> Argument:
    return Argument(*span.bounds, span.text, label.removesuffix(SHARED), score, label.endswith(SHARED))


def position_of(positions: dict, name: object) -> int:
    if name not in positions:
        raise EventXError(f"a link names the span {name!r}, which this record does not have")
    return positions[name]


def _trigger_label(event: Event) -> str:
    marks = [name if value is True else f"{name}={value}" for name, value in simple_attributes(event).items()]
    return " ".join([f"{event.type or ''} trigger".lstrip(), *(f"({mark})" for mark in marks)])


def to_graph(document: Document, place: str, notes: Notes) -> Graph:
    """The tools allow neither a span nor a link twice, so a trigger's second event of one type is marked `(2)`."""
    nodes: list[Node] = []
    copies = Counter[tuple[tuple[int, int], str]]()
    for event in document.events:
        key = event.trigger.bounds, _trigger_label(event)
        copies[key] += 1
        nodes.append(Node(event.trigger, key[1] if copies[key] == 1 else f"{key[1]} ({copies[key]})", event.score))
    links: list[Link] = []
    positions: dict[tuple[tuple[int, int], str], int] = {}
    for trigger, event in enumerate(document.events):
        for argument in event.arguments:
            label = "argument" if TRIGGER_LABEL.fullmatch(argument.role) else argument.role
            position = positions.setdefault((argument.bounds, label), len(nodes))
            if position == len(nodes):
                nodes.append(Node(argument, label, argument.score))
            elif argument.score != nodes[position].score:
                notes.lose("further scores of a span that serves several events", place)
            links.append(Link(trigger, position, role_label(argument)))
    links += [Link(each.source, each.target, each.type) for each in document.relations]
    distinct = list(dict.fromkeys(links))
    notes.lose("repeated arguments and relations", place, len(links) - len(distinct))
    return Graph(nodes, distinct)


def with_events(document: Document, graph: Graph, trigger_labels: set[str], place: str, notes: Notes) -> Document:
    nodes, links = graph
    triggers = [number for number, node in enumerate(nodes) if node.label in trigger_labels]
    triggers.sort(key=lambda number: nodes[number].span.bounds)
    position = {number: index for index, number in enumerate(triggers)}
    events = [_event(nodes[number]) for number in triggers]
    relations, unused = [], set(range(len(nodes))) - set(triggers)
    for source, target, label, both_ways in links:
        if source not in position and target in position:
            source, target = target, source
            if not both_ways:
                link = f"{place} ({nodes[target].span.text} → {nodes[source].span.text})"
                notes.lose("the direction of links from an argument to its trigger, which are read turned round", link)
        if source not in position:
            notes.lose("links between two spans of which neither is a trigger", place)
        elif target not in position:
            node = nodes[target]
            events[position[source]].arguments.append(labelled_argument(node.span, label or node.label, node.score))
            unused.discard(target)
        elif label:
            relations.append(Relation(label, position[source], position[target]))
            if both_ways and label not in SYMMETRIC_RELATIONS:
                relations.append(Relation(label, position[target], position[source]))
        else:
            notes.lose("links between triggers that have no label", place)
    notes.lose("spans that are not triggers and are linked to none", place, len(unused))
    return replace(document, events=events, relations=relations)


def _event(node: Node) -> Event:
    label = TRIGGER_LABEL.fullmatch(node.label)
    if label is None:
        return Event(trigger=node.span, type=node.label or None, score=node.score)
    event = Event(trigger=node.span, type=label["type"] or label["chinese_type"] or None, score=node.score)
    for name, value in MARK.findall(label["marks"]):
        if not name.isdigit() and (name == "negated" or name not in EVENT_KEYS):
            event.set_attribute(name, value or True)
    return event
