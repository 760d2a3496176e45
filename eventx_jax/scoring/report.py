"""Everything that `eventx eval` reports, as plain data."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import msgspec

from eventx_jax.document import Document, Thresholds
from eventx_jax.scoring.items import compare, merged_events
from eventx_jax.scoring.mistakes import list_mistakes
from eventx_jax.scoring.scores import LABELLED_ROWS, Counts, Scores
from eventx_jax.scoring.tokens import token_counts
from eventx_jax.text.coverage import EVERYTHING

ALWAYS_SCORED = ("negated", "modality")
BAND_EDGES = (0.0, 0.3, 0.5, 0.7, 0.9, 1.0)
BANDED_ROWS = {"trigger": "trigger", "role": "argument", "relation": "relation"}  # with the threshold of each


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
    report["by_score"] = {row: bands for row in BANDED_ROWS if (bands := _bands(pairs, row))}
    if reach is not None:
        report["out_of_reach"] = {kind: {"count": count, "gold": gold} for kind, (count, gold) in reach.items()}
    if errors:
        report["errors"] = list_mistakes(pairs, errors)
    return report


def _bands(pairs: Sequence[tuple[Document, Document]], row: str) -> list[dict[str, Any]]:
    """Precision within each band of scores, which shows whether the scores mean anything."""

    def counts_from(edge: float) -> Counts:
        # The top band includes 1. Unscored outputs pass every threshold, and so fall in no band.
        thresholds = msgspec.convert({BANDED_ROWS[row]: edge if edge < 1 else 2.0}, Thresholds)
        return sum((Counts.of(*compare(gold, guess.above(thresholds))[row]) for gold, guess in pairs), Counts())

    bands = []
    for (low, above_low), (high, above_high) in pairwise((edge, counts_from(edge)) for edge in BAND_EDGES):
        band = Counts(above_low.right - above_high.right, above_low.predicted - above_high.predicted)
        if band.predicted:
            bands.append({"from": low, "to": high, "predicted": band.predicted, "p": band.precision})
    return bands
