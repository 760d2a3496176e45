"""A picture of a run's learning curves."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from eventx_jax.storage import replacing


def draw_curves(history: Sequence[Mapping[str, Any]], path: Path) -> None:
    """`history` holds the lines of metrics.jsonl. Each stage gets a column."""
    stages = [(stage, list(lines)) for stage, lines in groupby(history, key=lambda line: line["stage"])]
    figure = Figure(figsize=(5 + 2 * len(stages), 6), layout="constrained")
    widths = [len(lines) + 4 for _, lines in stages]
    axes = figure.subplots(2, len(stages), squeeze=False, sharex="col", width_ratios=widths)
    for (stage, lines), (top, bottom) in zip(stages, axes.T, strict=True):
        epochs = [line["epoch"] for line in lines]
        top.plot(epochs, [line["loss"] for line in lines], ".-", color="black")
        top.set_title(f"{stage} stage")
        for row in lines[-1]["dev"]:
            bottom.plot(epochs, [line["dev"].get(row, 0) for line in lines], ".-", label=row)
        bottom.set(xlabel="epoch", ylim=(0, 100))
        bottom.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
        bottom.grid(alpha=0.3)
        if lines[-1]["dev"]:
            bottom.legend()
    axes[0, 0].set_ylabel("training loss")
    axes[1, 0].set_ylabel("F1 on dev")
    with replacing(path) as draft:
        figure.savefig(draft, format="png", dpi=110)
