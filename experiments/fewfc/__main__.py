"""How `custom` does on FewFC from few labels, or none: python -m experiments.fewfc [RUN...] [--split dev]

A run is named for its labels: 200-1 is the second draw of 200 gold texts, `all` is every one, and `model` is the 300
model-labelled texts. With +text it is also given the other training texts, unlabelled, and with +bert it starts from
bert-base-chinese. Dev is a tenth of a run's own texts, except for `all`.
"""

import argparse
import json
from pathlib import Path

import numpy as np

import eventx_jax as ex
from benchmarks.tables import markdown
from eventx_jax.config import DataSettings
from eventx_jax.corpora import load_splits
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.writing import write
from eventx_jax.scoring.scores import Scores
from experiments.runs import trained
from recipes.common import data_folder

from .curve import draw_curve
from .model_labels import model_labelled
from .texts import drawn, fewfc

RUNS = ("model", "50-0", "200-0", "200-1", "200-2", "200-0+text", "1000-0", "all", "50-0+bert", "200-0+bert")
ROWS = ("type", "role", "role_by_type", "whole_event")


def overrides_for(name: str, folder: Path) -> dict[str, object]:
    labels, *extras = name.split("+")
    if labels == "all":
        path = data_folder() / "fewfc"
    else:
        documents = model_labelled() if labels == "model" else drawn(*map(int, labels.split("-")))
        write(documents, "jsonl", path := folder / f"{labels}.jsonl", Notes())
    overrides: dict[str, object] = {"data.path": str(path)}
    if "text" in extras:
        write((ex.Document(text=each.text) for each in fewfc().train), "jsonl", folder / "text.jsonl", Notes())
        overrides["distill.text"] = str(folder / "text.jsonl")
    if "bert" in extras:
        overrides["model.encoder"] = "google-bert/bert-base-chinese"
    return overrides


def measured(name: str, folder: Path, split: str) -> dict[str, float]:
    run = trained("custom", folder / name, overrides_for(name, folder))
    extractor, gold = ex.load(run.model), getattr(fewfc(), split)
    scores = Scores(zip(gold, extractor.pipe(each.text for each in gold), strict=True))
    emergencies = getattr(load_splits(DataSettings(corpus="cec")), split)
    epochs = [json.loads(line) for path in run.path.rglob(run.metrics.name) for line in path.read_bytes().splitlines()]
    return {row: scores.total(row).f1 for row in ROWS} | {
        "Quiet on CEC, %": 100 * np.mean([not each.events for each in extractor.pipe(emergencies)]),
        "Minutes in epochs": sum(each["seconds"] for each in epochs) / 60,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", default=RUNS, metavar="RUN")
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--runs", type=Path, default=Path("runs/fewfc"), help="default: %(default)s")
    parser.add_argument("--plot", type=Path, metavar="PNG", help="draw the learning curve")
    options = parser.parse_args()
    results = {name: measured(name, options.runs, options.split) for name in options.names}
    rows = ([name, *(f"{each:.1f}" for each in values.values())] for name, values in results.items())
    print(markdown(["Run", *results[options.names[0]]], rows))
    if options.plot:
        draw_curve(results, len(fewfc().train), options.plot)


if __name__ == "__main__":
    main()
