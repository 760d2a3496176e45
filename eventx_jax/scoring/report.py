"""Everything that `eventx eval` reports, as plain data."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise, product
from typing import Any

from eventx_jax.document import Document
from eventx_jax.scoring.items import Item, compare, merged_events, scored_items
from eventx_jax.scoring.mistakes import list_mistakes
from eventx_jax.scoring.scores import LABELLED_ROWS, Counts, Scores
from eventx_jax.scoring.tokens import token_counts
from eventx_jax.text.coverage import EVERYTHING

ALWAYS_SCORED = ("negated", "modality")
BAND_EDGES = (0.0, 0.3, 0.5, 0.7, 0.9, 1.0)
BANDED_ROWS = ("trigger", "role", "relation")


def build_report(
    pairs: Sequence[tuple[Document, Document]], reach: Mapping[str, tuple[int, int]] | None, errors: int
) -> dict[str, Any]:
    """The exact-span rows stand at the top level, by name."""
    # The gold's events may have keys, such as ids, that no model was asked for.
    scored = {*ALWAYS_SCORED, *(name for _, each in pairs for event in each.events for name in event.attributes)}
    pairs = [(EVERYTHING.restrict(gold, scored), predicted) for gold, predicted in pairs]
    scores, tokens = Scores(pairs), token_counts(pairs)

    def exact(row: str, label: str | None = None) -> dict[str, Any]:
        return scores.total(row, label).rates() | {"f1_interval": scores.interval(row, label)}

    report: dict[str, Any] = {row: exact(row) for row in scores.rows()}
    report["documents"] = len(pairs)
    report["merged_events"] = sum(merged_events(gold) for gold, _ in pairs)
    report["by_label"] = {row: {label: exact(row, label) for label in scores.labels(row)} for row in LABELLED_ROWS}
    report["token_level"] = {row: counts.rates() for row, counts in tokens.items()}
    classes = [report["token_level"][row] for row in ("trigger", "non_trigger")]
    report["token_level"]["trigger_macro"] = {key: (classes[0][key] + classes[1][key]) / 2 for key in ("p", "r", "f1")}
    report["by_score"] = _bands(pairs)
    if reach is not None:
        report["out_of_reach"] = {kind: {"count": count, "gold": gold} for kind, (count, gold) in reach.items()}
    if errors:
        report["errors"] = list_mistakes(pairs, errors)
    return report


def _bands(pairs: Sequence[tuple[Document, Document]]) -> dict[str, list[dict[str, Any]]]:
    """Precision within each band of scores, which shows whether the scores mean anything."""
    verdicts: dict[tuple[str, int], list[bool]] = defaultdict(list)
    for gold, guess in pairs:
        rows = compare(gold, guess)
        best: dict[tuple[str, Item], float] = defaultdict(float)
        for row, item, score in scored_items(guess):
            if score is not None and item in rows[row].predicted:
                best[row, item] = max(best[row, item], score)
        for (row, item), score in best.items():
            band = bisect_right(BAND_EDGES[1:-1], score)
            verdicts[row, band].append(item in rows[row].gold)

    bands = defaultdict(list)
    for row, (band, (low, high)) in product(BANDED_ROWS, enumerate(pairwise(BAND_EDGES))):
        if own := verdicts[row, band]:
            bands[row].append(
                {"from": low, "to": high, "predicted": len(own), "p": Counts(sum(own), len(own)).precision}
            )
    return dict(bands)
