"""Measure the time resolver on gold phrases: python -m experiments.times [--incidents FILE]"""

import argparse
import gzip
from collections import Counter
from pathlib import Path

import msgspec

from eventx_jax.config import DataSettings
from eventx_jax.corpora import load_splits
from eventx_jax.document import Document
from eventx_jax.incident import incidents_of
from eventx_jax.times.incidents import with_incident_dates
from eventx_jax.times.phrases import with_time_values


def list_event_times(split: str) -> None:
    """Each of CEC's time phrases with its value. CEC has no gold values to score them by."""
    resolved = []
    for document in getattr(load_splits(DataSettings(corpus="cec")), split):
        with_time_values(document)
        for each in (each for event in document.events for each in event.arguments):
            if each.role == "Time" and not each.shared:
                resolved.append(bool(each.value))
                print(document.fields.get("date"), each.text, *(each.interval or {}).values(), sep="\t")
    print(f"Resolved {sum(resolved)} of {len(resolved)}")


def score_incident_dates(path: Path) -> None:
    """List the dates that differ from the gold's, given its time spans."""
    counts: Counter[str] = Counter()
    data = path.read_bytes()
    for line in (gzip.decompress(data) if path.suffix == ".gz" else data).splitlines():
        document = Document.from_dict(msgspec.json.decode(line))
        for gold, found in zip(incidents_of(document), incidents_of(with_incident_dates(document)), strict=True):
            gold_day, found_day = (len(each.date or "") == len("YYYY-MM-DD") for each in (gold, found))
            same = gold.date == found.date
            counts.update(all=1, same=int(same), days=gold_day + found_day, same_days=int(same and gold_day))
            if not same:
                print(document.id, gold.date, found.date, *(span.text for span in gold.time), sep="\t")
    print(f"Same date for {counts['same']} of {counts['all']}; day F1 {200 * counts['same_days'] / counts['days']:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=("train", "dev"), default="dev", help="of CEC")
    parser.add_argument("--incidents", type=Path, help="score the dates of this JSONL file's incidents instead")
    options = parser.parse_args()
    if options.incidents:
        score_incident_dates(options.incidents)
    else:
        list_event_times(options.split)


if __name__ == "__main__":
    main()
