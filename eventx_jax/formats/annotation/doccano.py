"""doccano's JSONL with relations. Its offsets count UTF-16 units."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

import msgspec
from msgspec import Struct

from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.formats.annotation.exports import Annotated
from eventx_jax.formats.annotation.links import Graph, Link, Node, position_of, to_graph
from eventx_jax.formats.annotation.losses import count_losses
from eventx_jax.formats.jsonl import to_json
from eventx_jax.formats.notes import Notes, placed
from eventx_jax.formats.offsets import Offsets
from eventx_jax.formats.records import to_document
from eventx_jax.formats.source import Source
from eventx_jax.formats.spool import Spool
from eventx_jax.keys import free_key

SPAN_KEYS = ("entities", "label", "labels")  # the last two in a project without relations
MISSING = ""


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
    return next((key for key in ("entities", "label") if record.get(key) == []), None)


def is_doccano(record: dict[str, Any]) -> bool:
    return _span_key(record) is not None


def read_doccano(record: dict[str, Any], place: str, source: Source) -> Iterator[Annotated]:
    record = dict(record)
    spans = msgspec.convert(
        record.pop(_span_key(record) or "entities", []), list[_Entity | tuple[int, int, str]], strict=False
    )
    entities = [each if isinstance(each, _Entity) else _Entity(each[2], *each[:2]) for each in spans]
    relations = msgspec.convert(record.pop("relations", None) or [], list[_Relation], strict=False)
    if record.get("Comments") == []:
        del record["Comments"]
    if record.get("id") == MISSING:
        del record["id"]
    document = to_document(record, place, source)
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
    # An export does not say whether anyone looked at a row that has no spans.
    yield Annotated(place, document, "person" if nodes else "nobody", Graph(nodes, links), copied=True)


def write_doccano(documents: Iterable[Document], notes: Notes) -> Iterator[bytes]:
    """Every record has the same keys, and no null: the importer would turn a gap into NaN, and then fail."""
    names: dict[str, None] = {}
    with Spool[tuple[dict[str, Any], dict[str, Any]]]() as waiting:
        for given, labels in _records(documents, notes):
            names |= dict.fromkeys(given)
            waiting.add((given, labels))
        free = {name: free_key(name, names) if name == "entities" else name for name in names}
        for given, labels in waiting:
            filled = {free[name]: MISSING if given.get(name) is None else given[name] for name in names}
            yield to_json(filled | labels) + b"\n"


def _records(documents: Iterable[Document], notes: Notes) -> Iterator[tuple[dict[str, Any], dict[str, Any]]]:
    """Each document's own keys, and its labels."""
    # Some versions look a span up by its id alone, so ids are unique across the file.
    span_ids, link_ids = count(1), count(1)
    for place, document in placed(documents):
        count_losses(document, place, notes)
        nodes, links = to_graph(document, place, notes)
        ids, offsets = [next(span_ids) for _ in nodes], Offsets(document.text)
        entities = [
            _Entity(node.label, offsets.to_utf16(node.span.start), offsets.to_utf16(node.span.end), number)
            for number, node in zip(ids, nodes, strict=True)
        ]
        relations = [
            {"id": next(link_ids), "from_id": ids[link.source], "to_id": ids[link.target], "type": link.label}
            for link in links
        ]
        yield document.to_input(), {"entities": entities, "relations": relations}
