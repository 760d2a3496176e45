"""Wang and Ren's Table IV: four models on CEC, over three seeds: python -m experiments.comparison"""

import argparse
import timeit
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from benchmarks.epochs import epoch_work
from benchmarks.tables import markdown
from eventx_jax.bulk.job import Job
from eventx_jax.config import load_settings
from eventx_jax.corpora import Splits, load_splits
from eventx_jax.models.folder import load_model
from eventx_jax.models.neural.model import NeuralModel
from eventx_jax.scoring.report import build_report
from eventx_jax.storage import replacing
from eventx_jax.training.run_folder import RunFolder

from .runs import trained

MODELS = {"hnn": "HNN", "dmcnn": "DMCNN", "jrnn": "JRNN", "cec": "Wang and Ren's"}
ROWS = ("trigger", "argument", "role")
# Their P / R / F1 on triggers, arguments and roles.
PAPER = {
    "hnn": ["77.17 / 56.81 / 65.44"],
    "dmcnn": ["74.12 / 77.18 / 75.61", "65.23 / 55.88 / 60.19", "58.86 / 46.87 / 52.18"],
    "jrnn": ["80.14 / 75.63 / 77.82", "69.57 / 54.52 / 61.13", "61.89 / 48.83 / 54.58"],
    "cec": ["80.57 / 77.93 / 79.22", "70.19 / 58.98 / 62.33", "61.01 / 56.05 / 58.45"],
}

Report = dict[str, Any]


def seconds(work: Callable[[], object]) -> float:
    """The first pass compiles."""
    return min(timeit.repeat(work, number=1, repeat=3)[1:])


def measure(preset: str, run: RunFolder, splits: Splits, speed: bool) -> Report:
    extractor = Job(model=run.model).load()
    report = build_report(
        list(zip(splits.test, extractor.pipe(each.text for each in splits.test), strict=True)), None, 0
    )
    model = load_model(run.model, NeuralModel)
    report["weights"] = sum(each.size for each in model.weights.values())
    if speed:
        texts = [each.text for each in splits.train]
        report["speed"] = sum(map(len, texts)) / seconds(lambda: list(extractor.pipe(texts)))
        report["epoch"] = seconds(epoch_work(load_settings(preset), model, splits.train))
    return report


def spread(scores: Sequence[dict[str, float]]) -> str:
    columns = ([each[key] for each in scores] for key in ("p", "r", "f1"))
    return " / ".join(f"{fmean(each):.1f} ± {stdev(each) if len(each) > 1 else 0:.1f}" for each in columns)


def tables(reports: dict[str, list[Report]]) -> str:
    scores, costs = [], []
    for preset, own in reports.items():
        for row, published in zip(ROWS, PAPER[preset], strict=False):
            tokens = [each["token_level"]["trigger_macro" if row == "trigger" else row] for each in own]
            scores.append([MODELS[preset], row, spread([each[row] for each in own]), spread(tokens), published])
        costs.append(
            [MODELS[preset], f"{own[0]['weights'] / 1e6:.2f}M", f"{own[0]['epoch']:.1f}", f"{own[0]['speed']:,.0f}"]
        )
    headers = ["Model", "Task", "Exact span, P / R / F1", "Token level", "The paper (differently scored)"]
    return markdown(headers, scores) + "\n" + markdown(["Model", "Weights", "Epoch, s", "Extraction, chars/s"], costs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workdir", type=Path, default=Path("runs/comparison"), help="default: %(default)s")
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    runs = {
        (preset, seed): trained(preset, options.workdir / f"{preset}-{seed}", {"train.seed": seed})
        for seed in range(options.seeds)
        for preset in MODELS
    }
    splits = load_splits(load_settings("cec").data)
    reports = {
        preset: [measure(preset, runs[preset, seed], splits, not seed) for seed in range(options.seeds)]
        for preset in MODELS
    }
    with replacing(options.workdir / "table.md") as draft:
        draft.write_text(written := tables(reports), encoding="utf-8")
    print(written)


if __name__ == "__main__":
    main()
