"""Time every model through every interface, beside its peers and the matmul limit: python -m benchmarks ZH EN"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import eventx_jax as ex

from . import turns
from .inputs import Input, ladder
from .interfaces import Row, own_rows, reference_rows
from .models import MODELS
from .tables import markdown
from .worker import ONLY_FLOAT32


def cells(row: Row, inputs: list[Input]) -> list[str]:
    name, timings = row
    seconds = [f"{timings[each.name].seconds:.3g}" if each.name in timings else "" for each in inputs]
    *before, last = timings.values()
    peaks = " → ".join(f"{each.peak:.1f}" for each in [*before[-1:], last] if each.peak)
    return [name, *seconds, peaks]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chinese", help="a file or folder of Chinese news, repeated as needed")
    parser.add_argument("english", help="the same, of English text")
    parser.add_argument("--runs", type=Path, default=Path("runs"), help="with a run of each preset (default: runs)")
    parser.add_argument("--models", nargs="+", choices=MODELS, default=list(MODELS))
    parser.add_argument("--only", choices=("interfaces", "peers"), help="one of the two kinds of table")
    parser.add_argument("--largest", type=int, default=10_000_000, help="leave out inputs of more characters")
    parser.add_argument("--passes", type=int, default=3, help="of each side against its peer")
    parser.add_argument("--float32", action="store_true", help="time only the peers, with both sides in float32")
    options = parser.parse_args()
    if options.float32:
        os.environ[ONLY_FLOAT32], options.only = "1", "peers"
    # On a GPU, each JAX process would otherwise claim three quarters of the memory.
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
    for name in options.models:
        if not (folder := MODELS[name].folder(options.runs)).is_dir():
            sys.exit(f"{folder} is missing: run `eventx train --config {name}`, or leave it out of --models")

    compared = []
    for name in options.models:
        model = MODELS[name]
        folder = model.folder(options.runs)
        texts = list(ex.read(options.english if model.english else options.chinese, labelled=False))
        with tempfile.TemporaryDirectory() as scratch:
            if options.only != "peers":
                inputs = ladder(texts, max(min(model.largest, options.largest), 20_000), Path(scratch))
                rows = [*own_rows(model, folder, inputs), *reference_rows(model, folder, inputs)]
                headers = [f"`{name}`, seconds", *(each.name for each in inputs), "Peak GB"]
                print(markdown(headers, (cells(row, inputs) for row in rows)), flush=True)
            jobs = [] if options.only == "interfaces" else turns.jobs(model)
            for job in jobs:
                rates = turns.rates(model, folder, job, texts, options.passes, Path(scratch))
                compared += turns.compared(name, job, rates)
    if compared:
        print(markdown(turns.HEADERS, compared))


if __name__ == "__main__":
    main()
