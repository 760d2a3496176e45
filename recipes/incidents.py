"""Rebuild the shipped incident model: python -m recipes.incidents

It starts from the shipped event model, and shares its tables, so run it after `recipes.chinese`. The same command
resumes. Everything on the way is kept in the cache folder, under recipes/incidents/.
"""

from itertools import chain
from pathlib import Path

import eventx_jax as ex
from eventx_jax.config import DataSet, DataSettings, IncidentSettings, RunSettings, TrainSettings
from eventx_jax.corpora import load_splits
from eventx_jax.models.folder import SHIPPED, SHIPPED_INCIDENTS
from eventx_jax.storage import cache_folder
from eventx_jax.training.loop import train

from .common import data_folder, set_up
from .first_look import ship_with_first_look
from .incidents_data import FOR_ERRORS, VARIED, prepare

FOLDER = cache_folder() / "recipes" / "incidents"


def stage(start: Path, weights: dict[Path, float], epochs: int, rate: float) -> RunSettings:
    sets = tuple(DataSet(str(path), weight=weight) for path, weight in weights.items())
    return RunSettings(
        DataSettings(path=str(data_folder() / "incidents/zh"), sets=sets),
        IncidentSettings(encoder=str(start), encoder_dropout=0.07),
        TrainSettings(
            epochs=epochs,
            batch_tokens=3072,
            learning_rate=rate,
            encoder_learning_rate=rate,
            warmup=0.03,
            weight_decay=0.05,
            average_epochs=0.7,
        ),
    )


def labelled(name: str) -> Path:
    return FOLDER / "sets" / f"{name}.jsonl"


def first() -> Path:
    weights = {labelled("hazards"): 0.7, labelled("round_ups"): 0.7}
    return train(stage(SHIPPED["chinese"], weights, epochs=4, rate=2e-3), FOLDER / "first")


def second(first: Path) -> Path:
    """With the texts that such a first model was unsure of."""
    weights = {labelled("hazards"): 0.7, labelled("round_ups"): 0.6, labelled("doubtful"): 1}
    return train(stage(first, weights, epochs=3, rate=1.8e-3), FOLDER / "second")


def third(second: Path) -> Path:
    """With passages that were written for what the news seldom shows."""
    weights = {labelled("hazards"): 0.6, labelled("round_ups"): 0.4, labelled("doubtful"): 0.7, VARIED: 3}
    return train(stage(second, weights, epochs=2, rate=1e-3), FOLDER / "third")


def fourth(third: Path) -> Path:
    """With passages for its kinds of error: the kidnapped taken for dead, parts left unadded, and refuted rumours."""
    weights = {labelled("hazards"): 0.35, labelled("round_ups"): 0.3, labelled("doubtful"): 0.4}
    return train(stage(third, weights | {VARIED: 2, FOR_ERRORS: 10}, epochs=1, rate=5e-4), FOLDER / "fourth")


def ship(folder: Path) -> None:
    given = load_splits(stage(folder, {}, 0, 0).data, of_incidents=True)
    learnt = chain(given.train, ex.read(labelled("hazards")), ex.read(VARIED))
    ship_with_first_look(folder, learnt, chain(given.dev, ex.read(labelled("doubtful"))), SHIPPED_INCIDENTS["chinese"])


def main() -> None:
    set_up()
    prepare(FOLDER / "sets")
    ship(fourth(third(second(first()))))


if __name__ == "__main__":
    main()
