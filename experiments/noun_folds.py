"""Cross-validation of a noun classifier on TimeBank. Each fold's threshold comes from dev nouns in the other folds."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from eventx_jax.config import DataSettings, NounSettings
from eventx_jax.corpora import load_splits
from eventx_jax.corpora.download import locate
from eventx_jax.corpora.timebank import FOLDS, SOURCE
from eventx_jax.document import Document, Event
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.source import Options, Source
from eventx_jax.formats.timeml import tagged_spans
from eventx_jax.formats.xml import parse_xml
from eventx_jax.models.nouns.classifier import NounClassifier
from eventx_jax.models.nouns.features import Table, tabulate
from eventx_jax.models.nouns.parsing import Noun, are_events, find_nouns
from eventx_jax.scoring.scores import Counts
from eventx_jax.scoring.thresholds import choose_threshold

# From a table, its training rows and their labels: each row's chance, and the number of features used.
Classifier = Callable[[Table, np.ndarray, np.ndarray, NounSettings], tuple[np.ndarray, int]]


class Fold(NamedTuple):
    train: np.ndarray
    dev: np.ndarray
    test: np.ndarray


class Result(NamedTuple):
    """Counts are pooled over the folds."""

    test: Counts
    dev: Counts
    at_half: Counts  # on test, with a threshold of 0.5
    features: float  # the mean over the folds
    candidates: float  # how many they were selected from
    found: np.ndarray  # whether each noun was called an event, in the fold that held it out


def maxent(table: Table, rows: np.ndarray, labels: np.ndarray, settings: NounSettings) -> tuple[np.ndarray, int]:
    model = NounClassifier.fit(table, rows, labels, settings)
    return model.chances(table), len(model.features)


class Nouns:
    """TimeBank's nouns, parsed once."""

    def __init__(self, depth: int) -> None:
        splits = [load_splits(DataSettings(corpus="timebank", fold=fold)) for fold in range(1, FOLDS + 1)]
        self.documents: list[Document] = [document for each in splits for document in each.test]
        self.nouns: list[list[Noun]] = find_nouns([document.text for document in self.documents])
        self.labels = np.concatenate(list(map(are_events, self.nouns, self.documents)))
        self.table = tabulate([noun for each in self.nouns for noun in each], depth)
        owners = np.repeat([str(document.id) for document in self.documents], list(map(len, self.nouns)))
        self.by_document = [
            Fold(
                *(
                    np.flatnonzero(np.isin(owners, [str(document.id) for document in part]))
                    for part in (each.train, each.dev, each.test)
                )
            )
            for each in splits
        ]

    @property
    def by_token(self) -> list[Fold]:
        """Nouns dealt out at random, so that a document's other mentions of a word are in training."""
        order = np.random.default_rng(0).permutation(len(self.labels))
        rests = [np.delete(order, np.s_[fold::FOLDS]) for fold in range(FOLDS)]
        return [Fold(rest[len(rest) // 10 :], rest[: len(rest) // 10], order[n::FOLDS]) for n, rest in enumerate(rests)]

    def cross_validate(
        self, settings: NounSettings, classifier: Classifier = maxent, folds: list[Fold] | None = None
    ) -> Result:
        labels, dev_counts, features, candidates = self.labels, Counts(), [], []
        allowed = self.table.allowed(settings.depth, settings.without)
        found, likely = np.zeros((2, len(labels)), bool)
        for train, dev, test in folds or self.by_document:
            chances, used = classifier(self.table, train, labels[train], settings)
            threshold = choose_threshold(chances[dev], labels[dev])
            dev_counts += Counts.of_masks(labels[dev], chances[dev] >= threshold)
            found[test], likely[test] = chances[test] >= threshold, chances[test] >= 0.5
            features.append(used)
            candidates.append(np.count_nonzero(self.table.matrix[train].sum(0)[allowed]))
        test_counts, at_half = Counts.of_masks(labels, found), Counts.of_masks(labels, likely)
        return Result(test_counts, dev_counts, at_half, float(np.mean(features)), float(np.mean(candidates)), found)

    def predictions(self, found: np.ndarray) -> list[Document]:
        marks = iter(found)
        return [
            replace(document, events=[Event(trigger=noun.span) for noun in own if next(marks)])
            for document, own in zip(self.documents, self.nouns, strict=True)
        ]


def marked_noun_recall(predictions: Sequence[Document]) -> str:
    """Over the events that the corpus marks NOUN, whatever the tagger takes them for."""
    hits = marked_hits(predictions, "pos", "NOUN")
    return f"Recall over the {len(hits):,} events that the corpus marks NOUN: {100 * np.mean(hits):.1f}"


def marked_hits(predictions: Sequence[Document], attribute: str, value: str) -> list[bool]:
    """For each event that the corpus marks so, whether a predicted trigger overlaps it."""
    by_id, hits = {document.id: document for document in predictions}, []
    for path in locate(SOURCE).rglob("*.tml"):
        triggers = [event.trigger for event in by_id[path.stem].events]
        with Source.of_file(path, Options(), Notes()) as source:
            _, spans = tagged_spans(parse_xml(source))
        for node, span in spans.items():
            if node.tag == "EVENT" and node.get(attribute) == value:
                hits.append(any(each.start < span.end and span.start < each.end for each in triggers))
    return hits
