"""A row for each event, for a spreadsheet."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from eventx_jax.document import Document, Span
from eventx_jax.formats.notes import Notes, placed
from eventx_jax.formats.spool import Spool
from eventx_jax.formats.tables.cells import as_cell
from eventx_jax.keys import free_key

CONTEXT = 150  # the most characters shown on each side of a trigger
# The groups of columns, from left to right.
EVENT, ATTRIBUTE, SCORE, ROLE, TIME, RELATION, PLACE, FIELD = range(8)

Column = tuple[int, str]

ALWAYS: list[Column] = [
    *((EVENT, name) for name in ("id", "event", "trigger", "type", "negated")),
    (SCORE, "score"),
    *((PLACE, name) for name in ("context", "start", "end")),
]


def event_rows(documents: Iterable[Document], notes: Notes) -> Iterator[list[Any]]:
    """The header, then rows of texts, numbers, booleans and None. The columns are known only after the last event."""
    found: dict[Column, None] = dict.fromkeys(ALWAYS)
    with Spool[list[dict[Column, Any]]]() as waiting:
        for number, (place, document) in enumerate(placed(documents), 1):
            notes.lose("texts with no events, which have no row", place, not document.events)
            rows = [
                {column: as_cell(value, place, notes) for column, value in row.items()}
                for row in _rows(document, number)
            ]
            found.update((column, None) for row in rows for column in row)
            waiting.add(rows)
        # The user's own columns keep their order, and labels are sorted.
        columns = sorted(found, key=lambda each: (each[0], "" if each[0] in (EVENT, PLACE, FIELD) else each[1]))
        names: dict[Column, str] = {}
        for column in [*ALWAYS, *columns]:
            if column not in names:
                names[column] = free_key(as_cell(column[1], "the header", notes), names.values())
        yield [names[column] for column in columns]
        for rows in waiting:
            yield from ([row.get(column) for column in columns] for row in rows)


def _rows(document: Document, number: int) -> Iterator[dict[Column, Any]]:
    from eventx_jax.text.sentences import sentence_ends  # which imports NumPy

    lists: dict[int, dict[Column, list[str]]] = defaultdict(lambda: defaultdict(list))
    for relation in document.relations:
        target = document.events[relation.target].trigger.text
        lists[relation.source][RELATION, relation.type].append(f"{target} ({relation.target})")
    ends = sentence_ends(document.text) if document.events else []
    identifier = number if document.id is None else document.id
    for index, event in enumerate(document.events):
        for argument in event.arguments:
            lists[index][ROLE, argument.role].append(argument.text)
            for end, moment in (argument.interval or {}).items():
                lists[index][TIME, f"time_{end}"].append(str(moment).replace("T", " "))
        own = identifier, index, event.trigger.text, event.type, event.negated, event.score
        where = _context(document.text, ends, event.trigger), *event.trigger.bounds
        yield (
            dict(zip(ALWAYS, own + where, strict=True))
            | {(ATTRIBUTE, name): value for name, value in event.fields.items()}
            | {column: "; ".join(texts) for column, texts in lists.pop(index, {}).items()}
            | {(FIELD, name): value for name, value in document.fields.items()}
        )


def _context(text: str, sentence_ends: list[int], trigger: Span) -> str:
    before = bisect_right(sentence_ends, trigger.start)
    start = sentence_ends[before - 1] if before else 0
    end = sentence_ends[min(bisect_right(sentence_ends, trigger.end - 1), len(sentence_ends) - 1)]
    return " ".join(text[max(start, trigger.start - CONTEXT) : min(end, trigger.end + CONTEXT)].split())
