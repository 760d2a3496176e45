"""Timed runs of the `eventx` command."""

import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import IO, NamedTuple

EVENTX = [sys.executable, "-m", "eventx_jax"]


class Timing(NamedTuple):
    seconds: float
    peak: float  # gigabytes


def gigabytes(maxrss: int) -> float:
    return maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9


def _start(arguments: Sequence[str | Path], log: IO) -> subprocess.Popen:
    return subprocess.Popen([*EVENTX, *arguments], stdout=subprocess.DEVNULL, stderr=log)


def timed(*arguments: str | Path) -> Timing:
    """A child's peak memory starts from its parent's size, so the caller must stay small."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as log:
        started = time.perf_counter()
        process = _start(arguments, log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        log.seek(0)
        messages = log.read()
    if status:
        sys.exit(f"eventx {arguments[0]} failed:\n{messages[-2000:]}")
    return Timing(seconds, gigabytes(usage.ru_maxrss))


class Server(NamedTuple):
    address: str

    def gigabytes(self) -> float:
        """Resident now. Prometheus's client reports it on Linux only."""
        connection = HTTPConnection(self.address)
        connection.request("GET", "/metrics")
        lines = connection.getresponse().read().decode().splitlines()
        resident = (float(line.split()[1]) for line in lines if line.startswith("process_resident_memory"))
        return next(resident, math.nan) / 1e9


@contextmanager
def serving(*arguments: str | Path) -> Iterator[Server]:
    with (
        tempfile.NamedTemporaryFile() as log,
        _start(["serve", "--port", "0", *arguments], log) as process,
    ):
        try:
            while "Listening" not in (messages := Path(log.name).read_text(encoding="utf-8")):
                if process.poll() is not None:
                    sys.exit(f"eventx serve failed:\n{messages[-2000:]}")
                time.sleep(0.1)
            yield Server(messages.partition("Listening on http://")[2].split()[0])
        finally:
            process.terminate()


def unscored(record: dict) -> list:
    """The events and relations of a JSON record, as two runs must agree on them."""
    events = [
        (
            each["trigger"],
            each.get("type"),
            each.get("negated"),
            [(one["start"], one["end"], one["role"]) for one in each["arguments"]],
        )
        for each in record["events"]
    ]
    return [
        record["text"],
        events,
        [(each["type"], each["source"], each["target"]) for each in record.get("relations", [])],
    ]
