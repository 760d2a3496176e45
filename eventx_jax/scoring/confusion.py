"""Which label was predicted for which, where the spans agree."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import zip_longest

from eventx_jax.document import Document
from eventx_jax.scoring.items import Comparison, compare

Confusion = Counter[tuple[str | None, str | None]]  # by gold and predicted label; None where that side has no such span


def _pairs(comparison: Comparison) -> Iterable[tuple[str | None, str | None]]:
    gold, predicted = comparison
    yield from ((item.label, item.label) for item in gold & predicted)
    wrong: dict[tuple, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for item in sorted(gold ^ predicted):
        wrong[item.span, item.other][item in predicted].append(item.label)
    for missed, spurious in wrong.values():
        yield from zip_longest(missed, spurious)


def confusions(pairs: Iterable[tuple[Document, Document]]) -> dict[str, Confusion]:
    counts: dict[str, Confusion] = {"type": Counter(), "role": Counter()}
    for gold, predicted in pairs:
        rows = compare(gold, predicted)
        for row, confusion in counts.items():
            confusion.update(_pairs(rows[row]))
    return counts
