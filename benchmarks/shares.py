"""Where a neural model spends its CPU time: python -m benchmarks.shares TEXTS [--model DIR] [--train PRESET]"""

import argparse
import os
import re
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from unittest.mock import patch

import jax

import eventx_jax as ex
from eventx_jax.config import load_settings
from eventx_jax.devices import reuse_memory
from eventx_jax.models.folder import SHIPPED, load_model
from eventx_jax.models.neural import batching
from eventx_jax.models.neural.model import NeuralModel
from eventx_jax.text import batches

from .epochs import epoch_work
from .inputs import length, take
from .tables import markdown

PRODUCT = re.compile("dot|ynn_fusion")  # XLA's library of kernels also does some sums
CONTAINER = re.compile("while|call")  # its time is that of the operations in it


def operation_seconds(trace: Path) -> tuple[float, float]:
    """Of the matrix products, and of the rest."""
    profile = jax.profiler.ProfileData.from_file(str(next(trace.rglob("*.xplane.pb"))))
    events = (event for plane in profile.planes for line in plane.lines for event in line.events)
    timed = [(each.name, each.duration_ns / 1e9) for each in events if "hlo_op" in dict(each.stats)]
    products = sum(seconds for name, seconds in timed if PRODUCT.match(name))
    return products, sum(seconds for name, seconds in timed if not CONTAINER.match(name)) - products


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", help="a file or folder")
    parser.add_argument(
        "--model", type=Path, default=SHIPPED["chinese"], help="a model folder (default: the shipped one)"
    )
    parser.add_argument("--train", metavar="PRESET", help="train on the labelled texts, instead of extracting")
    parser.add_argument("--characters", type=int, default=100_000)
    options = parser.parse_args()
    # On one thread nothing overlaps, so the shares add up.
    os.environ["PJRT_NPROC"], batching.THREADS = "1", 1
    reuse_memory()
    documents = take(list(ex.read(options.texts, labelled=bool(options.train))), options.characters)
    work: Callable[[], object] = (
        epoch_work(load_settings(options.train), load_model(options.model, NeuralModel), documents)
        if options.train
        else partial(ex.load(options.model).extract, documents)
    )
    with patch.object(batches, "Inputs", wraps=batches.Inputs) as made:
        work()
    segments = [call.args[1] for call in made.call_args_list]
    padding = sum((each == 0).sum() for each in segments) / sum(each.size for each in segments)

    settings = jax.profiler.ProfileOptions()
    settings.python_tracer_level = 0
    with tempfile.TemporaryDirectory() as trace:
        with jax.profiler.trace(trace, profiler_options=settings):
            started = time.process_time()
            work()
            seconds = time.process_time() - started
        products, others = (each / seconds for each in operation_seconds(Path(trace)))
    shares = (f"{each:.0%}" for each in (products, others, 1 - products - others, padding))
    headers = ["µs a character", "Matrix products", "Other array work", "Python and dispatch", "Padding in batches"]
    print(markdown(headers, [[f"{1e6 * seconds / length(documents):,.0f}", *shares]]))


if __name__ == "__main__":
    main()
