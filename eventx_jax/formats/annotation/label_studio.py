"""Label Studio's JSON tasks, and the labelling config that its pre-annotations need."""

import logging
from collections.abc import Iterable, Iterator
from typing import Any
from xml.etree import ElementTree

import msgspec
from msgspec import Struct

from eventx_jax import keys
from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.formats.annotation.exports import CONFLICT, Annotated
from eventx_jax.formats.annotation.links import TRIGGER_LABEL, Graph, Link, Node, position_of, to_graph
from eventx_jax.formats.annotation.losses import count_losses
from eventx_jax.formats.jsonl import json_array
from eventx_jax.formats.notes import Notes, placed
from eventx_jax.formats.offsets import Offsets
from eventx_jax.formats.records import say_text_column, to_document, unlabelled
from eventx_jax.formats.source import Record, Source

TEXT, LABELS = "text", "label"  # the names of the config's tags

log = logging.getLogger(__name__)


class _Value(Struct):
    start: int
    end: int
    labels: list[str]
    text: str | None = None


class _Result(Struct):
    type: str
    id: str | int | None = None
    value: dict[str, Any] = {}
    score: float | None = None
    to_name: str = ""
    from_id: str | int | None = None
    to_id: str | int | None = None
    direction: str = "right"
    labels: list[str] | None = None


class _Annotation(Struct):
    result: list[_Result] = []
    was_cancelled: bool = False
    ground_truth: bool = False
    updated_at: str | None = None


def is_label_studio(record: dict[str, Any]) -> bool:
    is_task = isinstance(record.get("data"), dict) and not keys.find_keys(record, keys.TEXT)
    return is_task or ("annotation_id" in record and "annotator" in record)  # the second is JSON-MIN


def read_task(task: dict[str, Any], place: str, source: Source) -> Iterator[Record | Annotated]:
    if "completions" in task:  # their name before Label Studio 1.0
        task = {"annotations": task["completions"]} | task
    is_json_min = not isinstance(task.get("data"), dict)
    if is_json_min and source.options.labelled:
        raise EventXError("Label Studio's JSON-MIN has spans but no links between them; export as JSON instead")
    document = to_document(unlabelled(task if is_json_min else _task_input(task, source)), place, source)
    if not source.options.labelled:
        yield Record(place, document)
    elif graph := _chosen_graph(_annotations(task, "annotations"), document, place, source.notes):
        yield Annotated(place, document, "person", graph)
    elif task.get("annotations") or not task.get("predictions"):
        yield Annotated(place, document, "nobody", Graph([], []))
    else:
        notes = Notes(keep_going=True, quiet=True)
        with notes.reading(place):
            graph = _chosen_graph(_annotations(task, "predictions"), document, place, notes)
        by: Any = "model" if graph or notes.bad else "nobody"
        yield Annotated(place, document, by, graph or Graph([], []), notes if notes.lines() else None)


def _task_input(task: dict[str, Any], source: Source) -> dict[str, Any]:
    """The task's data as a record. Unless its text is named, that is the one key that fits the task's spans."""
    data = dict(task["data"])
    if source.options.text_column in task and source.options.text_column not in data:
        return task  # not a task after all
    if not source.options.text_column and "text" not in data:
        strings = [key for key, value in data.items() if isinstance(value, str)]
        results = [each for annotation in _annotations(task, "annotations") for each in annotation.result]
        spans = [msgspec.convert(each.value, _Value, strict=False) for each in results if each.type == "labels"]
        fitting = [key for key in strings if _fits(spans, data[key])]
        fitting = list(keys.find_keys(fitting, keys.TEXT)[:1]) or fitting or strings
        if len(fitting) != 1:
            raise EventXError(f"cannot tell which of the task's {list(data)} is its text; pass --text-column")
        say_text_column(fitting[0], source)
        data["text"] = data.pop(fitting[0])
    return {"id": task.get("id")} | data


def _fits(spans: list[_Value], text: str) -> bool:
    try:
        Offsets(text).fit([(each.start, each.end, each.text) for each in spans])
    except EventXError:
        return False
    return True


def _annotations(task: dict[str, Any], key: str) -> list[_Annotation]:
    # An export may list predictions by id alone.
    found = msgspec.convert(task.get(key) or [], list[_Annotation | int], strict=False)
    return [each for each in found if isinstance(each, _Annotation) and not each.was_cancelled]


