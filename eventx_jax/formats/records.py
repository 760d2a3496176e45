"""JSON records to documents, in whichever tool's shape they come."""

from collections.abc import Iterable, Iterator
from typing import Any

from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.formats.doccano import is_doccano, read_doccano
from eventx_jax.formats.duee import read_duee
from eventx_jax.formats.label_studio import Project, is_json_min, is_task, task_input
from eventx_jax.formats.links import Graph, read_graphs
from eventx_jax.formats.notes import Notes, Record

SHAPES = ("jsonl", "doccano", "label-studio", "duee")


def _shape(record: dict[str, Any], text_key: str | None) -> str:
    if "events" in record:
        return "jsonl"
    if (is_task(record) and text_key not in record) or is_json_min(record):
        return "label-studio"
    return "duee" if "event_list" in record else "doccano" if is_doccano(record) else "jsonl"


def _input(record: dict[str, Any], shape: str, text_key: str | None) -> dict[str, Any]:
    """The part of a record that holds its text, under "text"."""
    if shape == "label-studio" and isinstance(record.get("data"), dict):
        record = task_input(record, text_key)
    if text_key in (None, "text"):
        return record
    if text_key not in record:
        raise EventXError(f"the record has no {text_key!r}; its keys are {list(record)}")
    return {{text_key: "text", "text": "text_1"}.get(key, key): value for key, value in record.items()}


def unlabelled(record: dict[str, Any]) -> dict[str, Any]:
    return record | {"events": None, "relations": None}


def read_records(
    values: Iterable[tuple[str, Any]],
    source: str,
    labelled: bool,
    shape: str | None,
    text_key: str | None,
    notes: Notes,
) -> Iterator[Record]:
    """Unless `labelled`, any events in the records are ignored."""
    graphs: list[tuple[str, Graph]] = []
    project = Project(notes)
    for place, value in values:
        if not isinstance(value, dict):
            notes.reject(f'{place}: expected an object such as {{"text": "…"}}, got {type(value).__name__}')
            continue
        place += f" (id {value['id']!r})" if "id" in value else ""
        own = shape or _shape(value, text_key)
        if labelled and own == "label-studio" and "data" not in value:
            raise EventXError(
                f"{source}: Label Studio's JSON-MIN has spans but no links between them; export as JSON instead"
            )
        with notes.reading(place):
            record = _input(value, own, text_key)
            bare = unlabelled(record)
            if not labelled:
                yield Record(place, Document.from_dict(bare))
            elif own == "label-studio":
                project.add(place, value, Document.from_dict(bare))
            elif own == "doccano":
                graphs.append((place, read_doccano(record)))
            else:
                yield Record(place, read_duee(record, place, notes) if own == "duee" else Document.from_dict(record))
    yield from read_graphs(graphs or project.graphs(source), source, notes)
    if graphs and project.documents:
        raise EventXError(f"{source}: mixes doccano's records with Label Studio's; put them in separate files")
