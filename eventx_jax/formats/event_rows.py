"""CSV with a row for each event, as Excel opens it."""

import csv
import io
import json
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from eventx_jax.document import Document, Span

FIRST = ("id", "event", "trigger", "type", "negated", "score")
LAST = ("context", "start", "end")
CONTEXT = 150  # the most characters shown on each side of a trigger
SENTENCE_END = re.compile(r"[。！？!?]|\n\s*\n|\.\s")
CELL_CHARACTERS = 32_000  # Excel spills a longer cell into further rows
FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
NUMBER = re.compile(r"-\d+(\.\d+)?")
ROLE, TIME, RELATION, FIELD = range(4)

Column = str | tuple[int, str]


def _context(text: str, trigger: Span) -> str:
    before = SENTENCE_END.split(text[max(trigger.start - CONTEXT, 0) : trigger.start])[-1]
    after = text[trigger.end : trigger.end + CONTEXT]
    end = SENTENCE_END.search(after)
    return " ".join((before + trigger.text + (after[: end.end()] if end else after)).split())


def _rows(document: Document, number: int) -> Iterator[list[tuple[Column, Any]]]:
    lists: dict[int, dict[Column, list[str]]] = defaultdict(lambda: defaultdict(list))
    for relation in document.relations:
        lists[relation.source][RELATION, relation.type].append(
            f"{document.events[relation.target].trigger.text} ({relation.target})"
        )
    for index, event in enumerate(document.events):
        for argument in event.arguments:
            lists[index][ROLE, argument.role].append(argument.text)
            for end in ("from", "to") if isinstance(argument.value, dict) else ():
                lists[index][TIME, f"time_{end}"].append(str(argument.value.get(end, "")).replace("T", " "))
        identifier = number if document.id is None else document.id
        yield [
            *zip(FIRST, (identifier, index, event.trigger.text, event.type, event.negated, event.score), strict=True),
            *zip(LAST, (_context(document.text, event.trigger), *event.trigger.bounds), strict=True),
            *((column, "; ".join(texts)) for column, texts in lists.pop(index, {}).items()),
            *(((FIELD, name), value) for name, value in document.fields.items()),
        ]


def _cell(value: Any) -> str:
    text = "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    if len(text) > CELL_CHARACTERS:
        text = text[:CELL_CHARACTERS] + "…"
    return "'" + text if FORMULA.match(text) and not NUMBER.fullmatch(text) else text


def _line(cells: Iterable[Any]) -> bytes:
    line = io.StringIO()
    # Every cell is quoted, so that a spreadsheet that splits at semicolons does not find a formula inside one.
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(map(_cell, cells))
    return line.getvalue().encode("utf-8", "replace")


def csv_lines(documents: Iterable[Document]) -> Iterator[bytes]:
    """The rows wait in a temporary file, since the columns are known only at the end."""
    numbers: dict[Column, int] = {}
    with tempfile.TemporaryFile("w+") as waiting:
        for number, document in enumerate(documents, 1):
            for row in _rows(document, number):
                cells = {numbers.setdefault(column, len(numbers)): value for column, value in row}
                waiting.write(json.dumps(cells) + "\n")
        found = [column for column in numbers if isinstance(column, tuple)]
        columns: list[Column] = [*FIRST, *sorted(each for each in found if each[0] != FIELD), *LAST]
        columns += [each for each in found if each[0] == FIELD]
        names: list[str] = []
        for column in columns:
            name = column if isinstance(column, str) else column[1]
            while name in names:
                name += "_1"
            names.append(name)
        yield "\ufeff".encode() + _line(names)  # without the mark, Excel reads UTF-8 as the local code page
        keys = [str(numbers.get(column)) for column in columns]
        waiting.seek(0)
        for line in waiting:
            yield _line(map(json.loads(line).get, keys))
