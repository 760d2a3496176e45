"""The score report as tables."""

from collections.abc import Mapping
from typing import Any

from eventx_jax.render.terminal import plain, table
from eventx_jax.scoring.items import ROWS

ALWAYS_SHOWN = ("trigger", "argument", "role")
COLUMNS = ("P", "R", "F1", "95% interval", "gold")


def print_report(report: Mapping[str, Any], name: str) -> None:
    rows = [row for row in ROWS if row in report]
    silent = [row for row in rows if not report[row]["predicted"] and row not in ALWAYS_SHOWN]
    print(f"Exact span, on {plain(name)} ({report['documents']} documents)")
    print(_scores("", {row: report[row] for row in rows if row not in silent}))
    if silent:
        print(f"In the gold, but never predicted: {', '.join(silent)}\n")
    if reach := report.get("out_of_reach"):
        counts = ", ".join(f"{each['count']} of {each['gold']} {kind}" for kind, each in reach.items())
        print(f"Gold that no window holds, counted as missed: {counts}\n")
    for row, labels in report["by_label"].items():
        if labels and row not in silent:
            print(_scores(row, labels))
    if bands := [(row, band) for row, each in report["by_score"].items() for band in each]:
        cells = (
            [row, "{from} to {to}".format(**band), str(band["predicted"]), f"{band['p']:.1f}"] for row, band in bands
        )
        print(table(["", "score", "predicted", "P"], cells, numeric=["predicted", "P"]))
    print("Token level: by character, links ignored. Not comparable with exact span.")
    print("trigger_macro, the mean of the trigger and non-trigger classes, is what Wang and Ren's code reports.")
    print(_scores("", report["token_level"]))
    if "errors" in report:
        print("Errors: the trigger is in 【】, and an argument or a relation's target in 〖〗.")
        listed = sorted(
            (each for each in report["errors"] if each["row"] not in silent),
            key=lambda each: (ROWS.index(each["row"]), each["kind"]),
        )
        for each in listed:
            print(
                plain(
                    f"{each['kind']} {each['row']} {each['label']}".rstrip()
                    + f": {each['context']}  ({each['document']})"
                )
            )


def print_incident_scores(report: Mapping[str, Any], name: str) -> None:
    rows = dict(report["incidents"])
    alarms = rows.pop("false_alarms")
    print(f"Incidents, on {plain(name)} ({report['documents']} documents)")
    print(_scores("", rows))
    print(f"False alarms: {alarms['percent']:.1f}% of the {alarms['gold']} documents that report none")


def _scores(title: str, rows: Mapping[str, Mapping[str, Any]]) -> str:
    def cells(row: Mapping[str, Any]) -> list[str]:
        interval = ["{:.1f} to {:.1f}".format(*row["f1_interval"])] if "f1_interval" in row else []
        return [*(f"{row[key]:.2f}" for key in ("p", "r", "f1")), *interval, str(row.get("gold", ""))]

    has_intervals = any("f1_interval" in row for row in rows.values())
    columns = [column for column in COLUMNS if has_intervals or "interval" not in column]
    return table([title, *columns], ([name, *cells(row)] for name, row in rows.items()), numeric=columns)
