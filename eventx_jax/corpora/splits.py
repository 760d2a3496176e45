"""The train, dev and test documents that a config names."""

import hashlib
import logging
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from eventx_jax.config import DataSettings, presets_folder
from eventx_jax.corpora import cec
from eventx_jax.corpora.download import locate
from eventx_jax.document import Document
from eventx_jax.encoding.folding import fold
from eventx_jax.errors import EventXError
from eventx_jax.formats import read
from eventx_jax.formats.files import LABELLED_SUFFIXES

SPLIT_NAMES = {"train": ("train",), "dev": ("dev", "valid", "validation", "val"), "test": ("test",)}

log = logging.getLogger(__name__)


class Splits(NamedTuple):
    train: list[Document]
    dev: list[Document]
    test: list[Document]


def load_splits(settings: DataSettings) -> Splits:
    train, dev, test = _named_data(settings)
    extra = list(read(Path(settings.extra_path).expanduser())) if settings.extra_path else []
    return Splits(train + unseen_in(extra, dev + test), dev, test)


def unseen_in(documents: list[Document], held_out: list[Document]) -> list[Document]:
    known = {_key(document) for document in held_out}
    unseen = [document for document in documents if _key(document) not in known]
    if len(unseen) < len(documents):
        log.info("Left out %d training documents whose text is also in dev or test", len(documents) - len(unseen))
    return unseen


def _named_data(settings: DataSettings) -> Splits:
    path = Path(settings.path).expanduser() if settings.path else None
    if settings.corpus == "cec":
        folder = path or locate(cec.SOURCE)
        documents = list(read(folder))
        if len(documents) != cec.REPORTS:
            raise EventXError(f"{folder}: CEC and CEEC have {cec.REPORTS} reports, but this holds {len(documents)}")
        return Splits(*cec.split(documents))
    if settings.corpus == "demo":
        return _own_data(path or presets_folder() / "demo_corpus", settings)
    if settings.corpus:
        raise EventXError(f"config.data.corpus is {settings.corpus!r}; use cec, demo, or nothing for your own data")
    if path is None:
        raise EventXError("this config needs your data: pass --config.data.path=FILE_OR_FOLDER")
    return _own_data(path, settings)


def _own_data(path: Path, settings: DataSettings) -> Splits:
    paths = {split: _find(path, names) for split, names in SPLIT_NAMES.items()}
    if paths["train"] is None and (held_out := paths["dev"] or paths["test"]):
        raise EventXError(f"{path}: has {held_out.name} but nothing named train; pass the training file itself")
    paths |= {"train": paths["train"] or path}
    paths |= {
        split: Path(given).expanduser()
        for split, given in (("dev", settings.dev_path), ("test", settings.test_path))
        if given
    }
    train, dev, test = (list(read(found)) if found else [] for found in paths.values())
    if paths["dev"] is None:
        train, dev = _split_off(train, settings.dev_share)

    unseen = unseen_in(train, dev + test)
    if not any(document.events for document in unseen):
        cause = (
            "every labelled text is also in dev or test"
            if any(each.events for each in train)
            else 'no record has "events"'
        )
        raise EventXError(f"{paths['train']}: nothing to train on: {cause}")
    if not any(document.events for document in dev):
        raise EventXError(
            f"{paths['dev']}: the dev set has no events, so no model can be chosen"
            if paths["dev"]
            else f"{path}: a dev share of {settings.dev_share} of {len(train) + len(dev)} documents leaves dev without "
            "events; add documents, raise --config.data.dev_share, or pass --config.data.dev_path"
        )
    return Splits(unseen, dev, test)


def _find(folder: Path, names: Sequence[str]) -> Path | None:
    candidates = (folder / f"{name}{suffix}" for name in names for suffix in (*LABELLED_SUFFIXES, ""))
    return next((path for path in candidates if folder.is_dir() and path.exists()), None)


def _key(document: Document) -> bytes:
    return hashlib.sha256("".join(fold(document.text)[0].split()).encode()).digest()


def _split_off(documents: list[Document], share: float) -> tuple[list[Document], list[Document]]:
    """By a hash of the text, so that copies stay together and the file's order does not matter."""
    keys = [_key(document) for document in documents]
    distinct = sorted(set(keys))
    chosen = set(distinct[: round(share * len(distinct))])
    pairs = list(zip(keys, documents, strict=True))
    return [each for key, each in pairs if key not in chosen], [each for key, each in pairs if key in chosen]
