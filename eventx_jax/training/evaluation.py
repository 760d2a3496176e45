"""Score weights on dev, at the thresholds that suit them best."""

from collections.abc import Sequence

from msgspec.structs import replace

from eventx_jax.corpora.splits import LabelledSet
from eventx_jax.document import Thresholds
from eventx_jax.extractor import Extractor
from eventx_jax.layers.weights import Weights
from eventx_jax.models.neural.finder import NetworkFinder
from eventx_jax.models.neural.network import Network, Stage
from eventx_jax.scoring.items import Pair
from eventx_jax.scoring.scores import Scores
from eventx_jax.scoring.thresholds import LOWEST, choose_attribute_threshold, choose_thresholds
from eventx_jax.text.coverage import Coverage
from eventx_jax.text.schema import Schema

# The model kept is the one with the best mean F1 over those of its stage's rows that it can predict.
STAGE_ROWS = {
    "trigger": ("trigger",),
    "argument": ("argument_span",),
    "joint": ("trigger", "argument", "role", "type", "attribute", "relation"),
}


def evaluate(
    network: Network, weights: Weights, schema: Schema, sets: Sequence[LabelledSet], stage: Stage
) -> tuple[dict[str, float], Thresholds]:
    """F1 by row. Each set is scored on what it labels; one that lacks some triggers only helps with attributes."""
    # Before the joint stage the matcher is untrained, so every argument is linked.
    fixed = network.fixed_thresholds if stage == "joint" else Thresholds()
    extractor = Extractor(NetworkFinder(network, network.for_inference(weights), fixed or LOWEST, keeps_chances=True))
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
    return {row: round(scores.total(row).f1, 2) for row in rows}, thresholds
