"""Measure the time resolver on gold phrases: python -m experiments.times [--events FILE | --incidents FILE]"""

import argparse
import gzip
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

from eventx_jax.config import DataSettings
from eventx_jax.corpora import load_splits
from eventx_jax.document import Document
from eventx_jax.incident import Incident, incidents_of
from eventx_jax.times.incidents import with_incident_dates
from eventx_jax.times.phrases import with_time_values


def read_documents(path: Path) -> Iterator[Document]:
    data = path.read_bytes()
    for line in (gzip.decompress(data) if path.suffix == ".gz" else data).splitlines():
        yield Document.from_dict(msgspec.json.decode(line))


def list_event_times(documents: Iterable[Document]) -> None:
    """Each time phrase with its value. The corpora have no gold values to score them by."""
    resolved = []
    for document in documents:
        with_time_values(document)
        for each in (each for event in document.events for each in event.arguments):
            if each.role == "Time" and not each.shared:
                resolved.append(bool(each.value))
                print(document.fields.get("date"), each.text, *(each.interval or {}).values(), sep="\t")
    print(f"Resolved {sum(resolved)} of {len(resolved)}")


def score_incident_dates(documents: Iterable[Document]) -> None:
    """List the dates that differ from the gold's, given its time spans."""
    pairs = []
    for document in documents:
        for gold, found in zip(incidents_of(document), incidents_of(with_incident_dates(document)), strict=True):
            pairs.append((gold, found))
            if gold.time and gold.date != found.date:
                print(document.id, gold.date, found.date, *(span.text for span in gold.time), sep="\t")
    print("With a time span:", agreement([(gold, found) for gold, found in pairs if gold.time]))
    print("All:", agreement(pairs))


def agreement(pairs: list[tuple[Incident, Incident]]) -> str:
    counts: Counter[str] = Counter()
    for gold, found in pairs:
        gold_day, found_day = (len(each.date or "") == len("YYYY-MM-DD") for each in (gold, found))
        same = gold.date == found.date
        counts.update(same=int(same), days=gold_day + found_day, same_days=int(same and gold_day))
    day_f1 = 200 * counts["same_days"] / (counts["days"] or 1)
    return f"same date for {counts['same']} of {len(pairs)}; day F1 {day_f1:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=("train", "dev"), default="dev", help="of CEC")
    parser.add_argument("--events", type=Path, help="list the times of this JSONL file's events instead")
    parser.add_argument("--incidents", type=Path, help="score the dates of this JSONL file's incidents instead")
    options = parser.parse_args()
    if options.incidents:
        score_incident_dates(read_documents(options.incidents))
    elif options.events:
        list_event_times(read_documents(options.events))
    else:
        list_event_times(getattr(load_splits(DataSettings(corpus="cec")), options.split))


if __name__ == "__main__":
    main()
