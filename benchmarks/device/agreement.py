"""Whether this device gives the CPU's results. The CPU's come from a process of their own."""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

import eventx_jax as ex
from eventx_jax.corpora.splits import LabelledSet
from eventx_jax.extractor import load_incidents
from eventx_jax.incident import incidents_of
from eventx_jax.scoring.incidents import score_incidents
from eventx_jax.scoring.scores import Scores
from eventx_jax.settings import Precision
from eventx_jax.training.setup import gold_examples
from eventx_jax.training.step import Epoch, Stepper

from .materials import labelled, news, presets, untrained

# Rounding can tip a score over its threshold, so even float32 need not agree on every event.
LEAST_F1 = {"float32": 99.5, "auto": 97.0}
MOST_LOSS_GAP = {"float32": 0.001, "auto": 0.03}


class Results(NamedTuple):
    events: list[ex.Document]
    incidents: list[ex.Document]
    losses: dict[str, list[float]]  # of a preset's first steps


class Check(NamedTuple):
    name: str
    found: float
    limit: float
    passed: bool


def results(bert: Path, precision: Precision) -> Results:
    texts = news("chinese") + news("english")
    losses = {}
    for name, settings in presets(bert).items():
        model = untrained(settings)
        # SGD, since Adam magnifies rounding near zero.
        plan = replace(settings.train, optimizer="sgd", encoder_learning_rate=0.01, learning_rate=0.01)
        stepper = Stepper(network := model.network(precision), plan)
        examples = gold_examples([LabelledSet(labelled(), [])], network, plan)
        steps = stepper.run(stepper.start(model.weights), examples, Epoch("joint", 1, 1))
        losses[name] = [float(each.loss) for each in steps]
    events, incidents = (list(load(precision=precision).pipe(texts)) for load in (ex.load, load_incidents))
    return Results(events, incidents, losses)


def checks(bert: Path, scratch: Path) -> Iterator[Check]:
    path = scratch / "cpu.pickle"
    subprocess.run([sys.executable, "-m", __name__, bert, path], env=os.environ | {"JAX_PLATFORMS": "cpu"}, check=True)
    expected = Results(*pickle.loads(path.read_bytes()))
    precisions: tuple[Precision, ...] = ("float32", "auto")
    for precision in precisions:
        found, least, most = results(bert, precision), LEAST_F1[precision], MOST_LOSS_GAP[precision]
        events = Scores(zip(expected.events, found.events, strict=True))
        sides = zip(map(incidents_of, expected.incidents), map(incidents_of, found.incidents), strict=True)
        scores = {row: events.total(row).f1 for row in ("trigger", "role")}
        for row, f1 in (scores | {"incident": score_incidents(list(sides))["incident"]["f1"]}).items():
            yield Check(f"{precision}: {row} F1", f1, least, f1 >= least)
        for name, losses in found.losses.items():
            gap = float(np.abs(np.divide(losses, expected.losses[name]) - 1).max())
            yield Check(f"{precision}: relative gap in `{name}`'s losses", gap, most, gap <= most)


if __name__ == "__main__":
    Path(sys.argv[2]).write_bytes(pickle.dumps(tuple(results(Path(sys.argv[1]), "float32"))))
