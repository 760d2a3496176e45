"""Events as span-and-link tools hold them: a trigger span, with links to its arguments that are labelled by role."""

import logging
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from eventx_jax.document import Argument, Document, Event, Relation, Span
from eventx_jax.errors import EventXError
from eventx_jax.formats.notes import Notes, Record

# "触发词" is how PaddleNLP UIE's users name a trigger's label.
TRIGGER_LABEL = re.compile(r"(?:(.*?)[\s_:-])??(?i:trigger)(\s\(negated\))?|(.*)触发词(\s\(negated\))?", re.DOTALL)
SHARED = "-shared"

log = logging.getLogger(__name__)


class Node(NamedTuple):
    span: Span
    label: str
    score: float | None = None


class Link(NamedTuple):
    """Between two positions in a graph's nodes."""

    source: int
    target: int
    label: str


class Graph(NamedTuple):
    document: Document  # its text, id and fields
    nodes: list[Node]
    links: list[Link]


def role_label(argument: Argument) -> str:
    return argument.role + SHARED * argument.shared


def labelled_argument(span: Span, label: str, score: float | None = None) -> Argument:
    return Argument(*span.bounds, span.text, label.removesuffix(SHARED), score, label.endswith(SHARED))


def position_of(positions: dict, name: object) -> int:
    if name not in positions:
        raise EventXError(f"a link names the span {name!r}, which this record does not have")
    return positions[name]


def to_graph(document: Document) -> Graph:
    """The tools allow neither a span nor a link twice."""
    nodes: dict[tuple[tuple[int, int], str], tuple[int, Node]] = {}

    def add(span: Span, label: str, score: float | None) -> int:
        return nodes.setdefault((span.bounds, label), (len(nodes), Node(span, label, score)))[0]

    triggers = [
        add(each.trigger, f"{each.type or ''} trigger".lstrip() + " (negated)" * each.negated, each.score)
        for each in document.events
    ]
    links = [
        Link(trigger, add(each, "argument" if TRIGGER_LABEL.fullmatch(each.role) else each.role, each.score), label)
        for trigger, event in zip(triggers, document.events, strict=True)
        for each, label in zip(event.arguments, map(role_label, event.arguments), strict=True)
    ]
    links += [Link(triggers[each.source], triggers[each.target], each.type) for each in document.relations]
    return Graph(document, [node for _, node in nodes.values()], list(dict.fromkeys(links)))


def read_graphs(graphs: Sequence[tuple[str, Graph]], source: str, notes: Notes) -> Iterator[Record]:
    """`graphs` are a whole file's, each with its place, since only the whole shows which labels are triggers.

    Those named as triggers are; failing any, those from which some link starts.
    """
    labels = {node.label for _, graph in graphs for node in graph.nodes}
    marked = {label for label in labels if TRIGGER_LABEL.fullmatch(label)}
    linking = {graph.nodes[link.source].label for _, graph in graphs for link in graph.links}
    if labels and not linking:
        if labels != marked:
            raise EventXError(
                f"{source}: has spans but no links, so no argument can be given to its event. Link each trigger to "
                "its arguments, and export with relations: JSON, not JSON-MIN, from Label Studio, and "
                'JSONL(relation) from doccano. If every span is a trigger, end each label in " trigger" or "触发词"'
            )
        log.warning("%s: has triggers but no links, so its events have no arguments", source)
    for place, graph in graphs:
        yield Record(place, _to_document(graph, marked or linking, place, notes))


def _to_document(graph: Graph, trigger_labels: set[str], place: str, notes: Notes) -> Document:
    document, nodes, links = graph
    triggers = [number for number, node in enumerate(nodes) if node.label in trigger_labels]
    triggers.sort(key=lambda number: nodes[number].span.bounds)
    position = {number: index for index, number in enumerate(triggers)}
    events = [_event(nodes[number]) for number in triggers]
    relations, unused = [], set(range(len(nodes))) - set(triggers)
    for source, target, label in links:
        if source not in position:  # drawn from the argument
            source, target = target, source
        if source not in position:
            notes.lose("links between two spans of which neither is a trigger", place)
        elif target not in position:
            node = nodes[target]
            events[position[source]].arguments.append(labelled_argument(node.span, label or node.label, node.score))
            unused.discard(target)
        elif label:
            relations.append(Relation(label, position[source], position[target]))
        else:
            notes.lose("links between triggers that have no label", place)
    notes.lose("spans that are not triggers and are linked to none", place, len(unused))
    return replace(document, events=events, relations=relations)


def _event(node: Node) -> Event:
    mark = TRIGGER_LABEL.fullmatch(node.label)
    kind, negated = (mark[1] or mark[3], mark[2] or mark[4]) if mark else (node.label, None)
    return Event(trigger=node.span, type=kind or None, score=node.score, negated=bool(negated))
