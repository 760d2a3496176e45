"""Score weights on dev, at the thresholds that suit them best."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from eventx_jax.corpora.splits import LabelledSet
from eventx_jax.document import Document, Thresholds
from eventx_jax.extractor import Extractor
from eventx_jax.incident import incidents_of
from eventx_jax.layers.weights import Weights
from eventx_jax.models.neural.finder import NetworkFinder
from eventx_jax.models.neural.model import NeuralModel
from eventx_jax.models.neural.network import EventNetwork, Stage
from eventx_jax.scoring.incidents import score_incidents
from eventx_jax.scoring.items import Pair
from eventx_jax.scoring.scores import Scores
from eventx_jax.scoring.thresholds import LOWEST, choose_attribute_threshold, choose_thresholds, peak
from eventx_jax.text.coverage import Coverage
from eventx_jax.text.schema import Schema

# The model kept is the one with the best mean F1 over those of its stage's rows that it can predict.
STAGE_ROWS = {
    "trigger": ("trigger",),
    "argument": ("argument_span",),
    "joint": ("trigger", "argument", "role", "type", "attribute", "relation"),
}
INCIDENT_ROWS = ("incident", "kind", "dead", "injured", "cause")
INCIDENT_GRID = tuple(step / 20 for step in range(4, 19))


def evaluate(
    model: NeuralModel, network: Any, weights: Weights, sets: Sequence[LabelledSet], stage: Stage
) -> tuple[dict[str, float], Thresholds]:
    """F1 by row, of `model` with other weights."""
    if model.metadata.settings.finds_incidents:
        finder = model.finder_on(network, weights, Thresholds(trigger=INCIDENT_GRID[0]))
        return _of_incidents(Extractor(finder), [document for each in sets for document in each.dev])
    return _of_events(network, weights, model.metadata.schema, sets, stage)


def _of_incidents(extractor: Extractor, dev: Sequence[Document]) -> tuple[dict[str, float], Thresholds]:
    sides = list(zip(map(incidents_of, dev), map(incidents_of, extractor.pipe(each.text for each in dev)), strict=True))

    def scores(threshold: float) -> dict[str, dict[str, Any]]:
        kept = [(gold, [each for each in found if (each.score or 1) >= threshold]) for gold, found in sides]
        return score_incidents(kept)

    threshold = peak([scores(each)["incident"]["f1"] for each in INCIDENT_GRID], INCIDENT_GRID)
    table = scores(threshold)
    return {row: round(table[row]["f1"], 2) for row in INCIDENT_ROWS if row in table}, Thresholds(trigger=threshold)


def _of_events(
    network: EventNetwork, weights: Weights, schema: Schema, sets: Sequence[LabelledSet], stage: Stage
) -> tuple[dict[str, float], Thresholds]:
    """Each set is scored on what it labels; one that lacks some triggers only helps with attributes."""
    # Before the joint stage the matcher is untrained, so every argument is linked.
    fixed = network.fixed_thresholds if stage == "joint" else Thresholds()
    extractor = Extractor(NetworkFinder(network, weights, fixed or LOWEST, keeps_chances=True))
    names = {name for name, _ in schema.attributes}
    by_set: list[tuple[Coverage, list[Pair]]] = []
    for each in sets:
        predicted = [each.coverage.restrict(document, names) for document in extractor.pipe(each.dev)]
        by_set.append((each.coverage, list(zip(each.dev, predicted, strict=True))))

    def labelling(head: str, label: str = "") -> list[Pair]:
        return [pair for coverage, pairs in by_set if coverage.has(head, label) for pair in pairs]

    whole = labelling("triggers")
    thresholds = fixed or choose_thresholds(whole)
    chosen = {
        name: choose_attribute_threshold(labelling("attributes", name), name, thresholds) for name in sorted(names)
    }
    thresholds = replace(thresholds, by_attribute=chosen)
    scores = Scores((gold, predicted.above(thresholds)) for gold, predicted in whole)
    labels = {"argument": schema.roles, "role": schema.roles, "type": schema.types}
    labels |= {"attribute": tuple(names), "relation": schema.relations}
    rows = [row for row in STAGE_ROWS[stage] if row in scores.rows() and labels.get(row, True)]
    if network.splits_events and "whole_event" in scores.rows():
        rows.append("whole_event")
    return {row: round(scores.total(row).f1, 2) for row in rows}, thresholds
