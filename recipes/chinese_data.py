"""The labelled sets that the shipped Chinese model learns from, as JSONL in the cache folder."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

import eventx_jax as ex
from eventx_jax.config import DataSettings
from eventx_jax.corpora import load_splits
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.reports import under_headline
from eventx_jax.formats.writing import write
from eventx_jax.text.sentences import sentence_ends

from .common import SPLITS, data_folder, event_at, hazard_words, news, records, split_records

LABELS, WRITTEN = Path(__file__).parent / "labels", Path(__file__).parent / "written"
UNSEEN_FILE, UNSEEN_PLACE = "chinanews_2025_11.jsonl.gz", "积石山"  # kept for trying the model on
OPENING = 500  # characters
# A word is taken for an emergency in CEC if the news types it so this often, in this many events or more.
EMERGENCY_SHARE, FEWEST_EVENTS = 0.8, 3

Corrections = dict[Any, dict[tuple[int, int], ex.Event]]  # by a text's id, and a word's offsets


def statuses(split: str) -> Iterator[ex.Document]:
    for record in split_records("statuses/zh", split):
        yield ex.Document(id=record["id"], text=record["text"], events=list(map(event_at, record["triggers"])))


def own_labels(path: Path) -> Iterator[ex.Document]:
    """Labels are kept as offsets alone. `source` and `id` name their record, and `part` the stretch of its `field`."""
    sources: dict[str, dict[str, dict[str, Any]]] = {}
    for labels in records(path):
        if labels["source"] not in sources:
            sources[labels["source"]] = {each["id"]: each for each in records(data_folder() / labels["source"])}
        text = sources[labels["source"]][labels["id"]][labels["field"]][slice(*labels["part"])]
        for event in labels["events"]:
            for span in (event["trigger"], *event["arguments"]):
                span["text"] = text[span["start"] : span["end"]]
        yield ex.Document.from_dict(
            {"id": labels["id"], "text": text} | {key: labels[key] for key in ("events", "relations")}
        )


def corrected(document: ex.Document, corrections: Corrections, add: bool = False) -> ex.Document:
    """With a second reading's type and status for its words. With `add`, those that it lacks become events too."""
    own = dict(corrections.get(document.id, {}))
    events = []
    for event in document.events:
        correction = own.pop(event.trigger.bounds, None)
        events.append(replace(correction, trigger=event.trigger, arguments=event.arguments) if correction else event)
    if add:
        events += [replace(each, trigger=ex.Span(a, b, document.text[a:b])) for (a, b), each in own.items()]
    return replace(document, events=events)


def read_corrections() -> Corrections:
    """Of words that were taken for emergencies, in those training texts of `incidents` that report none."""
    corrections: Corrections = defaultdict(dict)
    for record in records(LABELS / "corrections.jsonl"):
        event = event_at(record | {"text": ""}, record["type"])
        corrections[record["id"]][event.trigger.bounds] = event
    return corrections


def emergency_words(news: Iterable[ex.Document]) -> set[str]:
    types: dict[str, Counter] = defaultdict(Counter)
    for event in (event for document in news for event in document.events):
        types[event.trigger.text][event.type] += 1
    common = {word: counts for word, counts in types.items() if counts.total() >= FEWEST_EVENTS}
    return {word for word, counts in common.items() if counts["emergency"] >= EMERGENCY_SHARE * counts.total()}


def retyped(reports: Sequence[ex.Document], split: str, words: set[str]) -> Iterator[ex.Document]:
    """CEC often types a crash as an action, and a collapse as a change of state. The news never does."""
    mentions = {
        (each.id, event.trigger.bounds): each.text
        for each in hazard_words("zh", split)
        for event in each.events
        if event.type
    }
    for report in reports:
        events = []
        for event in report.events:
            is_mention = report.text.startswith(mentions.get((f"cec:{report.id}", event.trigger.bounds), "\0"))
            events.append(replace(event, type="emergency") if is_mention or event.trigger.text in words else event)
        yield replace(report, events=events)


def unlabelled_news() -> Iterator[ex.Document]:
    """The opening of each article, under its headline. Training itself leaves out those that quote dev or test."""
    for path in sorted((data_folder() / "zh-news").glob("*.jsonl.gz")):
        if path.name == UNSEEN_FILE:
            continue
        for record in records(path):
            text = under_headline(record.get("title") or "", record["text"])
            end = max((end for end in sentence_ends(text[: OPENING + 1]) if end <= OPENING), default=0)
            if end and UNSEEN_PLACE not in text:
                yield ex.Document(text=text[:end])


def prepare(folder: Path) -> None:
    """A subfolder for each set. Its test texts are there only so that no other set trains on them."""
    cec, own = (
        load_splits(DataSettings(corpus="cec")),
        {path.name: list(own_labels(path)) for path in LABELS.glob("*.gz")},
    )
    words = emergency_words(news("zh", "train"))
    sets: dict[str, Iterable[ex.Document]] = {name.removesuffix(".gz"): each for name, each in own.items()}
    for split in SPLITS:
        sets[f"cec/{split}.jsonl"] = retyped(getattr(cec, split), split, words)
        sets[f"statuses/{split}.jsonl"] = statuses(split)
        sets[f"hazards/{split}.jsonl"] = hazard_words("zh", split)
    corrections = read_corrections()
    # Labels on other sources' texts have other offsets, even where an id is the same.
    hazard_texts = {each.id: each.text for each in hazard_words("zh", "train")}
    sets["corrected.jsonl"] = [
        corrected(each, corrections) if hazard_texts.get(each.id, "").startswith(each.text) else each
        for name in sorted(own)
        for each in own[name]
    ]
    sets["no_incidents.jsonl"] = [
        corrected(each, corrections, add=True)
        for each in hazard_words("zh", "train")
        if not any(event.type for event in each.events)
    ]
    sets["unlabelled.jsonl"] = unlabelled_news()
    for name, documents in sets.items():
        write(documents, "jsonl", folder / name, Notes())
