"""What every recipe needs: the data folder, its records, and a process set up for training."""

import gzip
import json
import logging
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import eventx_jax as ex
from eventx_jax.devices import reuse_memory

SPLITS = ("train", "dev", "test")
NEWS_LABELS = ("triggers", "types", "arguments", "attributes", "Causal")


def set_up() -> None:
    logging.basicConfig(level=logging.WARNING, format="%(message)s", force=True)
    logging.getLogger("eventx_jax").setLevel(logging.INFO)
    reuse_memory()


def data_folder() -> Path:
    if not os.environ.get("EVENTX_DATA"):
        raise ex.EventXError("set EVENTX_DATA to the folder that holds news-events, incidents and the unlabelled news")
    return Path(os.environ["EVENTX_DATA"])


def records(path: Path) -> list[dict[str, Any]]:
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
        return [json.loads(line) for line in lines]


def split_records(name: str, split: str) -> list[dict[str, Any]]:
    """`name` is a set and its language, such as "incidents/zh"."""
    return records(next((data_folder() / name).glob(f"{split}.jsonl*")))


def event_at(span: dict[str, Any], kind: str | None = None) -> ex.Event:
    """With the span's status, as the attributes that stand for it."""
    event = ex.Event(trigger=ex.Span(span["start"], span["end"], span["text"]), type=kind)
    if span.get("status") == "denied":
        event.set_attribute("negated", True)
    else:
        event.set_attribute("modality", span.get("status"))
    return event


def news(language: str, split: str) -> list[ex.Document]:
    return [ex.Document.from_dict(record) for record in split_records(f"news-events/{language}", split)]


def hazard_words(language: str, split: str) -> Iterator[ex.Document]:
    """An incident's mentions are emergencies that happened. The guide's `unreal` words report nothing."""
    for record in split_records(f"incidents/{language}", split):
        events = [event_at(span, "emergency") for each in record["incidents"] for span in each["mentions"]]
        yield ex.Document(
            id=record["id"], text=record["text"], events=events + list(map(event_at, record.get("unreal", [])))
        )
