"""A model that costs nothing until a request needs it."""

import threading
from collections.abc import Callable, Sequence

from eventx_jax.document import Document
from eventx_jax.extractor import Extractor


class OnDemand:
    """It is loaded on a queue's thread, so other routes go on answering meanwhile."""

    def __init__(self, load: Callable[[], Extractor]) -> None:
        self._load = load
        self._extractor: Extractor | None = None
        self._lock = threading.Lock()

    def extract(self, documents: Sequence[Document]) -> list[Document]:
        with self._lock:
            if self._extractor is None:
                self._extractor = self._load()
        return self._extractor.extract(documents)


Model = Extractor | OnDemand