def _chosen_graph(annotations: list[_Annotation], document: Document, place: str, notes: Notes) -> Graph | None:
    """From the ground truth, or else the latest annotation that has any labels."""
    if not annotations:
        return None
    *others, best = sorted(annotations, key=lambda each: (each.ground_truth, bool(each.result), each.updated_at or ""))
    graph = _graph(best, document, place, notes)
    for other in others:
        try:
            agrees = _graph(other, document, place, Notes()).meaning() == graph.meaning()
        except (EventXError, msgspec.ValidationError):
            agrees = False
        notes.lose("further annotations of a task, with the same labels" if agrees else CONFLICT, place)
    return graph


def _graph(annotation: _Annotation, document: Document, place: str, notes: Notes) -> Graph:
    results = annotation.result
    regions = [each for each in results if each.type == "labels"]
    relations = [each for each in results if each.type == "relation"]
    notes.lose("results other than labelled spans and relations", place, len(results) - len(regions) - len(relations))

    values = [msgspec.convert(each.value, _Value, strict=False) for each in regions]
    spans = Offsets(document.text).fit([(each.start, each.end, each.text) for each in values])
    nodes: list[Node] = []
    positions = {}
    for region, value, span in zip(regions, values, spans, strict=True):
        labels = [label.strip() for label in value.labels] or [""]
        positions[region.id] = len(nodes)
        nodes.append(Node(span, labels[0], region.score))
        notes.lose("further labels of one span", place, len(labels) - 1)
    links = []
    for each in relations:
        ends = position_of(positions, each.from_id), position_of(positions, each.to_id)
        source, target = ends[::-1] if each.direction == "left" else ends
        links += [Link(source, target, label.strip(), each.direction == "bi") for label in each.labels or [""]]
    return Graph(nodes, links)


def write_tasks(documents: Iterable[Document], notes: Notes) -> Iterator[bytes]:
    yield from json_array(_to_task(document, place, notes) for place, document in placed(documents))
    log.info("For the project's labelling config, run: eventx convert THIS_FILE --to label-studio-config")


def _to_task(document: Document, place: str, notes: Notes) -> dict[str, Any]:
    count_losses(document, place, notes, span_scores_kept=True)
    nodes, links = to_graph(document, place, notes)
    results: list[dict[str, Any]] = [
        {
            "id": f"s{number}",
            "from_name": LABELS,
            "to_name": TEXT,
            "type": "labels",
            "value": _Value(span.start, span.end, [label], span.text),
            **({} if score is None else {"score": score}),
        }
        for number, (span, label, score) in enumerate(nodes)
    ]
    # The editor keeps one link between two spans, with any number of labels.
    labels: dict[tuple[int, int], list[str]] = {}
    for source, target, label, _ in links:
        labels.setdefault((source, target), []).append(label)
    results += [
        {"type": "relation", "from_id": f"s{source}", "to_id": f"s{target}", "direction": "right", "labels": names}
        for (source, target), names in labels.items()
    ]
    return {"data": document.to_input(), "predictions": [{"model_version": "eventx", "result": results}]}


def write_config(documents: Iterable[Document], notes: Notes) -> Iterator[bytes]:
    spans: set[str] = set()
    links: set[str] = set()
    for document in documents:
        graph = to_graph(document, "", Notes())  # a config is not meant to keep them
        spans.update(node.label for node in graph.nodes)
        links.update(link.label for link in graph.links)
    view = ElementTree.Element("View")
    if links:
        relations = ElementTree.SubElement(view, "Relations", choice="multiple")
        for label in sorted(links):
            ElementTree.SubElement(relations, "Relation", value=label)
    labels = ElementTree.SubElement(view, "Labels", name=LABELS, toName=TEXT)
    for label in sorted(spans, key=lambda label: (not TRIGGER_LABEL.fullmatch(label), label)):
        ElementTree.SubElement(labels, "Label", value=label)
    ElementTree.SubElement(view, "Text", name=TEXT, value="$text")
    ElementTree.indent(view)
    yield ElementTree.tostring(view, encoding="utf-8") + b"\n"
