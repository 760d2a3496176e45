"""A folder that brat can open: the documents, and the configuration that declares their labels."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from urllib.parse import quote

from eventx_jax.document import Document, Span
from eventx_jax.formats.annotation.links import role_label
from eventx_jax.formats.annotation.losses import count_losses, simple_attributes
from eventx_jax.formats.brat.names import UNTYPED, attribute_words, escape, unescape
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.text import without_surrogates

NAME_BYTES = 200
LINE = re.compile(r"[^\r\n\x0b\x0c\x1c-\x1e\x85\u2028\u2029]+")


@dataclass
class _Labels:
    entities: set[str] = field(default_factory=set)
    relations: set[str] = field(default_factory=set)
    roles: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # by event type
    attributes: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set, Negation=set()))  # their values


def write_brat(documents: Iterable[Document], folder: Path, notes: Notes) -> None:
    folder.mkdir()
    labels, taken = _Labels(), Counter[str]()
    for number, document in enumerate(documents, 1):
        name = _file_name(str(number if document.id is None else document.id))
        taken[name.casefold()] += 1
        if taken[name.casefold()] > 1:
            name += f"~{taken[name.casefold()]}"
        notes.lose("fields other than the id and the text, for which brat has no place", name, len(document.fields))
        count_losses(document, name, notes)
        spans = [span for event in document.events for span in (event.trigger, *event.arguments)]
        notes.lose("line breaks at the ends of spans", name, sum(map(_has_break_at_an_end, spans)))
        for suffix, content in ((".txt", document.text), (".ann", "".join(_annotations(document, labels)))):
            (folder / f"{name}{suffix}").write_bytes(without_surrogates(content).encode())
    _write_configuration(labels, folder)


def _has_break_at_an_end(span: Span) -> bool:
    return not (LINE.match(span.text[0]) and LINE.match(span.text[-1]))


def _file_name(identifier: str) -> str:
    def encoded(match: re.Match[str]) -> str:
        return {".": "%2E", "~": "%7E"}.get(match[0]) or quote(match[0], safe="", errors="replace")

    name = re.sub(r"[^\w .-]|^\.", encoded, identifier) or "%20"
    return name.encode()[:NAME_BYTES].decode(errors="ignore")


def _annotations(document: Document, labels: _Labels) -> Iterator[str]:
    bound: dict[tuple[str, tuple[int, int]], str] = {}
    lines, attribute_numbers = [], count(1)

    def text_bound(kind: str, span: Span) -> str:
        if (kind, span.bounds) not in bound:
            name = bound[kind, span.bounds] = f"T{len(bound) + 1}"
            # No span may hold a line break, so one that does becomes fragments.
            parts = [part.span() for part in LINE.finditer(document.text, *span.bounds)] or [span.bounds]
            offsets = ";".join(f"{start} {end}" for start, end in parts)
            lines.append(f"{name}\t{kind} {offsets}\t{' '.join(LINE.findall(span.text))}\n")
        return bound[kind, span.bounds]

    for number, event in enumerate(document.events, 1):
        kind = escape(event.type) if event.type else UNTYPED
        words, seen = [f"{kind}:{text_bound(kind, event.trigger)}"], Counter[str]()
        for argument in event.arguments:
            role, entity = escape(role_label(argument)), escape(argument.role)
            seen[role] += 1
            words.append(f"{role}{seen[role] if seen[role] > 1 else ''}:{text_bound(entity, argument)}")
            labels.entities.add(entity)
        labels.roles[kind].update(seen)
        lines.append(f"E{number}\t{' '.join(words)}\n")
        for name, value in simple_attributes(event).items():
            attribute, *values = attribute_words(name, value)
            labels.attributes[attribute].update(values)
            lines.append(f"A{next(attribute_numbers)}\t{' '.join([attribute, f'E{number}', *values])}\n")
    yield from lines
    for number, relation in enumerate(document.relations, 1):
        labels.relations.add(kind := escape(relation.type))
        yield f"R{number}\t{kind} Arg1:E{relation.source + 1} Arg2:E{relation.target + 1}\n"


def _write_configuration(labels: _Labels, folder: Path) -> None:
    roles = sorted({role for each in labels.roles.values() for role in each})
    # Any role is allowed in any event, since whoever corrects the output will need some that it lacks.
    arguments = ", ".join(f"{role}*:<ENTITY>" for role in roles)
    sections = {
        "entities": sorted(labels.entities),
        "relations": [
            "<OVERLAP>\tArg1:<ANY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>",
            *(f"{name}\tArg1:<EVENT>, Arg2:<EVENT>" for name in sorted(labels.relations)),
        ],
        "events": [f"{name}\t{arguments}".rstrip() for name in sorted(labels.roles)],
        "attributes": [
            f"{name}\tArg:<EVENT>, Value:{'|'.join(sorted(values))}" if values else f"{name}\tArg:<EVENT>"
            for name, values in sorted(labels.attributes.items())
        ],
    }
    names = sorted({*labels.entities, *labels.relations, *labels.roles, *roles, *labels.attributes})
    shown = [
        f"{name} | {' '.join(unescape(name).replace('|', '/').split())}" for name in names if unescape(name) != name
    ]
    for file, content in (("annotation.conf", sections), ("visual.conf", {"labels": shown, "drawing": []})):
        text = "\n".join(f"[{title}]\n" + "".join(line + "\n" for line in lines) for title, lines in content.items())
        (folder / file).write_text(text, encoding="utf-8", errors="replace")
