"""Fit an incident model's first look."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace
from scipy.sparse import csr_array

import eventx_jax as ex
from eventx_jax.incident import TOLLS
from eventx_jax.models.folder import load_model, save_model
from eventx_jax.models.incidents.first_look import BUCKETS, SHORT, FirstLook, token_features, window_features
from eventx_jax.models.incidents.model import IncidentModel
from eventx_jax.models.incidents.targets import align_incidents
from eventx_jax.models.nouns import maxent
from eventx_jax.text.windows import Windower

OTHER_TOKENS = 0.1  # the share of those in no mention or toll that is learnt from
TOKEN_SAY = 0.5  # beside the window's score
LOST = 0.01  # the share of the held-out windows with an incident that it may skip


def marked(documents: Iterable[ex.Document], windower: Windower) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Each window's tokens, and which of them lie in a mention or a toll."""
    for document in documents:
        examples: Any = align_incidents(document, windower(document.text))
        for example in examples:
            marks = np.zeros(len(example.window), bool)
            for span in (each.tokens for each in example.spans if each.name in ("mentions", *TOLLS)):
                marks[span.first : span.last + 1] = True
            yield example.window.ids, marks


def _weights(rows: list[np.ndarray], labels: np.ndarray, is_normalized: bool, penalty: float) -> np.ndarray:
    lengths = np.array([len(row) for row in rows])
    values = np.repeat(lengths**-0.5 if is_normalized else np.ones(len(rows)), lengths)
    matrix = csr_array((values, np.concatenate(rows), np.append(0, lengths.cumsum())), (len(rows), BUCKETS))
    return maxent.fit(matrix, labels, penalty, iterations=100)[0]


def fit_first_look(train: Iterable[ex.Document], held_out: Iterable[ex.Document], windower: Windower) -> FirstLook:
    windows = [(token_features(ids), marks) for ids, marks in marked(train, windower)]
    features, marks = (np.concatenate(each) for each in zip(*windows, strict=True))
    chosen = marks | (np.random.default_rng(0).random(len(marks)) < OTHER_TOKENS)
    of_tokens = _weights(list(features[chosen]), marks[chosen], is_normalized=False, penalty=1)
    bigrams, holds_one = [window_features(each) for each, _ in windows], np.array([own.any() for _, own in windows])
    look = FirstLook(TOKEN_SAY * of_tokens, _weights(bigrams, holds_one, is_normalized=True, penalty=0.1), np.zeros(1))
    scores = [look.score(ids) for ids, own in marked(held_out, windower) if own.any() and len(ids) > SHORT]
    return look._replace(lowest=np.quantile(scores, [LOST]))


def ship_with_first_look(
    trained: Path,
    train: Iterable[ex.Document],
    held_out: Iterable[ex.Document],
    destination: Path,
    threshold: float | None = None,
) -> None:
    model = load_model(trained, IncidentModel)
    first_look = fit_first_look(train, held_out, model.network("float32").windower)
    metadata = replace(model.metadata, settings=replace(model.metadata.settings, encoder="compact"))
    if threshold is not None:
        metadata = replace(metadata, thresholds=replace(metadata.thresholds, trigger=threshold))
    save_model(IncidentModel(metadata, model.tokenizer, model.weights, first_look), destination, borrowing=True)
