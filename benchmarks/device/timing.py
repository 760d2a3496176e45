"""Training and extraction beside PyTorch, which takes cuDNN where it finds a GPU."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from msgspec.structs import replace

import eventx_jax as ex
from eventx_jax.config import RunSettings, SpanSettings
from eventx_jax.devices import policy
from eventx_jax.document import Thresholds

from ..epochs import epoch_work
from ..inputs import length, take
from ..torch_match import MatchPeer
from ..torch_span import SpanPeer
from ..worker import EVENTX_SIDE, peer_sides
from .materials import labelled, news, presets, untrained

CHARACTERS = {"shipped": 100_000, "cec": 50_000, "cec_bert": 4_000}  # in a turn on a CPU
PASSES = 3
THRESHOLDS = Thresholds(trigger=0.5, argument=0.5, relation=0.5)

Work = tuple[Callable[[], object], int]  # and its characters
Rates = dict[str, float]  # characters a second, by side


def comparisons(bert: Path) -> Iterator[tuple[str, str, Rates]]:
    """The model, the job, and the rates."""
    for name, settings in presets(bert).items():
        # Both sides get the larger batch that an accelerator needs.
        plan = replace(settings.train, batch_tokens=settings.train.batch_tokens * policy().batch_scale)
        settings, model = replace(settings, train=plan), untrained(settings)
        gold = _sample(labelled(), name)
        training: dict[str, Work] = {EVENTX_SIDE: (epoch_work(settings, model, gold), length(gold))}
        for side in peer_sides():
            training[side] = partial(_peer(settings, model, side, training=True).train, gold), length(gold)
        yield name, "train", _in_turns(training)

        peers = {side: _extraction(_peer(settings, model, side, training=False), name) for side in peer_sides()}
        own = _extraction(ex.Extractor(model.finder(THRESHOLDS, "auto")), name)
        yield name, "pipe", _in_turns({EVENTX_SIDE: own} | peers)
        if name == "cec_bert":
            yield "shipped, against BERT", "pipe", _in_turns({EVENTX_SIDE: _extraction(ex.load(), "shipped")} | peers)


def _peer(settings: RunSettings, model: Any, precision: str, training: bool) -> Any:
    if isinstance(settings.model, SpanSettings):
        return SpanPeer(settings.model, settings.train, precision, training, joins_sentences=True)
    return MatchPeer(model.finder(THRESHOLDS, "auto"), model.weights, settings.train, precision)


def _sample(documents: list[ex.Document], name: str) -> list[ex.Document]:
    return take(documents, CHARACTERS[name] * policy().batch_scale)


def _extraction(extractor: Any, name: str) -> Work:
    texts = _sample(news("chinese"), name)
    return lambda: deque(extractor.pipe(texts), 0), length(texts)


def _in_turns(sides: dict[str, Work]) -> Rates:
    def rate(work: Callable[[], object], characters: int) -> float:
        started = time.perf_counter()
        work()
        return characters / (time.perf_counter() - started)

    _warm_up, *turns = ({side: rate(*work) for side, work in sides.items()} for _ in range(PASSES + 1))
    return {side: median(turn[side] for turn in turns) for side in sides}
