"""Five-fold cross-validation of the span network on TimeBank: python -m experiments.timebank"""

import argparse
from functools import reduce
from operator import add
from pathlib import Path

import numpy as np

from benchmarks.tables import markdown, rates
from eventx_jax.bulk.job import Job
from eventx_jax.config import DataSettings
from eventx_jax.corpora import load_splits
from eventx_jax.corpora.timebank import FOLDS
from eventx_jax.document import Document, Thresholds
from eventx_jax.models.folder import load_model
from eventx_jax.models.neural.model import NeuralModel
from eventx_jax.models.nouns.parsing import are_events, find_nouns, noun_pairs
from eventx_jax.scoring.scores import Scores
from eventx_jax.scoring.thresholds import GRID, choose_threshold

from .noun_folds import marked_noun_recall
from .runs import trained

Pairs = list[tuple[Document, Document]]


def above(pairs: Pairs, threshold: float) -> Pairs:
    return [(gold, predicted.above(Thresholds(threshold))) for gold, predicted in pairs]


def predict_fold(workdir: Path, fold: int) -> tuple[Pairs, Pairs]:
    """The fold at the model's own threshold, and at the one that suits the dev nouns, as MaxEnt's does."""
    run = trained("timebank_bert", workdir / f"fold{fold}", {"data.fold": fold})
    splits = load_splits(DataSettings(corpus="timebank", fold=fold))
    extractor = Job(model=run.model, min_score=GRID[0]).load()
    dev, test = (list(zip(each, extractor.pipe(each), strict=True)) for each in (splits.dev, splits.test))
    parsed = list(zip(find_nouns([gold.text for gold, _ in dev]), dev, strict=True))
    labels = np.concatenate([are_events(nouns, gold) for nouns, (gold, _) in parsed])
    # A noun's chance is the highest threshold that it passes.
    chances = [
        np.max([value * are_events(nouns, found.above(Thresholds(value))) for value in GRID], 0)
        for nouns, (_, found) in parsed
    ]
    for_nouns = choose_threshold(np.concatenate(chances), labels)
    own = load_model(run.model, NeuralModel).metadata.thresholds.trigger
    print(f"Fold {fold}: the threshold is {own} for all events, and {for_nouns} for nouns", flush=True)
    return above(test, own), above(test, for_nouns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workdir", type=Path, default=Path("runs/timebank_folds"), help="default: %(default)s")
    workdir = parser.parse_args().workdir
    folds = {str(fold): predict_fold(workdir, fold) for fold in range(1, FOLDS + 1)}
    counts = {
        name: [
            *(Scores(noun_pairs(each)).total("trigger") for each in (tuned, own)),
            *map(Scores(own).total, ("trigger", "type")),
        ]
        for name, (own, tuned) in folds.items()
    }
    counts["All"] = [reduce(add, column) for column in zip(*counts.values(), strict=True)]
    headers = ["Fold", "Nouns, P / R / F1", "Nouns, at the model's threshold", "All events", "With their class"]
    print(markdown(headers, ([name, *(" / ".join(rates(each)) for each in row)] for name, row in counts.items())))
    print(marked_noun_recall([predicted for _, tuned in folds.values() for _, predicted in tuned]))


if __name__ == "__main__":
    main()
