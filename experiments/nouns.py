"""Jeong and Myaeng's experiments, by five-fold cross-validation on TimeBank: python -m experiments.nouns"""

import argparse
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace

from benchmarks.tables import markdown, rates
from eventx_jax.compiling import use_compile_cache
from eventx_jax.config import NounSettings, load_settings
from eventx_jax.devices import reuse_memory
from eventx_jax.models.nouns.features import TYPES, Table
from eventx_jax.models.nouns.maxent import fit
from eventx_jax.models.nouns.selection import select

from .noun_folds import Classifier, Nouns, Result, marked_noun_recall, maxent

DEEPEST = 15
PAPER: dict[str, Any] = {"without": "FORM", "ranking": "signed", "features": 104_922}
SIZES = (100, 300, 1000, 3000, 10_000, 30_000, 104_922, 300_000)
PARTS = ("folds", "paper", "features", "depth", "selection", "classifiers")


def with_scikit_learn(make: Callable[[], Any]) -> Classifier:
    def classify(table: Table, rows: np.ndarray, labels: np.ndarray, settings: NounSettings) -> tuple[np.ndarray, int]:
        selection = select(table, rows, labels, settings)
        matrix = selection(table.matrix)
        model = make().fit(matrix[rows], labels)
        if hasattr(model, "predict_proba"):
            return model.predict_proba(matrix)[:, 1], len(selection.columns)
        return 0.5 + 0.5 * np.tanh(model.decision_function(matrix)), len(selection.columns)

    return classify


def classifiers() -> dict[str, list[Classifier]]:
    """Each with the settings among which dev chooses."""
    from sklearn.naive_bayes import MultinomialNB
    from sklearn.svm import LinearSVC
    from sklearn.tree import DecisionTreeClassifier

    def tree(leaf: int) -> Any:
        return DecisionTreeClassifier(criterion="entropy", min_samples_leaf=leaf, random_state=0)

    grids: dict[str, list[Callable[[], Any]]] = {
        "Naive Bayes": [partial(MultinomialNB, alpha=alpha) for alpha in (0.1, 1.0, 5.0)],
        "Decision tree": [partial(tree, leaf) for leaf in (5, 20, 50)],
        "Linear SVM": [partial(LinearSVC, C=penalty, random_state=0) for penalty in (0.003, 0.01, 0.03)],
    }
    return {"MaxEnt": [maxent], **{name: list(map(with_scikit_learn, grid)) for name, grid in grids.items()}}


def agreement(nouns: Nouns, settings: NounSettings) -> str:
    from sklearn.linear_model import LogisticRegression

    rows = nouns.by_document[0].train
    labels = nouns.labels[rows]
    matrix = select(nouns.table, rows, labels, settings)(nouns.table.matrix[rows])
    ours, _ = fit(matrix, labels, settings.regularization, settings.iterations)
    peer = LogisticRegression(C=1 / settings.regularization, tol=1e-9, max_iter=5000).fit(matrix.astype(float), labels)
    gap, largest = abs(ours - peer.coef_[0]).max(), abs(ours).max()
    return f"On fold 1, no weight differs from scikit-learn's by over {gap:.4f}; the largest is {largest:.2f}"


def draw(results: dict[int, Result], label: str, path: Path, scale: str = "linear") -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 3), layout="constrained")
    scores, counts = figure.subplots(1, 2)
    for name, rate in (("precision", "precision"), ("recall", "recall"), ("F1", "f1")):
        scores.plot(list(results), [getattr(each.test, rate) for each in results.values()], ".-", label=name)
    counts.plot(list(results), [each.features for each in results.values()], ".-", color="black", label="selected")
    counts.plot(list(results), [each.candidates for each in results.values()], ".:", color="gray", label="in training")
    counts.legend()
    scores.legend()
    for axes, name in ((scores, "on nouns, %"), (counts, "features")):
        axes.set(xlabel=label, ylabel=name, xscale=scale)
        axes.grid(alpha=0.3)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=110)


def show(title: str, results: dict[Any, Result]) -> None:
    rows = (
        [str(name), *rates(each.test), " / ".join(rates(each.at_half)), f"{each.dev.f1:.1f}", f"{each.features:,.0f}"]
        for name, each in results.items()
    )
    print(markdown([title, "P", "R", "F1", "P / R / F1 at 0.5", "Dev F1", "Features"], rows), flush=True)


def main() -> None:
    started = time.perf_counter()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--plots", type=Path, default=Path("runs/nouns_experiments"), help="default: %(default)s")
    options = parser.parse_args()
    reuse_memory()
    use_compile_cache()
    settings = load_settings("timebank_nouns").model
    assert isinstance(settings, NounSettings)
    nouns = Nouns(DEEPEST if "depth" in options.only else settings.depth)
    validated = cache(nouns.cross_validate)

    def run(**changes: Any) -> Result:
        return validated(replace(settings, **changes))

    if "folds" in options.only:
        show("timebank_nouns", {"Folds by document": run()})
        print(
            f"{len(nouns.labels):,} nouns, {nouns.labels.sum():,} of them events; {time.perf_counter() - started:.0f} s"
        )
        print(marked_noun_recall(nouns.predictions(run().found)) + "\n")
    if "paper" in options.only:
        results = {
            "timebank_nouns, folds by token": nouns.cross_validate(settings, folds=nouns.by_token),
            "The paper's settings, folds by document": run(**PAPER),
            "The paper's settings, folds by token": nouns.cross_validate(
                replace(settings, **PAPER), folds=nouns.by_token
            ),
            "Values scaled by the root of the KL weight": run(weighting=0.5),
        }
        show("Variant", results)
    if "features" in options.only:
        show("Without", {name: run(without=name) for name in (*TYPES, "VB_OBJ,VB_SUBJ,MOD,PREP")})
    if "depth" in options.only:
        # With the paper's features alone, since a word's form does some of its classes' work.
        by_depth = {depth: run(depth=depth, without="FORM") for depth in range(DEEPEST + 1)}
        show("Depth, without FORM", by_depth)
        draw(by_depth, "WordNet depth", options.plots / "nouns-depth.png")
    if "selection" in options.only:
        by_size = {size: run(features=size) for size in SIZES}
        show("k", by_size)
        draw(by_size, "k", options.plots / "nouns-selection.png", "log")
    if "classifiers" in options.only:
        tried = {name: [nouns.cross_validate(settings, each) for each in grid] for name, grid in classifiers().items()}
        show("Classifier", {name: max(results, key=lambda each: each.dev.f1) for name, results in tried.items()})
        print(agreement(nouns, settings))


if __name__ == "__main__":
    main()
