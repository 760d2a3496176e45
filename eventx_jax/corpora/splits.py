"""The train, dev and test documents that a config names."""

import hashlib
import logging
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from eventx_jax.corpora import cec, timebank
from eventx_jax.corpora.download import Source, locate
from eventx_jax.corpora.packaged import DEMO_CORPUS, data_path
from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.formats import read
from eventx_jax.formats.catalogue import wanted_suffixes
from eventx_jax.formats.reading import Reader
from eventx_jax.formats.source import COMPRESSIONS, Options
from eventx_jax.incident import INCIDENTS, check_incident_labels, incidents_of
from eventx_jax.settings import DataSettings
from eventx_jax.text.coverage import EVERYTHING, HEADS, Coverage
from eventx_jax.text.folding import fold

SPLIT_NAMES = {"train": ("train",), "dev": ("dev", "valid", "validation", "val"), "test": ("test",)}

log = logging.getLogger(__name__)


class LabelledSet(NamedTuple):
    train: list[Document]
    dev: list[Document]
    coverage: Coverage = EVERYTHING
    weight: float = 1.0


class Splits(NamedTuple):
    """Of a run's main data, which labels what `coverage` says. Its `others` are further sets."""

    train: list[Document]
    dev: list[Document]
    test: list[Document]
    coverage: Coverage = EVERYTHING
    others: tuple[LabelledSet, ...] = ()
    others_test: tuple[Document, ...] = ()
    of_incidents: bool = False  # and not of events

    def sets(self) -> list[LabelledSet]:
        return [LabelledSet(self.train, self.dev, self.coverage), *self.others]

    def all_train(self) -> list[Document]:
        return [document for each in self.sets() for document in each.train]

    def held_out(self) -> list[Document]:
        return [*(document for each in self.sets() for document in each.dev), *self.test, *self.others_test]


def load_splits(settings: DataSettings, of_incidents: bool = False) -> Splits:
    """With only the labels that are to be learnt. No set trains on a text that any holds out."""
    attributes = attribute_names(settings)
    main = _covered(_named_data(settings, of_incidents), settings.labels, attributes)
    others = [_covered(_further_data(data_path(each.path)), each.labels, attributes) for each in settings.sets]
    held_out = [document for each in (main, *others) for document in each.dev + each.test]
    extra = list(read(data_path(settings.extra_path))) if settings.extra_path else []
    train = main.train + [main.coverage.restrict(document, attributes) for document in extra]
    further = tuple(
        LabelledSet(unseen_in(each.train, held_out), each.dev, each.coverage, given.weight)
        for each, given in zip(others, settings.sets, strict=True)
    )
    others_test = tuple(document for each in others for document in each.test)
    splits = Splits(unseen_in(train, held_out), main.dev, main.test, main.coverage, further, others_test, of_incidents)
    if of_incidents:
        check_incident_labels([*splits.all_train(), *splits.held_out()])
    return splits


def attribute_names(settings: DataSettings) -> set[str]:
    return {name.strip() for name in settings.attributes.split(",")}


def _covered(splits: Splits, labels: Sequence[str], attributes: set[str]) -> Splits:
    relations = {each.type for document in splits.train for each in document.relations}
    if unknown := set(labels) - {*HEADS, *attributes, *relations}:
        raise EventXError(
            f"a set's labels name {sorted(unknown)}; each must be one of {', '.join(HEADS)}, "
            "an attribute in config.data.attributes, or a relation that the set has"
        )
    coverage = Coverage(frozenset(labels))
    train, dev, test = (
        [coverage.restrict(document, attributes) for document in each]
        for each in (splits.train, splits.dev, splits.test)
    )
    return Splits(train, dev, test, coverage)


def _further_data(path: Path) -> Splits:
    """Unlike the main data, it needs no dev set."""
    paths = _paths(path)
    train, dev, test = (list(read(found)) if found else [] for found in paths.values())
    return Splits(train, dev, test)


def _paths(path: Path) -> dict[str, Path | None]:
    paths = split_paths(path)
    if paths["train"] is None and (held_out := paths["dev"] or paths["test"]):
        raise EventXError(f"{path}: has {held_out.name} but nothing named train; pass the training file itself")
    return paths | {"train": paths["train"] or path}


def unseen_in(documents: list[Document], held_out: list[Document]) -> list[Document]:
    known = {text_key(document) for document in held_out}
    unseen = [document for document in documents if text_key(document) not in known]
    if len(unseen) < len(documents):
        log.info("Left out %d training documents whose text is also in dev or test", len(documents) - len(unseen))
    return unseen


