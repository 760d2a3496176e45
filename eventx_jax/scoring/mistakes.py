"""Errors in context."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TypedDict

from eventx_jax.document import Document
from eventx_jax.scoring.items import Bounds, Item, compare

CONTEXT = 12  # characters on each side


class Mistake(TypedDict):
    document: str | int | None
    row: str
    kind: str  # missed or spurious
    label: str
    context: str  # the trigger in 【】, the other span in 〖〗


def list_mistakes(pairs: Iterable[tuple[Document, Document]], most: int) -> list[Mistake]:
    """Up to `most` of each row and kind. A wrong trigger is listed once, not again for all that hangs on it."""
    seen: Counter[tuple[str, str]] = Counter()
    mistakes = []
    for gold, predicted in pairs:
        for row, kind, item in _wrong_items(gold, predicted):
            seen[row, kind] += 1
            if seen[row, kind] <= most:
                mistakes.append(
                    Mistake(document=gold.id, row=row, kind=kind, label=item.label, context=_context(gold.text, item))
                )
    return mistakes


def _wrong_items(gold: Document, predicted: Document) -> Iterator[tuple[str, str, Item]]:
    rows = compare(gold, predicted)
    found = {item.span for item in rows["trigger"].gold & rows["trigger"].predicted}
    for row in ("trigger", "type", "attribute", "role", "relation"):
        answers, guesses = rows[row]
        for kind, items in (("missed", answers - guesses), ("spurious", guesses - answers)):
            for item in sorted(items):
                if row == "trigger" or (item.span in found and (row != "relation" or item.other in found)):
                    yield row, kind, item


def _context(text: str, item: Item) -> str:
    spans: list[tuple[Bounds, str]] = [(item.span, "【】")]
    if item.other:
        spans.append((item.other, "〖〗"))
    marks = sorted((bounds[side], -side, signs[side]) for bounds, signs in spans for side in (0, 1))
    shown, position = "", max(marks[0][0] - CONTEXT, 0)
    for offset, _, sign in marks:
        far = offset - position > 4 * CONTEXT
        shown += (
            f"{text[position : position + CONTEXT]}…{text[offset - CONTEXT : offset]}" if far else text[position:offset]
        ) + sign
        position = offset
    return shown + text[position : position + CONTEXT]
