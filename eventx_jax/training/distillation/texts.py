"""Choose the unlabelled texts that are worth a teacher's time."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from eventx_jax.corpora import Splits
from eventx_jax.errors import EventXError
from eventx_jax.formats.reading import Reader
from eventx_jax.formats.source import FOR_EXTRACTION
from eventx_jax.settings import DistillSettings
from eventx_jax.text.folding import code_points, fold

SHARED_RUN = 20  # a text that shares this many characters in a row with dev or test is left out
BUCKETS = 1 << 20

log = logging.getLogger(__name__)


def choose_texts(settings: DistillSettings, splits: Splits) -> list[str]:
    """Those most like the training data first, up to the budget of characters."""
    if not settings.text:
        raise EventXError("distillation needs unlabelled text: pass --config.distill.text=FILE_OR_FOLDER")
    reader = Reader(FOR_EXTRACTION)
    files = reader.files(Path(settings.text).expanduser())
    files = [file for file in files if not (settings.exclude and file.match(settings.exclude))]
    texts = list(dict.fromkeys(record.document.text for record in reader.file_records(files)))
    reader.notes.finish()
    held_out = [_runs(document.text, SHARED_RUN) for document in splits.held_out()]
    forbidden = set(np.concatenate(held_out).tolist())

    chosen, characters, leaks = [], 0, 0
    for index in np.argsort(-_likeness(texts, [document.text for document in splits.train]), kind="stable"):
        if characters >= settings.characters:
            break
        if forbidden.isdisjoint(_runs(texts[index], SHARED_RUN).tolist()):
            chosen.append(texts[index])
            characters += len(texts[index])
        else:
            leaks += 1
    if not characters:
        raise EventXError(f"{settings.text}: holds no text to distil on, apart from that of dev and test")
    log.info(
        "Chose %d unlabelled texts, %d characters; left out %d that quote dev or test", len(chosen), characters, leaks
    )
    return chosen


def _runs(text: str, length: int) -> np.ndarray:
    """A hash of each run of `length` visible characters."""
    points = code_points("".join(fold(text)[0].split())).astype(np.uint64)
    hashes = np.zeros(max(len(points) - length + 1, 0), np.uint64)
    for start in range(length):
        hashes = hashes * np.uint64(1_000_003) + points[start : start + len(hashes)]
    return hashes


def _likeness(texts: Sequence[str], labelled: Sequence[str]) -> np.ndarray:
    """Each text's mean log odds, over its pairs of characters, of coming from `labelled` and not from `texts`."""

    def pairs(text: str) -> np.ndarray:
        return (_runs(text, 2) % np.uint64(BUCKETS)).astype(np.int32)

    def shares(all_pairs: list[np.ndarray]) -> np.ndarray:
        counts = np.bincount(np.concatenate([np.zeros(0, np.int32), *all_pairs]), minlength=BUCKETS)
        return counts / max(counts.sum(), 1)

    own = [pairs(text) for text in texts]
    general = shares(own) + 1e-9
    odds = np.log(0.2 + 0.8 * shares([pairs(text) for text in labelled]) / general)
    return np.array([odds[each].mean() if len(each) else -np.inf for each in own])
