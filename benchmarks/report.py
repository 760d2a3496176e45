"""Time the pages in Chromium: python -m benchmarks.report DOCUMENTS"""

import argparse
import random
import shutil
import statistics
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

import eventx_jax as ex
from eventx_jax.merging.rows import Row
from eventx_jax.places.incidents import with_incident_places
from eventx_jax.render.incident_page import quoted_rows, report_page
from eventx_jax.render.page import page

from .tables import markdown

REPEATS = 7
LONG_TEXT = 200_000  # characters
SENTENCE = "昨晚，城东一仓库起火，2人受伤。"  # invented, with events far denser than in news

# Each is a change of the address, as a control makes it. Every repeat starts from no filters.
ROW_CHANGES = {
    "A kind": {"kind": "fire"},
    "A place": {"place": "CN"},
    "A year": {"from": "2020-01-01", "to": "2020-12-31"},
    "A toll": {"dead": "1"},
    "Words": {"q": "fire"},
    "Words that nearly all rows have": {"q": "e"},
    "Sorting by place": {"sort": "place"},
}
EVENT_CHANGES = {"Words": {"q": "受伤"}, "A score": {"score": "0.5"}, "The next page": {"page": "2"}}

# Milliseconds until the frame that shows the change has been drawn.
TIMED = """async (changes) => {
    const start = performance.now();
    address.set(changes);
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    return performance.now() - start;
}"""
DRAWN = "new Promise((drawn) => requestAnimationFrame(() => setTimeout(() => drawn(performance.now()))))"


def repeated(rows: Sequence[Row], count: int) -> Iterable[Row]:
    """Each copy lies a little apart, so that the map has as many points as it could."""
    chance = random.Random(0)
    for number, row in enumerate(islice(cycle(rows), count)):
        copy = row.copy()
        copy["id"] = f"{number:012}"
        if row["latitude"] is not None and row["longitude"] is not None:
            copy["latitude"] = round(row["latitude"] + chance.uniform(-1, 1), 2)
            copy["longitude"] = round(row["longitude"] + chance.uniform(-1, 1), 2)
        yield copy


def long_document() -> ex.Document:
    def span(words: str, start: int) -> tuple[int, int, str]:
        first = start + SENTENCE.index(words)
        return first, first + len(words), words

    starts, events, relations = range(0, LONG_TEXT, len(SENTENCE)), [], []
    for start in starts:
        for trigger, kind, argument in (("起火", "emergency", "一仓库"), ("受伤", "stateChange", "2人")):
            arguments = [ex.Argument(*span(argument, start), "Participant")]
            events.append(ex.Event(trigger=ex.Span(*span(trigger, start)), type=kind, score=0.9, arguments=arguments))
        relations.append(ex.Relation("Causal", len(events) - 2, len(events) - 1))
    return ex.Document(text=SENTENCE * len(starts), events=events, relations=relations)


def measure(tab: Page, path: Path, title: str, changes: Mapping[str, Mapping[str, Any]]) -> None:
    tab.goto(path.as_uri())
    opening = tab.evaluate(DRAWN)
    tab.wait_for_timeout(1000)  # as a reader takes it in
    times: dict[str, list[float]] = {name: [] for name in [*changes, "Clearing"]}
    for _ in range(REPEATS):
        for name, change in changes.items():
            times[name].append(tab.evaluate(TIMED, change))
            times["Clearing"].append(tab.evaluate(TIMED, dict.fromkeys(change, "")))
    print(f"{title}: {path.stat().st_size / 1e6:.1f} MB, opened in {opening / 1000:.1f} s\n")
    cells = ([name, f"{statistics.median(each):.0f}", f"{max(each):.0f}"] for name, each in times.items())
    print(markdown(["Milliseconds", "Median", "Slowest"], cells), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("documents", help="with incidents, labelled or from --by-document; the rows are repeated")
    parser.add_argument("--incidents", type=int, default=10_000, help="in the report")
    options = parser.parse_args()
    merged = quoted_rows(map(with_incident_places, ex.read(options.documents)))
    rows, document = list(repeated(merged, options.incidents)), long_document()
    sources = sum(len(row["sources"]) for row in rows)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as driver:
        report, events = Path(scratch, "report.html"), Path(scratch, "events.html")
        report.write_bytes(b"".join(report_page(rows)))
        events.write_bytes(b"".join(page([document])))
        with driver.chromium.launch(executable_path=shutil.which("chromium")) as browser:
            tab = browser.new_page(viewport={"width": 1360, "height": 1200}, offline=True)
            measure(tab, report, f"{len(rows):,} incidents with {sources:,} sources", ROW_CHANGES)
            measure(tab, events, f"{len(document.text):,} characters, {len(document.events):,} events", EVENT_CHANGES)


if __name__ == "__main__":
    main()
