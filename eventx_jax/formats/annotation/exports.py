"""The rows of annotation tools' exports, held until all are in.

Only the whole shows which rows people labelled, whose copy of a row to read, and which labels are triggers.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.formats.annotation.links import TRIGGER_LABEL, Graph, with_events
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.source import Record

SLIPS = 0.1  # a label that starts no more than this share of its links does so by mistake
UNLABELLED = "rows that nobody labelled"
CONFLICT = "conflicting labels of a row that has others"
NO_LINKS = (
    "has spans but no links, so no argument can be given to its event. Link each trigger to its arguments, and export "
    "with relations: JSON, not JSON-MIN, from Label Studio, and JSONL(relation) from doccano. If every span is a "
    'trigger, end each label in " trigger" or "触发词"'
)


class Annotated(NamedTuple):
    place: str
    document: Document  # its text, id and fields
    by: Literal["person", "model", "nobody"]
    graph: Graph
    notes: Notes | None = None  # on a model's labels, which matter only if they are read
    copied: bool = False  # whether each person's file has the row, as in doccano


class Exports:
    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self._rows: list[tuple[str, Annotated]] = []  # with the file of each

    def add(self, file: str, row: Annotated) -> None:
        self._rows.append((file, row))

    def records(self, beside_labels: bool) -> Iterator[Record]:
        """`beside_labels` says whether labelled records in other formats came with them."""
        files: dict[str, list[Annotated]] = defaultdict(list)
        for file, row in self._trusted(self._one_copy_of_each(), beside_labels):
            files[file].append(row)
        labels = {file: {node.label for row in rows for node in row.graph.nodes} for file, rows in files.items()}
        marked = {file: set(filter(TRIGGER_LABEL.fullmatch, own)) for file, own in labels.items()}
        beside_marks = {label for file in files if marked[file] for label in labels[file]}
        unmarked = {file for file in files if not labels[file] <= beside_marks}
        guessed = _linking_labels(row.graph for file in unmarked for row in files[file])
        has_links = any(row.graph.links for rows in files.values() for row in rows)
        for file, rows in files.items():
            with self._notes.reading(file):
                if file in unmarked:
                    self._say_guess(guessed, rows, file)
                elif labels[file] and not has_links:
                    if labels[file] != marked[file]:
                        raise EventXError(NO_LINKS)
                    self._notes.guess("the events have no arguments, since there are triggers but no links", file)
                triggers = guessed if file in unmarked else marked[file]
                for row in rows:
                    yield Record(row.place, with_events(row.document, row.graph, triggers, row.place, self._notes))

    def _say_guess(self, triggers: set[str], rows: Sequence[Annotated], file: str) -> None:
        if not triggers and not any(row.graph.links for row in rows):
            raise EventXError(NO_LINKS)
        advice = 'end the labels of triggers in " trigger" or "触发词"'
        if not triggers:
            raise EventXError(f"its links point both ways, so they do not show which spans are triggers; {advice}")
        self._notes.guess(f"the triggers are {sorted(triggers)}, from which links start (or {advice})", file)

    def _one_copy_of_each(self) -> list[tuple[str, Annotated]]:
        """Of the copies of a row in several people's files, the one with the most labels."""
        copies: dict[object, list[tuple[str, Annotated]]] = defaultdict(list)
        repeats = Counter[object]()
        for number, (file, row) in enumerate(self._rows):
            identity = row.document.id, row.document.text
            repeats[file, identity] += 1
            copies[(identity, repeats[file, identity]) if row.copied else number].append((file, row))
        chosen = []
        for rivals in copies.values():
            file, best = max(rivals, key=lambda each: len(each[1].graph.nodes) + len(each[1].graph.links))
            chosen.append((file, best))
            for _, row in rivals:
                if row is best:
                    continue
                if row.by == "nobody":
                    self._notes.lose("unlabelled copies of a row", row.place)
                elif row.graph.meaning() == best.graph.meaning():
                    self._notes.lose("copies of a row with the same labels", row.place)
                else:
                    self._notes.lose(CONFLICT, f"{row.place}, against {best.place}")
        return chosen

    def _trusted(self, rows: list[tuple[str, Annotated]], beside_labels: bool) -> Iterator[tuple[str, Annotated]]:
        """People's rows; failing any, a model's; failing those, all. The rest would train as having no events."""
        present = {row.by for _, row in rows}
        wanted = "nobody"
        if "model" in present and "person" not in present:
            wanted = "model"
        elif "person" in present or beside_labels:
            wanted = "person"
        for file, row in rows:
            if row.by != wanted:
                self._notes.lose(UNLABELLED, row.place)
                continue
            if wanted == "model":
                self._notes.guess("the predictions are the labels, since no task has an annotation", file)
            elif wanted == "nobody":
                self._notes.guess("the texts have no events, since no row has any labels", file)
            if row.notes:
                self._notes.add(row.notes)
            if not (row.notes and row.notes.bad):
                yield file, row


def _linking_labels(graphs: Iterable[Graph]) -> set[str]:
    """The labels from which links start, leaving out the odd arrow that was drawn backwards."""
    starts, ends = Counter[tuple[str, str]](), Counter[tuple[str, str]]()  # by the span's label and the link's
    touching, forward = Counter[str](), Counter[str]()
    for nodes, links in graphs:
        for link in (each for each in links if not each.both_ways):
            source, target = nodes[link.source].label, nodes[link.target].label
            touching.update({source, target})
            starts[source, link.label] += 1
            if source != target:
                ends[target, link.label] += 1
    for (label, role), count in starts.items():
        if count > ends[label, role]:
            forward[label] += count
    return {label for label, count in forward.items() if count > SLIPS * touching[label]}
