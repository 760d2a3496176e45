"""An .ann file and its text, as a document. An event that is another's argument is joined to it by a relation."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePath
from urllib.parse import unquote

from eventx_jax.document import EVENT_KEYS, MAX_CHARACTERS, Document, Event, Relation, Span
from eventx_jax.errors import EventXError
from eventx_jax.formats.annotation.links import labelled_argument
from eventx_jax.formats.brat.names import NEGATIONS, UNTYPED, unescape
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.offsets import Offsets
from eventx_jax.formats.source import Record, Source

TEXT_BOUND = re.compile(r"\S+\s+\S+ (\d+ \d+(?:;\d+ \d+)*)(?:\t(.*))?")
UNKEPT = {"*": "equivalences", "N": "normalisations", "#": "notes"}

Line = tuple[int, list[str]]  # its number, and its words


def is_brat(source: Source) -> bool:
    return source.suffix == ".txt" and source.options.labelled and source.beside(".ann") is not None


def read_brat(source: Source) -> Iterator[Record]:
    """`source` is either of the two files."""
    is_text = source.suffix == ".txt"
    other = source.beside(".ann" if is_text else ".txt")
    if other is None:
        name = PurePath(source.name).stem
        raise EventXError(f"its labels, {name}.ann, are missing" if is_text else f"its text, {name}.txt, is missing")
    with other:
        text, labels = (source, other) if is_text else (other, source)
        document = _document(text.text(MAX_CHARACTERS), labels.text(), PurePath(labels.name), source.notes)
    yield Record(source.name, document)


def _document(text: str, standoff: str, path: PurePath, notes: Notes) -> Document:
    lines: dict[str, list[Line]] = defaultdict(list)
    bound = []
    for number, line in enumerate(re.split(r"\r\n|\n|\r", standoff), 1):
        if line.startswith("T") and (match := TEXT_BOUND.fullmatch(line.rstrip())):
            bound.append((number, line.split()[0], match[1], match[2]))
        elif line.strip() and (line[0] not in "ERAM*N#" or len(line.split()) < 2):
            raise EventXError(f"line {number} is not in brat's standoff format: {line[:60]!r}")
        elif line.strip():
            lines["A" if line[0] == "M" else line[0]].append((number, line.split()))
    for kind, name in UNKEPT.items():
        notes.lose(name, str(path), len(lines[kind]))
    text, spans = _spans(text, bound, str(path), notes)
    events, relations = _events(lines, spans, str(path), notes)
    return Document(id=unquote(path.stem), text=text, events=events, relations=relations)


def _spans(
    text: str, bound: list[tuple[int, str, str, str | None]], place: str, notes: Notes
) -> tuple[str, dict[str, Span]]:
    """brat counts a byte-order mark and each CR, but a file may have gained or lost those since it was annotated."""
    claims = [[tuple(map(int, each.split())) for each in offsets.split(";")] for _, _, offsets, _ in bound]
    errors = []
    for candidate in (text, re.sub(r"\r\n?", "\n", text), "\ufeff" + text, re.sub(r"\r?\n", "\r\n", text)):
        offsets, spans, gaps = Offsets(candidate), {}, 0
        for (number, name, _, quoted), fragments in zip(bound, claims, strict=True):
            found = " ".join(candidate[start:end] for start, end in fragments)
            if quoted is not None and found.split() != quoted.split():
                errors.append(f"line {number} says {quoted!r}, but the text at {fragments} is {found!r}")
                break
            spans[name] = offsets.span(min(fragments)[0], max(end for _, end in fragments))
            gaps += spans[name].text.split() != found.split()
        else:
            notes.lose("gaps in discontinuous spans, which now run from first to last", place, gaps)
            return candidate, spans
    raise EventXError(errors[0])


def _events(
    lines: dict[str, list[Line]], spans: dict[str, Span], place: str, notes: Notes
) -> tuple[list[Event], list[Relation]]:
    def pairs(line: Line) -> list[tuple[str, str]]:
        found = [word.rpartition(":")[::2] for word in line[1][1:] if ":" in word]
        if not found or (unknown := [name for _, name in found if name not in spans and name not in names]):
            raise EventXError(f"line {line[0]} names {unknown[0] if found else 'nothing'}, which no line defines")
        return found

    def trigger(line: Line) -> Span:
        if (name := pairs(line)[0][1]) not in spans:
            raise EventXError(f"line {line[0]} has {name} for a trigger, which is not a span")
        return spans[name]

    names = {words[0] for _, words in lines["E"]}
    ordered = sorted(lines["E"], key=lambda line: trigger(line).bounds)
    position = {words[0]: index for index, (_, words) in enumerate(ordered)}
    events, relations, unused = [], [], set(spans)
    for index, line in enumerate(ordered):
        (kind, _), *arguments = pairs(line)
        events.append(Event(trigger=trigger(line), type=None if kind == UNTYPED else unescape(kind)))
        unused.difference_update(name for _, name in pairs(line))
        for numbered, name in arguments:
            role = unescape(numbered.rstrip("0123456789"))
            if name in position:
                relations.append(Relation(role, index, position[name]))
            else:
                events[-1].arguments.append(labelled_argument(spans[name], role))
    for line in lines["R"]:
        ends = [position.get(name) for _, name in pairs(line)]
        if len(ends) == 2 and ends[0] is not None and ends[1] is not None:
            relations.append(Relation(unescape(line[1][1]), ends[0], ends[1]))
        else:
            notes.lose("relations that do not join two events", place)
    for _, (_, attribute, *rest) in lines["A"]:
        name, values = unescape(attribute), rest[1:]
        if not rest or rest[0] not in position:
            notes.lose("attributes of anything but an event", place)
        elif " ".join([attribute, *values]).lower() in NEGATIONS:
            events[position[rest[0]]].negated = True
        elif name in EVENT_KEYS:
            notes.lose("attributes that are named as an event's own keys are", place)
        else:
            events[position[rest[0]]].set_attribute(name, unescape(values[0]) if values else True)
    notes.lose("entities that are no event's argument", place, len(unused))
    return events, relations
