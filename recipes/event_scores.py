"""A model's scores on every set of events: python -m recipes.event_scores zh|en [--model DIR] [--split dev]"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np

import eventx_jax as ex
from eventx_jax.config import DataSettings
from eventx_jax.corpora import load_splits
from eventx_jax.scoring.items import Pair
from eventx_jax.scoring.scores import Counts, Scores

from .chinese_data import emergency_words, retyped, statuses
from .common import news, split_records

STATUSES = ("denied", "possible", "generic", "drill", "figurative")
ROWS = ("trigger", "argument", "role", "type", "causal", "negated")


def exact(pairs: Sequence[Pair]) -> dict[str, float]:
    scores = Scores(pairs)
    return {row: scores.total(row).f1 for row in ROWS}


def told_as(pairs: Sequence[Pair]) -> dict[str, float]:
    """F1 of having any status, and of each, on the triggers that both sides have."""

    def by_trigger(document: ex.Document) -> dict[tuple[int, int], str]:
        return {each.trigger.bounds: "denied" if each.negated else each.modality or "" for each in document.events}

    sides = [(by_trigger(gold), by_trigger(predicted)) for gold, predicted in pairs]
    truth, guess = np.array(
        [(gold[span], found[span]) for gold, found in sides for span in gold.keys() & found.keys()]
    ).T
    each = {status: Counts.of_masks(truth == status, guess == status).f1 for status in STATUSES}
    return {"not_fact": Counts.of_masks(truth != "", guess != "").f1, **each}


def emergencies(extractor: ex.Extractor, language: str, split: str) -> dict[str, float]:
    """The share of incidents that an emergency told as fact covers, and of texts with none that have one."""
    records = split_records(f"incidents/{language}", split)
    covered, alarms = [], []
    for record, found in zip(records, extractor.pipe(each["text"] for each in records), strict=True):
        real = [each.trigger for each in found.events if each.type == "emergency" and each.is_fact]
        if not record["incidents"]:
            alarms.append(bool(real))
        for mentions in (each["mentions"] for each in record["incidents"]):
            covered.append(
                any(one.start < each["end"] and each["start"] < one.end for one in real for each in mentions)
            )
    return {"covered": 100 * float(np.mean(covered)), "false alarms": 100 * float(np.mean(alarms))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=("zh", "en"))
    parser.add_argument("--model", type=Path, help="default: the shipped model")
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    options = parser.parse_args()
    extractor, split = ex.load(options.model), options.split

    def paired(documents: Sequence[ex.Document]) -> list[Pair]:
        return list(zip(documents, extractor.pipe(each.text for each in documents), strict=True))

    recent = paired(news(options.language, split))
    results = {"news-events": exact(recent) | told_as(recent)}
    if options.language == "zh":
        cec, words = getattr(load_splits(DataSettings(corpus="cec")), split), emergency_words(news("zh", "train"))
        results["statuses"] = told_as(paired(list(statuses(split))))
        results["CEC"] = exact(paired(cec))
        results["CEC, retyped"] = {"type": exact(paired(list(retyped(cec, split, words))))["type"]}
    results["incidents"] = emergencies(extractor, options.language, split)
    for name, rows in results.items():
        print(f"{name}: " + ", ".join(f"{row} {value:.1f}" for row, value in rows.items()))


if __name__ == "__main__":
    main()
