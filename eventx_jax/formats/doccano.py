"""doccano's JSONL with relations. Its offsets count UTF-16 units."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

import msgspec
from msgspec import Struct

from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.formats.links import Graph, Link, Node, position_of, to_graph
from eventx_jax.formats.offsets import Offsets

SPAN_KEYS = ("entities", "label", "labels")  # the last two in a project without relations


class _Entity(Struct):
    label: str
    start_offset: int
    end_offset: int
    id: int | str | None = None


class _Relation(Struct):
    from_id: int | str
    to_id: int | str
    type: str | None = None


def _span_key(record: dict[str, Any]) -> str | None:
    for key in SPAN_KEYS:
        match record.get(key):
            case [{"start_offset": _}, *_] | [[int(), int(), str()], *_]:
                return key
    return "entities" if record.get("entities") == [] else None


def is_doccano(record: dict[str, Any]) -> bool:
    return _span_key(record) is not None


def read_doccano(record: dict[str, Any]) -> Graph:
    record = dict(record)
    spans = msgspec.convert(
        record.pop(_span_key(record) or "entities", []), list[_Entity | tuple[int, int, str]], strict=False
    )
    entities = [each if isinstance(each, _Entity) else _Entity(each[2], *each[:2]) for each in spans]
    relations = msgspec.convert(record.pop("relations", None) or [], list[_Relation], strict=False)
    if record.get("Comments") == []:
        del record["Comments"]
    document = Document.from_dict(record)
    offsets = Offsets(document.text)
    nodes = []
    for entity in entities:
        units = entity.start_offset, entity.end_offset
        start, end = map(offsets.from_utf16, units)
        if (offsets.to_utf16(start), offsets.to_utf16(end)) != units:
            raise EventXError(f"the span at {units[0]}:{units[1]} cuts an emoji in half; doccano counts one as two")
        nodes.append(Node(offsets.span(start, end), entity.label.strip()))
    positions = {entity.id: number for number, entity in enumerate(entities)}
    links = [
        Link(position_of(positions, each.from_id), position_of(positions, each.to_id), (each.type or "").strip())
        for each in relations
    ]
    return Graph(document, nodes, links)


def doccano_records(documents: Iterable[Document]) -> Iterator[dict[str, Any]]:
    # Some versions look a span up by its id alone, so ids are unique across the file.
    span_ids, link_ids = count(1), count(1)
    for document in documents:
        _, nodes, links = to_graph(document)
        ids, offsets = [next(span_ids) for _ in nodes], Offsets(document.text)
        yield document.to_input() | {
            "entities": [
                _Entity(node.label, offsets.to_utf16(node.span.start), offsets.to_utf16(node.span.end), number)
                for number, node in zip(ids, nodes, strict=True)
            ],
            "relations": [
                {"id": next(link_ids), "from_id": ids[link.source], "to_id": ids[link.target], "type": link.label}
                for link in links
            ],
        }
