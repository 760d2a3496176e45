"""The texts and labels that the shipped English models learn from, as JSONL in the cache folder."""

import random
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from msgspec.structs import replace

import eventx_jax as ex
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.writing import write
from eventx_jax.incident import incidents_of
from eventx_jax.text.sentences import sentence_ends
from eventx_jax.training.distillation.texts import HeldOut

from .common import SPLITS, data_folder, hazard_words, records, split_records
from .incidents_data import LABELS, PASSAGES, own_labels, round_ups

WRITTEN = PASSAGES / "english.jsonl.gz"
OPENING = 5000  # characters of an article; longer ones are mostly interviews
ITEMS = 18_000  # of Wikipedia's one-sentence items, which would otherwise drown the articles
LONGEST_OPENING = 400  # characters of each half of a round-up
CREDITS = re.compile(r"(?: \([^()]*\))+$")  # (Reuters) (BBC News)


def unseen(documents: Iterable[ex.Document]) -> list[ex.Document]:
    """Without those that quote a dev or test text."""
    names = ("incidents/en", "news-events/en")
    held_out = HeldOut(each["text"] for name in names for split in SPLITS[1:] for each in split_records(name, split))
    return [each for each in documents if not held_out.is_quoted_by(each.text)]


def unlabelled_news() -> Iterator[ex.Document]:
    folder = data_folder() / "en-news"
    others = [each for each in split_records("incidents/en", "train") if each["id"].startswith("ecb:")]
    for record in records(folder / "voa.jsonl.gz") + records(folder / "wikinews.jsonl.gz") + others:
        text = record["text"]
        yield ex.Document(text=text[: max(end for end in [0, *sentence_ends(text)] if end <= OPENING)])
    items = random.Random(0).sample(records(folder / "wcep.jsonl.gz"), ITEMS)
    for number, item in enumerate(items):
        yield ex.Document(text=CREDITS.sub("", item["text"]) if number % 8 else item["text"])


def without_credits(item: ex.Document) -> ex.Document:
    """Few publishers end a text with its sources, so no label may hang on them."""
    text = CREDITS.sub("", item.text)
    is_whole = all(span.end <= len(text) for each in incidents_of(item) for _, span in each.spans())
    return replace(item, text=text) if is_whole else item


def prepare_events(folder: Path) -> None:
    """The dev and test texts of `hazards` are there so that no other set trains on them."""
    sets = {f"hazards/{split}.jsonl": hazard_words("en", split) for split in SPLITS}
    _write(sets | {"unlabelled.jsonl": unseen(unlabelled_news())}, folder)


def prepare_incidents(folder: Path) -> None:
    items = list(map(without_credits, unseen(own_labels(LABELS / "english" / "items.jsonl.gz", "en-news"))))
    articles = unseen(own_labels(LABELS / "english" / "articles.jsonl.gz", "en-news"))
    given = [ex.Document.from_dict(each) for each in split_records("incidents/en", "train")]
    sets = {
        "items.jsonl": items,
        "articles.jsonl": articles + [each for each in given if not str(each.id).startswith("wcep:")],
        "written.jsonl": unseen(ex.read(WRITTEN)),
        "round_ups.jsonl": list(round_ups([*items, *given], LONGEST_OPENING, gap=" ")),
    }
    _write(sets, folder)


def _write(sets: Mapping[str, Iterable[ex.Document]], folder: Path) -> None:
    for name, documents in sets.items():
        write(documents, "jsonl", folder / name, Notes())
