"""Jeong and Myaeng's recogniser, as a kind. Fitting it is convex, and takes seconds."""

import json
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from eventx_jax.document import Document, Thresholds
from eventx_jax.errors import EventXError
from eventx_jax.models.model import Arrays, DirectModel, Fitted, Metadata
from eventx_jax.models.nouns.classifier import NounClassifier
from eventx_jax.models.nouns.features import tabulate
from eventx_jax.models.nouns.finder import NounFinder
from eventx_jax.models.nouns.parsing import are_events, find_nouns
from eventx_jax.models.nouns.settings import NounSettings
from eventx_jax.scoring.scores import Counts
from eventx_jax.scoring.thresholds import choose_threshold
from eventx_jax.settings import Precision
from eventx_jax.text.schema import Schema

FEATURES = "features.json"

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class NounModel(DirectModel):
    metadata: Metadata
    classifier: NounClassifier

    finds_nouns_only = True

    @classmethod
    def fit(cls, settings: NounSettings, train: Sequence[Document], dev: Sequence[Document]) -> Fitted:
        documents = [*train, *dev]
        nouns = find_nouns([document.text for document in documents])
        labels = np.concatenate(list(map(are_events, nouns, documents)))
        train_rows, dev_rows = np.split(np.arange(len(labels)), [sum(map(len, nouns[: len(train)]))])
        if len(set(labels[train_rows])) < 2 or not labels[dev_rows].any():
            raise EventXError(
                "the noun recogniser needs English nouns that are triggers in train and dev, and others that are not"
            )
        table = tabulate([noun for each in nouns for noun in each], settings.depth)
        classifier = NounClassifier.fit(table, train_rows, labels[train_rows], settings)
        log.info("Fitted %d features on %d nouns", len(classifier.features), len(train_rows))

        chances = classifier.chances(table)
        threshold = choose_threshold(chances[dev_rows], labels[dev_rows])
        f1 = Counts.of_masks(labels[dev_rows], chances[dev_rows] >= threshold).f1
        loss = -np.log(np.where(labels, chances, 1 - chances)[train_rows].clip(1e-12)).mean()
        metadata = Metadata(settings, Schema(), thresholds=Thresholds(threshold), languages=("english",))
        return Fitted(cls(metadata, classifier), float(loss), {"trigger": f1})

    @classmethod
    def read(cls, folder: Path, metadata: Metadata, weights: Arrays, format_version: int) -> Self:
        features = json.loads((folder / FEATURES).read_bytes())
        if {name: each.shape for name, each in weights.items()} != {"weights": (len(features),), "bias": (1,)}:
            raise ValueError("its weights do not fit its features")
        settings: Any = metadata.settings
        return cls(metadata, NounClassifier(features, weights["weights"], float(weights["bias"][0]), settings.depth))

    def write(self, folder: Path) -> Arrays:
        (folder / FEATURES).write_text(json.dumps(self.classifier.features, indent=0))
        return {
            "weights": self.classifier.weights.astype(np.float32),
            "bias": np.array([self.classifier.bias], np.float32),
        }

    def finder(
        self, thresholds: Thresholds, precision: Precision, explain: bool = False, batch_tokens: int | None = None
    ) -> NounFinder:
        return NounFinder(self.classifier, thresholds.trigger, explain)
