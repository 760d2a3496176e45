"""Time `eventx extract` with and without Ray, and compare the events: python -m benchmarks.cluster NEWS"""

import argparse
import json
import tempfile
from pathlib import Path

import eventx_jax as ex

from .commands import timed, unscored
from .inputs import length, saved, take


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("news", help="a file or folder of Chinese articles")
    parser.add_argument("--characters", type=int, default=2_000_000)
    parser.add_argument("--workers", default="2")
    options = parser.parse_args()
    articles = take(list(ex.read(options.news, labelled=False)), options.characters)
    found = []
    with tempfile.TemporaryDirectory() as scratch:
        inputs = saved(Path(scratch, "one.jsonl"), articles[:1]), saved(Path(scratch, "all.jsonl"), articles)
        output = Path(scratch, "out.jsonl")
        for name, extra in (("Plain", []), ("Ray", ["--workers", options.workers, "--ray"])):
            one, whole = (timed("extract", each, "-o", output, *extra).seconds for each in inputs)
            found.append([unscored(json.loads(line)) for line in output.read_bytes().splitlines()])
            print(f"{name}: {one:.1f} s for one article, {whole:.1f} s for {length(articles):,} characters")
    differ = sum(plain != ray for plain, ray in zip(*found, strict=True))
    print(f"{differ} of {len(articles):,} articles have other events on Ray")


if __name__ == "__main__":
    main()
