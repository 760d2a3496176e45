"""Choose the unlabelled texts that are worth a teacher's time."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from eventx_jax.corpora import Splits
from eventx_jax.errors import EventXError
from eventx_jax.formats.reading import Reader
from eventx_jax.formats.source import FOR_EXTRACTION
from eventx_jax.settings import DistillSettings
from eventx_jax.text.folding import code_points, fold
from eventx_jax.text.language import is_foreign, language_of

# In characters, of Chinese and of an alphabet.
SHARED_RUN, SHARED_LETTERS = 20, 50  # a text that shares so many in a row with dev or test is left out
WORD, WORD_LETTERS = 2, 5
BUCKETS = 1 << 20

log = logging.getLogger(__name__)


class HeldOut:
    """The wording of the dev and test texts."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._runs: dict[int, set[int]] = defaultdict(set)
        for text in texts:
            length = SHARED_LETTERS if is_foreign(text) else SHARED_RUN
            self._runs[length].update(_runs(text, length).tolist())

    def is_quoted_by(self, text: str) -> bool:
        return not all(runs.isdisjoint(_runs(text, length).tolist()) for length, runs in self._runs.items())


def choose_texts(settings: DistillSettings, splits: Splits) -> list[str]:
    """Those most like the training data first, up to the budget of characters."""
    if not settings.text:
        raise EventXError("distillation needs unlabelled text: pass --config.distill.text=FILE_OR_FOLDER")
    reader = Reader(FOR_EXTRACTION)
    files = reader.files(Path(settings.text).expanduser())
    files = [file for file in files if not (settings.exclude and file.match(settings.exclude))]
    texts = list(dict.fromkeys(record.document.text for record in reader.file_records(files)))
    reader.notes.finish()
    forbidden = HeldOut(document.text for document in splits.held_out())

    chosen, characters, leaks = [], 0, 0
    for index in np.argsort(-_likeness(texts, [document.text for document in splits.train]), kind="stable"):
        if characters >= settings.characters:
            break
        if not forbidden.is_quoted_by(texts[index]):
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
    """Each text's mean log odds, over its runs of about a word's length, of coming from `labelled` and not `texts`."""
    length = WORD if language_of(labelled) == "chinese" else WORD_LETTERS

    def words(text: str) -> np.ndarray:
        return (_runs(text, length) % np.uint64(BUCKETS)).astype(np.int32)

    def shares(all_words: list[np.ndarray]) -> np.ndarray:
        counts = np.bincount(np.concatenate([np.zeros(0, np.int32), *all_words]), minlength=BUCKETS)
        return counts / max(counts.sum(), 1)

    own = [words(text) for text in texts]
    general = shares(own) + 1e-9
    odds = np.log(0.2 + 0.8 * shares([words(text) for text in labelled]) / general)
    return np.array([odds[each].mean() if len(each) else -np.inf for each in own])