def _named_data(settings: DataSettings, of_incidents: bool) -> Splits:
    path = data_path(settings.path) if settings.path else None
    if settings.corpus == "cec":
        return Splits(*cec.split(_whole(cec.SOURCE, path, cec.REPORTS)))
    if settings.corpus == "timebank":
        log.info("TimeBank is for research only, and so is any model trained on it")
        # Both models learn events alone: this edition's links join only the main events of adjacent sentences.
        documents = [replace(each, relations=[]) for each in _whole(timebank.SOURCE, path, timebank.DOCUMENTS)]
        rest, test = timebank.split(documents, settings.fold)
        return Splits(*_split_off(rest, settings.dev_share), test)
    if settings.corpus == "demo":
        return _own_data(path or DEMO_CORPUS, settings, of_incidents)
    if settings.corpus:
        raise EventXError(
            f"config.data.corpus is {settings.corpus!r}; use cec, timebank, demo, or nothing for your own data"
        )
    if path is None:
        raise EventXError("this config needs your data: pass --config.data.path=FILE_OR_FOLDER")
    return _own_data(path, settings, of_incidents)


def _whole(source: Source, path: Path | None, count: int) -> list[Document]:
    folder = path or locate(source)
    documents = [record.document for record in Reader().records(folder)]
    if len(documents) != count:
        raise EventXError(f"{folder}: the {source.name} corpus has {count} documents, but this holds {len(documents)}")
    return documents


def _own_data(path: Path, settings: DataSettings, of_incidents: bool) -> Splits:
    labels = INCIDENTS if of_incidents else "events"

    def any_labels(documents: list[Document]) -> bool:
        return any(incidents_of(each) if of_incidents else each.events for each in documents)

    paths = _paths(path)
    paths |= {
        split: Path(given).expanduser()
        for split, given in (("dev", settings.dev_path), ("test", settings.test_path))
        if given
    }
    train, dev, test = (
        list(read(found, form=settings.format or None, encoding=settings.encoding or None)) if found else []
        for found in paths.values()
    )
    if paths["dev"] is None:
        train, dev = _split_off(train, settings.dev_share)

    unseen = unseen_in(train, dev + test)
    if not any_labels(unseen):
        cause = "every labelled text is also in dev or test" if any_labels(train) else f'no record has "{labels}"'
        raise EventXError(f"{paths['train']}: nothing to train on: {cause}")
    if not any_labels(dev):
        raise EventXError(
            f"{paths['dev']}: the dev set has no {labels}, so no model can be chosen"
            if paths["dev"]
            else f"{path}: a dev share of {settings.dev_share} of {len(train) + len(dev)} documents leaves dev without "
            f"{labels}; add documents, raise --config.data.dev_share, or pass --config.data.dev_path"
        )
    return Splits(unseen, dev, test)


def split_paths(folder: Path) -> dict[str, Path | None]:
    """They may all have a word after their names, as `train.oneie.json` and `test.oneie.json` do."""
    words = {path.suffixes[0] for path in folder.glob("train.*.*") if _find(folder, [f"train{path.suffixes[0]}"])}
    word = words.pop() if len(words) == 1 and not _find(folder, ["train"]) else ""
    return {split: _find(folder, [*(name + word for name in names), *names]) for split, names in SPLIT_NAMES.items()}


def _find(folder: Path, names: Sequence[str]) -> Path | None:
    if not folder.is_dir():
        return None
    suffixes = [suffix + packed for suffix in wanted_suffixes(Options()) for packed in ("", *COMPRESSIONS)]
    named = (folder / f"{name}{suffix}" for name in names for suffix in (*suffixes, ""))
    similar = (path for path in sorted(folder.iterdir()) if path.stem in names)  # such as BIO columns in train.txt
    return next(chain(filter(Path.exists, named), filter(Reader().has_labels_in_disguise, similar)), None)


def text_key(document: Document) -> bytes:
    return hashlib.sha256("".join(fold(document.text)[0].split()).encode()).digest()


def _split_off(documents: list[Document], share: float) -> tuple[list[Document], list[Document]]:
    """By a hash of the text, so that copies stay together and the file's order does not matter."""
    keys = [text_key(document) for document in documents]
    distinct = sorted(set(keys))
    chosen = set(distinct[: round(share * len(distinct))])
    pairs = list(zip(keys, documents, strict=True))
    return [each for key, each in pairs if key not in chosen], [each for key, each in pairs if key in chosen]
