"""One side of one benchmark, in a process of its own. Each line on standard input asks for one timed pass."""

import json
import resource
import sys
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

import jax
import numpy as np

from eventx_jax.bundle import Bundle
from eventx_jax.config import SpanSettings, load_settings
from eventx_jax.corpora import load_splits
from eventx_jax.devices import reuse_memory
from eventx_jax.extractor import load
from eventx_jax.training.setup import fill_in, gold_examples
from eventx_jax.training.step import Epoch, Stepper


def prepare(config: str, model: Path, job: str, side: str, characters: int) -> tuple[Callable[[], Any], int]:
    """The work of one pass, and how many characters it covers."""
    settings = load_settings(config)
    train = load_splits(settings.data).train
    documents = train[: np.searchsorted(np.cumsum([len(each.text) for each in train]), characters) + 1]
    size = sum(len(each.text) for each in documents)
    extractor = load(model)
    if side == "eventx" and job == "extract":
        return lambda: list(extractor.pipe(documents)), size
    network = extractor.network
    if side == "eventx":
        bundle = Bundle.load(model)
        stepper, numbers = Stepper(network, fill_in(settings.train, bundle, documents)), count(1)
        state, examples = stepper.start(bundle.weights), gold_examples(documents, network.windower)
        del bundle

        def run_epoch() -> None:
            nonlocal state
            for progress in stepper.run(state, examples, Epoch("joint", next(numbers), 100)):
                state = progress.state
            jax.block_until_ready(state)

        return run_epoch, size

    peer: Any
    if isinstance(settings.model, SpanSettings):
        from .torch_span import SpanPeer

        peer = SpanPeer(network.windower, settings.model, settings.train, side, training=job == "train")
    else:
        from .torch_match import MatchPeer

        peer = MatchPeer(
            extractor,
            {name: np.asarray(each) for name, each in Bundle.load(model).weights.items()},
            settings.train,
            side,
        )
    return (lambda: peer.train(documents)) if job == "train" else (lambda: list(peer.pipe(documents))), size


def main() -> None:
    reuse_memory()  # PyTorch gains from it too
    jax.config.update("jax_enable_compilation_cache", False)
    compiling: list[float] = []
    jax.monitoring.register_event_duration_secs_listener(
        lambda event, duration_secs, **_: compiling.append(duration_secs) if "backend_compile" in event else None
    )
    config, model, job, side, characters = sys.argv[1:]
    work, size = prepare(config, Path(model), job, side, int(characters))
    for _ in sys.stdin:
        started = time.perf_counter()
        work()
        seconds = time.perf_counter() - started
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        print(json.dumps({"seconds": seconds, "characters": size, "compile": sum(compiling), "peak": peak}), flush=True)


if __name__ == "__main__":
    main()
