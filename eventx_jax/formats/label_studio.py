"""Label Studio's JSON tasks, and the labelling config that its pre-annotations need."""

import logging
from collections.abc import Iterable
from typing import Any
from xml.etree import ElementTree

import msgspec
from msgspec import Struct

from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.formats.links import TRIGGER_LABEL, Graph, Link, Node, position_of, to_graph
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.offsets import Offsets

TEXT, LABELS = "text", "label"  # the names of the config's tags
SOURCES = ("annotations", "predictions")  # of a task's labels, in order of trust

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


def is_task(record: dict[str, Any]) -> bool:
    return isinstance(record.get("data"), dict) and "text" not in record


def is_json_min(record: dict[str, Any]) -> bool:
    return "annotation_id" in record and "annotator" in record


def task_input(task: dict[str, Any], text_key: str | None) -> dict[str, Any]:
    """The task's data as a record. Its text is under `text_key`, or "text", or the one key that fits its spans."""
    data = dict(task["data"])
    if not text_key and "text" not in data:
        strings = [key for key, value in data.items() if isinstance(value, str)]
        results = [each for annotation in _annotations(task, "annotations") for each in annotation.result]
        quotes = [each.value["text"] for each in results if each.type == "labels" and each.value.get("text")]
        fitting = [key for key in strings if all(str(each).split("\\n")[0] in data[key] for each in quotes)]
        if len(fitting := fitting or strings) != 1:
            raise EventXError(f"cannot tell which of the task's {list(data)} is its text; pass --text-column")
        data["text"] = data.pop(fitting[0])
    return {"id": task.get("id")} | data


def _annotations(task: dict[str, Any], key: str) -> list[_Annotation]:
    # An export may list predictions by id alone.
    found = msgspec.convert(task.get(key) or [], list[_Annotation | int], strict=False)
    return [each for each in found if isinstance(each, _Annotation) and not each.was_cancelled]


class Project:
    """A file's tasks. Predictions never stand in for the tasks that people have not got to yet, so which are read
    is known only at the end. Until then each source has graphs and notes of its own, far smaller than the tasks.
    """

    def __init__(self, notes: Notes) -> None:
        self.documents: list[tuple[str, Document]] = []
        self._notes, self._present = notes, set[str]()
        self._graphs: dict[str, list[tuple[str, Graph]]] = {key: [] for key in SOURCES}
        self._own_notes = {key: Notes(keep_going=True, most=notes.most) for key in SOURCES}

    def add(self, place: str, task: dict[str, Any], document: Document) -> None:
        self.documents.append((place, document))
        self._present.update(filter(task.get, SOURCES))
        for key, notes in self._own_notes.items():
            with notes.reading(place):
                if graph := _read_task(task, document, key, place, notes):
                    self._graphs[key].append((place, graph))
                else:
                    notes.lose("tasks that were skipped or are not annotated yet", place)
            if key in self._present:
                break

    def graphs(self, source: str) -> list[tuple[str, Graph]]:
        if not self._present:
            return [(place, Graph(document, [], [])) for place, document in self.documents]
        key = min(self._present, key=SOURCES.index)
        if key == "predictions":
            log.warning("%s: no task has an annotation, so its predictions are read", source)
        self._notes.add(self._own_notes[key])
        return self._graphs[key]


def _read_task(task: dict[str, Any], document: Document, key: str, place: str, notes: Notes) -> Graph | None:
    """From the task's annotations or predictions, by `key`: the ground truth, or else the latest, if any."""
    if not (annotations := _annotations(task, key)):
        return None
    notes.lose(f"further {key} of one task", place, len(annotations) - 1)
    results = max(reversed(annotations), key=lambda each: (each.ground_truth, each.updated_at or "")).result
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
        links += [Link(source, target, label.strip()) for label in each.labels or [""]]
    return Graph(document, nodes, links)


def to_task(document: Document) -> dict[str, Any]:
    _, nodes, links = to_graph(document)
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
    for source, target, label in links:
        labels.setdefault((source, target), []).append(label)
    results += [
        {"type": "relation", "from_id": f"s{source}", "to_id": f"s{target}", "direction": "right", "labels": names}
        for (source, target), names in labels.items()
    ]
    return {"data": document.to_input(), "predictions": [{"model_version": "eventx", "result": results}]}


def labelling_config(documents: Iterable[Document]) -> bytes:
    spans: set[str] = set()
    links: set[str] = set()
    for graph in map(to_graph, documents):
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
    return ElementTree.tostring(view, encoding="utf-8") + b"\n"
