"""Load `eventx serve` with articles, and check each reply: python -m benchmarks.server NEWS"""

import argparse
import json
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path

import numpy as np
from msgspec.structs import replace

import eventx_jax as ex
from eventx_jax.formats.jsonl import to_line

from .commands import serving, timed, unscored
from .inputs import length, saved, take

CHARACTERS = 1_000_000


def client(address: str, seed: int, until: float, bodies: list[bytes]) -> list[tuple[int, float, int, bytes]]:
    """Each request's article, seconds, status and reply."""
    connection, rng, log = HTTPConnection(address), random.Random(seed), []
    while (started := time.perf_counter()) < until:
        connection.request("POST", "/extract", bodies[number := rng.randrange(len(bodies))])
        reply = connection.getresponse()
        body = reply.read()
        log.append((number, time.perf_counter() - started, reply.status, body))
    return log


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("news", help="a file or folder of Chinese articles")
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seconds", type=float, default=300)
    options = parser.parse_args()
    news = take(list(ex.read(options.news, labelled=False)), CHARACTERS)
    articles = [replace(each, id=number, fields={}) for number, each in enumerate(news)]

    with tempfile.TemporaryDirectory() as scratch, serving() as server:
        output = Path(scratch, "out.jsonl")
        bulk_seconds = timed("extract", saved(Path(scratch, "in.jsonl"), articles), "-o", output).seconds
        bulk = length(articles) / (bulk_seconds - timed("extract", "--text", "火").seconds)
        expected = [unscored(json.loads(line)) for line in output.read_bytes().splitlines()]
        bodies, started, memory = list(map(to_line, articles)), time.perf_counter(), []
        with ThreadPoolExecutor(options.clients) as pool:
            until = started + options.seconds
            running = [pool.submit(client, server.address, seed, until, bodies) for seed in range(options.clients)]
            for _ in range(5):
                time.sleep(options.seconds / 5)
                memory.append(f"{server.gigabytes():.2f}")
            log = [entry for each in running for entry in each.result()]
        rate = length([articles[number] for number, *_ in log]) / (time.perf_counter() - started)

    good = [(number, json.loads(body)) for number, _, status, body in log if status == 200]
    mixed = sum(reply["id"] != number for number, reply in good)
    differ = sum(unscored(reply) != expected[number] for number, reply in good)
    p50, p99 = np.percentile([seconds for _, seconds, *_ in log], [50, 99])
    print(f"{len(log):,} requests of {length(articles) / len(articles):.0f} characters on average")
    print(
        f"{len(log) - len(good)} failed, {mixed} were mixed up, and {differ} had other events than the command line's"
    )
    print(f"{rate:,.0f} characters a second: {rate / bulk:.0%} of the command line's {bulk:,.0f}, less its start-up")
    print(f"p50 {p50:.2f} s, p99 {p99:.2f} s. Memory after each fifth of the run: {', '.join(memory)} GB")


if __name__ == "__main__":
    main()
