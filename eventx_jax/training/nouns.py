"""Fit the noun classifier. It is convex and takes seconds, so it has one epoch and no checkpoint."""

import logging
import time

import numpy as np

from eventx_jax.bundle import FORMAT_VERSION, Metadata, NounBundle
from eventx_jax.config import NounSettings
from eventx_jax.corpora import Splits
from eventx_jax.document import Thresholds
from eventx_jax.encoding.schema import Schema
from eventx_jax.errors import EventXError
from eventx_jax.nouns.features import tabulate
from eventx_jax.nouns.model import NounModel
from eventx_jax.nouns.parsing import are_events, find_nouns
from eventx_jax.scoring.scores import Counts
from eventx_jax.scoring.thresholds import choose_threshold
from eventx_jax.training.run_folder import RunFolder

log = logging.getLogger(__name__)


def train_nouns(settings: NounSettings, splits: Splits, folder: RunFolder) -> None:
    started = time.perf_counter()
    documents = splits.train + splits.dev
    nouns = find_nouns([document.text for document in documents])
    labels = np.concatenate(list(map(are_events, nouns, documents)))
    train, dev = np.split(np.arange(len(labels)), [sum(map(len, nouns[: len(splits.train)]))])
    if len(set(labels[train])) < 2 or not labels[dev].any():
        raise EventXError(
            "the noun recogniser needs English nouns that are triggers in train and dev, and others that are not"
        )
    table = tabulate([noun for each in nouns for noun in each], settings.depth)
    model = NounModel.fit(table, train, labels[train], settings)
    seconds, chances = time.perf_counter() - started, model.chances(table)

    threshold = choose_threshold(chances[dev], labels[dev])
    f1 = round(Counts.of_masks(labels[dev], chances[dev] >= threshold).f1, 2)
    loss = -np.log(np.where(labels, chances, 1 - chances)[train].clip(1e-12)).mean()
    NounBundle(Metadata(FORMAT_VERSION, settings, Schema(), thresholds=Thresholds(threshold)), model).save(folder.model)
    line = {
        "stage": "joint",
        "epoch": 1,
        "seconds": round(seconds, 3),
        "loss": round(float(loss), 5),
        "dev": {"trigger": f1},
    }
    folder.write_metrics([line])
    log.info(
        "Fitted %d features on %d nouns. Dev F1 on nouns is %.1f. The model is in %s",
        len(model.features), len(train), f1, folder.model,
    )  # fmt: skip
