"""Time `eventx convert` and `eventx check` on 10,000 and 100,000 documents: python -m benchmarks.formats"""

import tempfile
from collections import defaultdict
from itertools import cycle, islice
from pathlib import Path

from msgspec.structs import replace

import eventx_jax as ex
from eventx_jax.corpora.packaged import DEMO_CORPUS
from eventx_jax.render.terminal import table

from .commands import Timing, timed
from .inputs import saved

SIZES = (10_000, 100_000)
SUFFIXES = {"jsonl": ".jsonl", "csv": ".csv", "html": ".html", "doccano": ".jsonl", "label-studio": ".json", "brat": ""}


def main() -> None:
    reports = list(ex.read(DEMO_CORPUS))
    results: dict[str, list[Timing]] = defaultdict(list)
    for size in SIZES:
        with tempfile.TemporaryDirectory() as scratch:
            copies = enumerate(islice(cycle(reports), size))
            source = saved(
                Path(scratch, "in.jsonl"), (replace(each, id=n, text=f"{each.text}{n}") for n, each in copies)
            )
            results["check"].append(timed("check", source))
            for form, suffix in SUFFIXES.items():
                results[f"to {form}"].append(
                    timed("convert", source, "--to", form, "-o", out := Path(scratch, form + suffix))
                )
                if form in ("doccano", "label-studio", "brat"):
                    results[f"from {form}"].append(timed("convert", out))
    headers = ["job", "10,000: s", "100,000: s", "ratio", "documents/s", "peak GB"]
    rows = (
        [name, f"{small:.1f}", f"{large:.1f}", f"{large / small:.1f}", f"{SIZES[1] / large:,.0f}", f"{peak:.2f}"]
        for name, ((small, _), (large, peak)) in results.items()
    )
    print(table(headers, rows, numeric=headers[1:]))


if __name__ == "__main__":
    main()
