"""The report of `eventx check` as tables."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from eventx_jax.render.terminal import plain, table

MOST_SHOWN = 20  # of each kind


def _counts(title: str, rows: Mapping[str, Mapping[str, int]], columns: list[str]) -> None:
    if rows:
        cells = ([name, *(f"{row.get(column, 0):,}" for column in columns)] for name, row in rows.items())
        print(table([title, *columns], cells, numeric=columns))


def print_findings(report: Mapping[str, Any]) -> None:
    for title, rows in (("split", report["splits"]), ("characters in a", report["lengths"])):
        _counts(title, rows, list(next(iter(rows.values()), [])))
    for kind, labels in report["labels"].items():
        _counts(kind, labels, list(report["splits"]))
    by_kind = defaultdict(list)
    for finding in report["findings"]:
        by_kind[finding["kind"]].append(plain(f"  {finding['place']}: {finding['message']}"))
    for kind, lines in by_kind.items():
        print(f"{kind.capitalize()} ({len(lines):,})", *lines[:MOST_SHOWN], sep="\n")
        if len(lines) > MOST_SHOWN:
            print(f"  and {len(lines) - MOST_SHOWN:,} more, which --json lists")
        print()
    if not by_kind:
        print("No findings.")
