"""EventX against PyTorch. The sides take turns, so that a busy spell on the machine slows them all."""

from contextlib import ExitStack
from pathlib import Path
from statistics import median

import eventx_jax as ex
from eventx_jax.config import load_settings
from eventx_jax.corpora import load_splits

from .inputs import length, saved, take
from .models import MODELS, Model
from .worker import EVENTX_SIDE, peer_sides, working


def jobs(model: Model) -> tuple[str, ...]:
    """The shipped model's peer is another model, so their training is not compared."""
    return ("pipe", "train") if model.peer == model.preset else ("pipe",) if model.peer else ()


def rates(model: Model, folder: Path, job: str, texts: list[ex.Document], passes: int, scratch: Path) -> list[float]:
    """Characters a second: EventX's, then PyTorch's at each precision. A first pass warms each up."""
    # Training needs real labels, and is several times slower.
    documents, share = (load_splits(load_settings(model.preset).data).train, 0.4) if job == "train" else (texts, 1)
    sides = [(EVENTX_SIDE, model), *((precision, MODELS[model.peer]) for precision in peer_sides())]
    samples = [take(documents, round(share * each.sample)) for _, each in sides]
    paths = [saved(scratch / f"turn{number}.jsonl", sample) for number, sample in enumerate(samples)]
    with ExitStack() as stack:
        workers = [stack.enter_context(working(side, each.preset, folder)) for side, each in sides]
        turns = [[ask(job, path).seconds for ask, path in zip(workers, paths, strict=True)] for _ in range(passes + 1)]
    return [length(sample) / median(own[1:]) for sample, *own in zip(samples, *turns, strict=True)]
