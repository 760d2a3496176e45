"""Time the merging of a pile of incidents, and of ten times as many: python -m benchmarks.merging

The reports are invented as they are read, and the time that takes is left out. Each pile runs in a process of its own.
"""

import argparse
import random
import resource
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from typing import Any, NamedTuple

from eventx_jax.document import Document
from eventx_jax.merging.kinds import HABITS
from eventx_jax.merging.rows import merge
from eventx_jax.render.terminal import table

FIRST_DAY = date(2015, 1, 1)
DAYS = 3650  # for either pile, so the larger is ten times as dense
KINDS = [*HABITS, "explosion", "ship", "mine", "collapse", *["road", "fire", "attack", "warfare"] * 4]
COUNTRIES = ["US", "IN", "JP", "RU", "BR", "ID", "PK", "NG", "MX", "PH", "TR", "IR", "UA", "PS", "FR", "GB"]
CHARACTERS = [chr(0x4E00 + 7 * number) for number in range(2500)]
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
HUGE, CROWDED = 0.1, 0.1  # the shares of reports in one story, and of distinct strikes in one country on one day


class Real(NamedTuple):
    """An invented incident."""

    number: int
    kind: str
    day: date
    divisions: dict[str, str]
    site: list[int]  # words, by their numbers
    details: list[int]
    dead: int


class Result(NamedTuple):
    seconds: float
    megabytes: float
    rows: int
    largest: int
    precision: float
    recall: float


def word(number: int, is_chinese: bool) -> str:
    if is_chinese:
        return CHARACTERS[number % 2500] + CHARACTERS[number * 31 // 2500 % 2500]
    return "".join(SYLLABLES[number // 70**power % 70] for power in range(3)) + " "


def some_words(rng: random.Random, count: int) -> list[int]:
    """A few words are very common and most are rare, as in real text."""
    return [int(300_000 ** rng.random()) for _ in range(count)]


def invent(number: int, rng: random.Random) -> Real:
    divisions = {"country": rng.choice(COUNTRIES)}
    if rng.random() < 0.5:
        city = rng.randrange(340)
        divisions = {"country": "CN", "province": f"省{city % 31}", "city": f"市{city}"}
    day = FIRST_DAY + timedelta(rng.randrange(DAYS))
    site = [rng.randrange(300_000), *some_words(rng, 2)]
    return Real(number, rng.choice(KINDS), day, divisions, site, some_words(rng, 25), int(rng.paretovariate(0.9)))


def report(real: Real, serial: int, rng: random.Random) -> Document:
    """It may lack its own date, the incident's, or the finer parts of the place."""
    is_chinese, delay = rng.random() < 0.8, int(rng.expovariate(0.5))
    site = "".join(word(each, is_chinese) for each in real.site[: rng.choice((1, 3, 3))])
    words = [*rng.sample(real.details, 15), *some_words(rng, 25)]
    text = f"{site}{real.kind} {''.join(word(each, is_chinese) for each in words)}。"
    incident: dict[str, Any] = {
        "kind": real.kind,
        "mentions": [{"start": len(site), "end": len(site) + len(real.kind), "text": real.kind}],
        "place": [{"start": 0, "end": len(site), "text": site}],
        **dict(list(real.divisions.items())[: rng.choice((2, 3, 3))]),
    }
    is_dated = rng.random() < 0.67
    if rng.random() < 0.7:
        incident["date"] = real.day.isoformat() if is_dated else f"--{real.day:%m-%d}"
    if rng.random() < 0.6:
        incident["dead"] = {"count": real.dead + real.dead * delay // 10}
    fields = {"incidents": [incident], "date": (real.day + timedelta(delay)).isoformat() if is_dated else None}
    return Document(id=f"{real.number}:{serial}", text=text, fields=fields)


def pile(size: int) -> Iterator[Document]:
    rng = random.Random(0)
    huge = invent(0, rng)._replace(kind="earthquake", dead=500)
    ordinary, left = huge, 0
    for serial in range(size):
        draw = rng.random()
        if draw < HUGE:
            real = huge
        elif draw < HUGE + CROWDED:
            real = invent(serial + 1, rng)._replace(kind="warfare", day=FIRST_DAY, divisions={"country": "UA"})
        else:
            if not left:
                ordinary, left = invent(serial + 1, rng), min(int(rng.paretovariate(1.5)), 200)
            real, left = ordinary, left - 1
        yield report(real, serial, rng)


def measure(size: int) -> Result:
    inventing = 0.0

    def documents() -> Iterator[Document]:
        nonlocal inventing
        reports = pile(size)
        while True:
            before = time.process_time()
            batch = [document for _, document in zip(range(1000), reports, strict=False)]
            inventing += time.process_time() - before
            if not batch:
                return
            yield from batch

    start = time.process_time()
    rows = merge(documents())
    seconds = time.process_time() - start - inventing
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    mixes = [Counter(str(source["id"]).partition(":")[0] for source in row["sources"]) for row in rows]
    totals: Counter[str] = Counter()
    for mix in mixes:
        totals.update(mix)
    precision = sum(count**2 / mix.total() for mix in mixes for count in mix.values()) / size
    recall = sum(count**2 / totals[real] for mix in mixes for real, count in mix.items()) / size
    return Result(seconds, peak, len(rows), max(mix.total() for mix in mixes), 100 * precision, 100 * recall)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=100_000, help="incidents in the smaller pile")
    size = parser.parse_args().size
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        results = {each: pool.submit(measure, each).result() for each in (size, 10 * size)}
    headers = ["Incidents", "CPU seconds", "Peak MB", "Rows", "Largest row", "B-cubed P", "B-cubed R"]
    cells = [
        [f"{each:,}", *map(format, result, (".1f", ",.0f", ",", ",", ".1f", ".1f"))] for each, result in results.items()
    ]
    print(table(headers, cells, numeric=headers))
    print(f"Ten times the incidents took {results[10 * size].seconds / results[size].seconds:.1f} times as long")


if __name__ == "__main__":
    main()
