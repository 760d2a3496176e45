"""Everything that `eventx eval` reports, as plain data."""

from collections.abc import Mapping, Sequence
from typing import Any

from eventx_jax.document import Document
from eventx_jax.scoring.mistakes import list_mistakes
from eventx_jax.scoring.scores import LABELLED_ROWS, Counts, Scores
from eventx_jax.scoring.tokens import token_counts


def build_report(
    pairs: Sequence[tuple[Document, Document]], reach: Mapping[str, tuple[int, int]] | None, errors: int
) -> dict[str, Any]:
    """The exact-span rows stand at the top level, by name."""
    scores, tokens = Scores(pairs), token_counts(pairs)

    def exact(row: str, label: str | None = None) -> dict[str, Any]:
        return _rates(scores.total(row, label)) | {"f1_interval": scores.interval(row, label)}

    report: dict[str, Any] = {row: exact(row) for row in scores.rows()}
    report["documents"] = len(pairs)
    report["by_label"] = {row: {label: exact(row, label) for label in scores.labels(row)} for row in LABELLED_ROWS}
    report["token_level"] = {row: _rates(counts) for row, counts in tokens.items()}
    classes = [report["token_level"][row] for row in ("trigger", "non_trigger")]
    report["token_level"]["trigger_macro"] = {key: (classes[0][key] + classes[1][key]) / 2 for key in ("p", "r", "f1")}
    if reach is not None:
        report["out_of_reach"] = {kind: {"count": count, "gold": gold} for kind, (count, gold) in reach.items()}
    if errors:
        report["errors"] = list_mistakes(pairs, errors)
    return report


def _rates(counts: Counts) -> dict[str, Any]:
    return {
        "p": counts.precision,
        "r": counts.recall,
        "f1": counts.f1,
        "gold": counts.gold,
        "predicted": counts.predicted,
    }
