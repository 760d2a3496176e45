"""The further labels that the shipped incident model learns from, as JSONL in the cache folder."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import eventx_jax as ex
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.reports import under_headline
from eventx_jax.formats.writing import write
from eventx_jax.incident import INCIDENTS, TOLLS

from .chinese_data import data_folder, records

LABELS = Path(__file__).parent / "incident_labels"


@cache
def articles(source: str) -> dict[str, str]:
    """Each under its headline, by id."""
    found = records(data_folder() / "zh-news" / source)
    return {each["id"]: under_headline(each.get("title") or "", each["text"]) for each in found}


def with_texts(incident: dict[str, Any], text: str) -> dict[str, Any]:
    def spans(offsets: list[list[int]]) -> list[dict[str, Any]]:
        return [{"start": start, "end": end, "text": text[start:end]} for start, end in offsets]

    own = {name: spans(value) for name, value in incident.items() if isinstance(value, list)}
    tolls = {name: incident[name] | {"spans": spans(incident[name]["spans"])} for name in TOLLS if name in incident}
    return incident | own | tolls


def own_labels(path: Path) -> Iterator[ex.Document]:
    """Labels are kept as offsets alone. `source` and `id` name their article, and `part` the stretch of it."""
    for labels in records(path):
        text = articles(labels["source"])[labels["id"]][slice(*labels["part"])]
        incidents = [with_texts(each, text) for each in labels[INCIDENTS]]
        yield ex.Document(id=labels["id"], text=text, fields={"date": labels.get("date"), INCIDENTS: incidents})


def prepare(folder: Path) -> None:
    for path in LABELS.glob("*.jsonl.gz"):
        write(own_labels(path), "jsonl", folder / path.stem, Notes())
