"""A document's events as a table."""

from collections import defaultdict

from eventx_jax.document import Argument, Document
from eventx_jax.render.terminal import plain, table

HEADERS = ("#", "trigger", "type", "score", "arguments", "relations", "evidence")
PREVIEW = 60


def _argument(argument: Argument) -> str:
    words = f"{argument.role}: {argument.text}"
    if not (interval := argument.interval):
        return words
    start, end = interval["from"][:16], interval["to"][:16]
    return f"{words} [{start}]" if start == end else f"{words} [{start}/{end}]"


def event_table(document: Document) -> str:
    title = plain(document.text[:PREVIEW]) + ("…" if len(document.text) > PREVIEW else "")
    if document.id is not None:
        title = f"{plain(str(document.id))}: {title}"
    if not document.events:
        return f"{title}\nNo events.\n\n"
    targets: dict[int, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for relation in document.relations:
        targets[relation.source][relation.type].append(str(relation.target))
    rows = [
        (
            str(number),
            " ".join([event.trigger.text, *(f"({mark})" for mark in event.marks)]),
            event.type or "",
            "" if event.score is None else f"{event.score:.2f}",
            "; ".join(map(_argument, event.arguments)),
            "; ".join(f"{name} → {', '.join(numbers)}" for name, numbers in targets[number].items()),
            "; ".join(f"{name} {weight:+}" for name, weight in event.evidence.items())
            if isinstance(event.evidence, dict)
            else "",
        )
        for number, event in enumerate(document.events)
    ]
    used = [column for column in range(len(HEADERS)) if any(row[column] for row in rows)]
    body = table(
        [HEADERS[column] for column in used], ([row[column] for column in used] for row in rows), ("#", "score")
    )
    return f"{title}\n{body}\n"
