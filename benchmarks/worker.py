"""EventX or its peer, in a process of its own, which times one job for each line on standard input."""

import json
import os
import resource
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import eventx_jax as ex
from eventx_jax.settings import Precision

from .commands import Timing, gigabytes
from .inputs import joined

EVENTX_SIDE, ONNX_SIDE = "eventx", "int8"
ONLY_FLOAT32 = "BENCHMARK_FLOAT32"  # an environment variable, so that it reaches the workers

Worker = Callable[[str, Path], Timing]


def own_precision() -> Precision:
    return "float32" if ONLY_FLOAT32 in os.environ else "auto"


def peer_sides() -> list[str]:
    """PyTorch's precisions. bfloat16 is left out where the hardware would only emulate it, far more slowly."""
    from eventx_jax.devices import matmul_dtype

    return list(dict.fromkeys(["float32", str(matmul_dtype(own_precision()))]))


@contextmanager
def working(side: str, preset: str, model: Path | str) -> Iterator[Worker]:
    """Its jobs are "call", "pipe", "incidents", "train" and "limit", each on a file of documents."""
    command = [sys.executable, "-m", "benchmarks.worker", side, preset, str(model)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:

        def ask(job: str, path: Path) -> Timing:
            assert child.stdin
            assert child.stdout
            print(json.dumps([job, str(path)]), file=child.stdin, flush=True)
            return Timing(*json.loads(child.stdout.readline() or sys.exit(f"the {side} worker failed")))

        yield ask


def _peer(precision: str, preset: str, model: Path, training: bool) -> Any:
    from eventx_jax.config import SpanSettings, load_settings
    from eventx_jax.models.folder import PRETRAINED, load_model
    from eventx_jax.models.neural.model import NeuralModel

    settings = load_settings(preset)
    if isinstance(settings.model, SpanSettings):
        # Beside another model, BERT is free to take a sentence at a time, which is its faster way.
        joins_sentences = not model.is_relative_to(PRETRAINED)
        if precision == ONNX_SIDE:
            from .onnx_span import OnnxPeer

            return OnnxPeer(settings.model, joins_sentences)
        from .torch_span import SpanPeer

        return SpanPeer(settings.model, settings.train, precision, training, joins_sentences)
    from .torch_match import MatchPeer

    return MatchPeer(_finder(model), load_model(model, NeuralModel).weights, settings.train, precision)


def _finder(folder: Path) -> Any:
    from eventx_jax.models.folder import load_model

    model = load_model(folder)
    return model.finder(model.metadata.thresholds, "auto")


def main() -> None:
    from eventx_jax.devices import reuse_memory

    reuse_memory()  # PyTorch gains from it too
    from eventx_jax.config import load_settings
    from eventx_jax.models.folder import load_model
    from eventx_jax.models.neural.model import NeuralModel

    from .epochs import epoch_work
    from .limit import least_seconds

    side, preset, model = sys.argv[1], sys.argv[2], Path(sys.argv[3])

    @cache
    def subject(training: bool) -> Any:
        if side == EVENTX_SIDE:
            return ex.load(model, precision=own_precision())
        return _peer(side, preset, model, training)

    @cache
    def prepare(job: str, path: str) -> Callable[[], object]:
        if job == "train":
            documents = list(ex.read(path))
            if side == EVENTX_SIDE:
                settings = load_settings(preset, {"train.precision": own_precision()})
                return epoch_work(settings, load_model(model, NeuralModel), documents)
            return lambda: subject(True).train(documents)
        if job == "incidents" and side == EVENTX_SIDE:
            return lambda: ex.incidents(Path(path), model=model)
        extractor = subject(False)
        if job in ("pipe", "incidents"):
            return lambda: deque(extractor.pipe(ex.read(path, labelled=False)), 0)
        text = joined(ex.read(path, labelled=False))
        return lambda: extractor(text) if side == EVENTX_SIDE else list(extractor.pipe([ex.Document(text=text)]))

    results, sys.stdout = sys.stdout, sys.stderr  # whatever a library prints is no result
    for job, path in map(json.loads, sys.stdin):
        if job == "limit":
            seconds = least_seconds(_finder(model), ex.read(path, labelled=False))
        else:
            work, started = prepare(job, path), time.perf_counter()
            work()
            seconds = time.perf_counter() - started
        peak = gigabytes(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
        print(json.dumps([seconds, peak]), file=results, flush=True)


if __name__ == "__main__":
    main()
