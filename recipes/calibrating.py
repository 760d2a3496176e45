"""The last step for a shipped model of events: make its scores mean what they say."""

from pathlib import Path

from msgspec.structs import replace

import eventx_jax as ex
from eventx_jax.config import DataSettings
from eventx_jax.corpora import load_splits
from eventx_jax.models.folder import load_model
from eventx_jax.models.span.model import SpanModel
from eventx_jax.scoring.calibration import calibrate


def calibrated(folder: Path, data: DataSettings, modality_threshold: float) -> SpanModel:
    """On the dev sets of `data`, each for what it labels."""
    model, extractor = load_model(folder, SpanModel), ex.load(folder)
    pairs = []
    for each in load_splits(data).sets():
        predicted = (each.coverage.restrict(document, ()) for document in extractor.pipe(each.dev))
        pairs += list(zip(each.dev, predicted, strict=True))
    calibration = calibrate(pairs)
    thresholds = calibration.of_thresholds(model.metadata.thresholds)
    metadata = replace(
        model.metadata,
        settings=replace(model.metadata.settings, encoder="compact"),
        thresholds=replace(thresholds, by_attribute=thresholds.by_attribute | {"modality": modality_threshold}),
        calibration=calibration,
    )
    return SpanModel(metadata, model.tokenizer, model.weights)
