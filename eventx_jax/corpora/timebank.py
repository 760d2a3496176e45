"""Where TimeBank comes from, and its five folds. It is by Pustejovsky et al., and for research only."""

import hashlib
from collections.abc import Sequence

from eventx_jax.corpora.download import Archive, Source
from eventx_jax.document import Document

_HOST = (
    "https://raw.githubusercontent.com/timeml/timeml.github.io/073412f1f68067b1c490e08718c69a5d4d315719"
    "/docs/site/timebank/tempeval"
)
SOURCE = Source(
    name="timebank",
    archives=(
        Archive(f"{_HOST}/tempeval_training.tar.gz", "data/taskC"),
        Archive(f"{_HOST}/tempeval_eval.tar.gz", "data/taskC"),
    ),
    suffix=".tml",
    checksum="def7f99d927d406f8ab27978f4bd27281e78a979273ed70dfb865183bc75a024",
)
DOCUMENTS = 183
FOLDS = 5


def split(documents: Sequence[Document], fold: int) -> tuple[list[Document], list[Document]]:
    """The other folds, and this one. Folds count from 1, and are dealt out by the SHA-256 of each id."""
    ordered = sorted(documents, key=lambda each: hashlib.sha256(str(each.id).encode()).digest())
    held_out = range(fold - 1, len(ordered), FOLDS) if fold else range(0)
    return [each for index, each in enumerate(ordered) if index not in held_out], [ordered[index] for index in held_out]
