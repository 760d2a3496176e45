"""EventX against its peers. The sides take turns, so that a busy spell on the machine slows them all."""

from contextlib import ExitStack
from pathlib import Path
from statistics import median

import eventx_jax as ex
from eventx_jax.config import SpanSettings, load_settings
from eventx_jax.corpora import load_splits

from .commands import timed
from .inputs import length, saved, take
from .models import MODELS, Model
from .worker import EVENTX_SIDE, ONNX_SIDE, own_precision, peer_sides, working

COMMAND = "command"  # the side that runs `eventx` itself, from the process's start to its end
COMMAND_CHARACTERS = 1_000_000
HEADERS = ("Model", "Job", "Side", "Characters/s", "EventX's speed-up", "The command's")
NAMES = {EVENTX_SIDE: "EventX", COMMAND: "The whole command", ONNX_SIDE: "ONNX Runtime int8"}


def jobs(model: Model) -> tuple[str, ...]:
    """The shipped model's peer is another model, so their training is not compared."""
    return ("pipe", "train") if model.peer == model.preset else ("pipe",) if model.peer else ()


def rates(
    model: Model, folder: Path, job: str, texts: list[ex.Document], passes: int, scratch: Path
) -> dict[str, float]:
    """Characters a second, by side. A first pass warms each up."""
    # Training needs real labels, and is several times slower.
    documents, share = (load_splits(load_settings(model.preset).data).train, 0.4) if job == "train" else (texts, 1)
    sides = {EVENTX_SIDE: model} | dict.fromkeys(peer_sides(), MODELS[model.peer])
    is_default = own_precision() == "auto"
    if is_default and job != "train" and isinstance(load_settings(model.peer).model, SpanSettings):
        sides[ONNX_SIDE] = MODELS[model.peer]
    samples = {side: take(documents, round(share * each.sample)) for side, each in sides.items()}
    with ExitStack() as stack:
        workers = {side: stack.enter_context(working(side, each.preset, folder)) for side, each in sides.items()}
        if is_default and model.peer != model.preset:
            samples[COMMAND] = take(documents, COMMAND_CHARACTERS)
            workers[COMMAND] = lambda job, path: timed("extract" if job == "pipe" else job, path)
        paths = {side: saved(scratch / f"turn-{side}.jsonl", sample) for side, sample in samples.items()}
        turns = [{side: ask(job, paths[side]).seconds for side, ask in workers.items()} for _ in range(passes + 1)]
    return {side: length(sample) / median(turn[side] for turn in turns[1:]) for side, sample in samples.items()}


def compared(name: str, job: str, rates: dict[str, float]) -> list[list[str]]:
    """A row under `HEADERS` for each side."""
    rows = []
    for side, rate in rates.items():
        is_peer = side not in (EVENTX_SIDE, COMMAND)
        ratios = [f"{rates[own] / rate:.3g}" if is_peer and own in rates else "" for own in (EVENTX_SIDE, COMMAND)]
        rows.append([name, job, NAMES.get(side, f"PyTorch {side}"), f"{rate:,.0f}", *ratios])
    return rows
