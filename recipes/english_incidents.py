"""Rebuild the shipped English model of incidents: python -m recipes.english_incidents

It starts from the shipped English model of events, and shares its table, so run it after `recipes.english`. The same
command resumes. Everything on the way is kept in the cache folder, under recipes/english_incidents/.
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
from .english_data import prepare_incidents
from .first_look import ship_with_first_look

FOLDER = cache_folder() / "recipes" / "english_incidents"
THRESHOLD = 0.6  # dev's F1 is flat up to here, and ordinary news has far more texts with no incident than dev has


def labelled(name: str) -> Path:
    return FOLDER / "sets" / f"{name}.jsonl"


def stage(start: Path, weights: dict[str, float], epochs: int, rate: float) -> RunSettings:
    sets = tuple(DataSet(str(labelled(name)), weight=weight) for name, weight in weights.items())
    return RunSettings(
        DataSettings(path=str(data_folder() / "incidents/en"), sets=sets),
        IncidentSettings(
            encoder=str(start), window=512, head_size=112, tokens_for_a_slot=6, reads_tense=True, token_dropout=0.07
        ),
        TrainSettings(
            epochs=epochs,
            batch_tokens=2048,
            learning_rate=rate,
            encoder_learning_rate=rate,
            warmup=0.03,
            weight_decay=0.05,
            average_epochs=1,
        ),
    )


def first() -> Path:
    weights = {"items": 1, "articles": 0.5, "written": 1.3, "round_ups": 0.15}
    return train(stage(SHIPPED["english"], weights, epochs=7, rate=2e-3), FOLDER / "first")


def ship(folder: Path) -> None:
    given = load_splits(stage(folder, {}, 0, 0).data, of_incidents=True)
    learnt = chain(given.train, ex.read(labelled("items")), ex.read(labelled("articles")))
    held_out = chain(given.dev, ex.read(labelled("written")))
    ship_with_first_look(folder, learnt, held_out, SHIPPED_INCIDENTS["english"], THRESHOLD)


def main() -> None:
    set_up()
    prepare_incidents(FOLDER / "sets")
    ship(first())


if __name__ == "__main__":
    main()
