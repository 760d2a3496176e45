"""FewFC's splits, and random draws from its training texts."""

import random

from eventx_jax.config import DataSettings
from eventx_jax.corpora import Splits, load_splits
from eventx_jax.document import Document
from recipes.common import data_folder


def fewfc() -> Splits:
    return load_splits(DataSettings(path=str(data_folder() / "fewfc")))


def drawn(count: int, draw: int) -> list[Document]:
    """A larger count of one draw holds every smaller one."""
    documents = fewfc().train
    random.Random(draw).shuffle(documents)
    return documents[:count]
