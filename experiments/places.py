"""Score places, given the gold incidents and their spans but none of their values: python -m experiments.places FILE"""

import argparse
import time
from collections import Counter
from pathlib import Path

from msgspec.structs import replace

from eventx_jax.document import Document, Span
from eventx_jax.formats.reading import read
from eventx_jax.incident import Incident, incidents_of, with_incidents
from eventx_jax.places.gazetteer import gazetteer
from eventx_jax.places.incidents import with_incident_places

FIELDS = ("country", "province", "city")
CASES = {"lower": str.lower, "upper": str.upper}


def in_case(text: str, case: str) -> str:
    """Letter by letter, so that offsets hold."""
    return "".join(changed if len(changed := CASES[case](each)) == 1 else each for each in text)


def unvalued(incident: Incident, text: str) -> Incident:
    """With only its mentions and place spans, as they read in that text."""

    def spans(own: list[Span]) -> list[Span]:
        return [replace(span, text=text[span.start : span.end]) for span in own]

    return Incident(kind=incident.kind, mentions=spans(incident.mentions), place=spans(incident.place))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path, help="documents with labelled incidents")
    parser.add_argument("--no-spans", action="store_true", help="hide the place spans too")
    parser.add_argument("--case", choices=CASES, help="put the text in one case")
    parser.add_argument("--errors", choices=FIELDS, help="list the incidents for which this is wrong")
    args = parser.parse_args()

    gazetteer()
    right, wanted, given = Counter[str](), Counter[str](), Counter[str]()
    incidents, seconds = 0, 0.0
    for document in read(args.gold):
        gold = incidents_of(document)
        text = in_case(document.text, args.case) if args.case else document.text
        bare = [unvalued(replace(each, place=[]) if args.no_spans else each, text) for each in gold]
        unplaced = with_incidents(Document(text=text), bare)
        start = time.process_time()
        placed = with_incident_places(unplaced)
        seconds += time.process_time() - start
        incidents += len(gold)
        for truth, found in zip(gold, incidents_of(placed), strict=True):
            for field in FIELDS:
                expected, value = getattr(truth, field), getattr(found, field)
                wanted[field] += expected is not None
                given[field] += value is not None
                right[field] += value is not None and value == expected
                if field == args.errors and value != expected:
                    print(document.id, expected, value, *(span.text for span in truth.place), sep="\t")

    print(f"{'':10}{'P':>7}{'R':>7}{'F1':>7}{'gold':>7}")
    for field in FIELDS:
        precision, recall = (100 * right[field] / max(total[field], 1) for total in (given, wanted))
        f1 = 200 * right[field] / max(given[field] + wanted[field], 1)
        print(f"{field:10}{precision:7.1f}{recall:7.1f}{f1:7.1f}{wanted[field]:7}")
    print(f"{1000 * seconds / max(incidents, 1):.2f} ms for each of {incidents} incidents")


if __name__ == "__main__":
    main()
