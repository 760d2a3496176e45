"""F1 against the number of gold texts."""

from collections import defaultdict
from pathlib import Path
from statistics import fmean

from matplotlib.figure import Figure

ENCODERS = {"": "Compact encoder", "bert": "bert-base-chinese"}


def draw_curve(results: dict[str, dict[str, float]], all_texts: int, path: Path) -> None:
    """A point is the mean of its draws."""
    figure = Figure(figsize=(8, 3.2), layout="constrained")
    for axes, row in zip(figure.subplots(1, 2), ("type", "role"), strict=True):
        for extra, encoder in ENCODERS.items():
            points = defaultdict(list)
            for name, scores in results.items():
                labels, _, own_extra = name.partition("+")
                if labels != "model" and own_extra == extra:
                    points[all_texts if labels == "all" else int(labels.split("-")[0])].append(scores[row])
            if counts := sorted(points):
                axes.plot(counts, [fmean(points[count]) for count in counts], marker="o", label=encoder)
        axes.set(xscale="log", xlabel="Gold texts", ylabel=f"{row} F1")
        axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, dpi=110)
