"""One model through each interface, on each size of input."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

from .commands import Server, Timing, serving, timed
from .inputs import Input
from .models import MODELS, Model
from .worker import EVENTX_SIDE, peer_sides, working

Row = tuple[str, dict[str, Timing]]  # an interface, and its timing on each input

CLIENTS, REQUEST_BYTES = 4, 40_000
LARGEST_EVALUATED = 1_000_000
LONG_SECONDS = 12


def _warm(run: Callable[[Path], Timing], inputs: list[Input]) -> dict[str, Timing]:
    """Only a long run is timed once. Otherwise the first warms up, and the median of the rest counts."""

    def typical(path: Path) -> Timing:
        if (first := run(path)).seconds > LONG_SECONDS:
            return first
        second = run(path)
        return second if second.seconds > 0.5 else sorted(run(path) for _ in range(5))[2]

    return {each.name: typical(each.path) for each in inputs}


def _post(server: Server, path: Path) -> Timing:
    """One text goes in one request, and many in batches from several clients."""

    def batches() -> Iterator[bytes]:
        with path.open("rb") as stream:
            while lines := stream.readlines(REQUEST_BYTES):
                yield b'{"documents": [%s]}' % b",".join(lines)

    def send(body: bytes) -> None:
        connection = HTTPConnection(server.address)
        connection.request("POST", "/extract/batch", body)
        reply = connection.getresponse()
        if (answer := reply.read()) and reply.status != 200:
            sys.exit(f"the server answered {reply.status}: {answer.decode()}")

    with ThreadPoolExecutor(CLIENTS) as pool:
        started = time.perf_counter()
        list(pool.map(send, batches()))
        return Timing(time.perf_counter() - started, server.gigabytes())


def _labels(each: Input) -> Path:
    """The model's own output, which serves as gold."""
    return each.path.with_suffix(".events.jsonl")


def _has_events(each: Input) -> bool:
    with _labels(each).open("rb") as stream:
        return any(json.loads(line)["events"] for line in stream)


def _train(model: Model, data: Input, dev: Input) -> Timing:
    changes = {"data.corpus": "", "data.extra_path": "", "data.path": _labels(data), "data.dev_path": _labels(dev)}
    changes |= {"train.trigger_epochs": "0", "train.argument_epochs": "0", "train.epochs": "1"}
    options = (f"--config.{key}={value}" for key, value in changes.items())
    return timed("train", "--config", model.preset, "--workdir", data.path.with_suffix(".run"), *options)


def own_rows(model: Model, folder: Path, inputs: list[Input]) -> Iterator[Row]:
    # The server goes first, since it fills the compile cache for the rest.
    with serving("--model", folder) as server:
        yield "Server", _warm(partial(_post, server), inputs)
    for name, job in (("Python call", "call"), ("`pipe`", "pipe")):
        with working(EVENTX_SIDE, model.preset, folder) as ask:
            yield name, _warm(partial(ask, job), inputs)
    yield (
        "`eventx extract`",
        {each.name: timed("extract", each.path, "--model", folder, "-o", _labels(each)) for each in inputs},
    )
    gold = [each for each in inputs if each.characters <= LARGEST_EVALUATED and _has_events(each)]
    yield "`eval.py`", {each.name: timed("eval", "--model", folder, "--gold", _labels(each)) for each in gold}
    trained = [each for each in gold if 20_000 <= each.characters <= model.sample]
    yield "`train.py`, 1 epoch", {each.name: _train(model, each, dev=gold[0]) for each in trained}


def reference_rows(model: Model, folder: Path, inputs: list[Input]) -> Iterator[Row]:
    """The peer's call, and the limit."""
    small = [each for each in inputs if each.characters <= (MODELS[model.peer] if model.peer else model).sample]
    precisions = peer_sides() if model.peer else []
    for precision in precisions:
        with working(precision, model.peer, folder) as ask:
            yield f"PyTorch {precision}", _warm(partial(ask, "call"), small)
    if model.neural:
        with working(EVENTX_SIDE, model.preset, folder) as ask:
            pace = ask("limit", small[-1].path).seconds / small[-1].characters
        yield "Matmul limit", {each.name: Timing(pace * each.characters, 0) for each in inputs}
