"""Text in, events out."""

import logging
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import jax
from msgspec.structs import replace

from eventx_jax.bundle import SHIPPED, Bundle, build_network
from eventx_jax.config import Precision
from eventx_jax.devices import matmul_dtype, use_compile_cache
from eventx_jax.document import Document, Event, Relation, Thresholds
from eventx_jax.encoding.language import chinese_characters, is_foreign
from eventx_jax.encoding.windows import Window
from eventx_jax.errors import EventXError
from eventx_jax.networks.base import Found, Network, Weights
from eventx_jax.networks.batching import map_windows

GROUP_BATCHES = 32  # `pipe` works on two groups at a time, each of this many full batches
GROUP_DOCUMENTS = 4096
LOWEST_SCORE, HIGHEST_SCORE = 0.01, 0.99

log = logging.getLogger(__name__)


class Extractor:
    """Finds events. One extractor can be called from several threads."""

    def __init__(self, network: Network, weights: Weights, thresholds: Thresholds, chinese_only: bool = False) -> None:
        self.network = network
        self.thresholds = thresholds
        self._weights = weights
        self._chinese_only = chinese_only

    def __call__(self, text: str | Document) -> Document:
        return self._extract([_as_document(text)])[0]

    def pipe(self, texts: Iterable[str | Document]) -> Iterator[Document]:
        """A document for each text, in order. Faster than a call each, and memory stays flat."""
        if isinstance(texts, str):
            raise EventXError("pipe() takes several texts; for one, call the extractor itself")
        # While the device runs one group, the next is tokenized and the last is handed out.
        running: deque[Future[list[Document]]] = deque()
        with ThreadPoolExecutor(2) as pool:
            for group in self._groups(texts):
                finished = running.popleft().result() if len(running) == 2 else []
                running.append(pool.submit(self._extract, group))
                yield from finished
            while running:
                yield from running.popleft().result()

    def _groups(self, texts: Iterable[str | Document]) -> Iterator[list[Document]]:
        group: list[Document] = []
        characters = 0
        for document in map(_as_document, texts):
            group.append(document)
            characters += len(document.text)
            full = characters >= GROUP_BATCHES * self.network.batch_rows * self.network.windower.size
            if full or len(group) == GROUP_DOCUMENTS:
                yield group
                group, characters = [], 0
        if group:
            yield group

    def _extract(self, documents: Sequence[Document]) -> list[Document]:
        windows = [self._readable_windows(document) for document in documents]
        found = self._predict([window for each in windows for window, _ in each])
        merged = (_merge([(window, found[window], mixed) for window, mixed in own]) for own in windows)
        return [
            replace(document, events=events, relations=relations)
            for document, (events, relations) in zip(documents, merged, strict=True)
        ]

    def _readable_windows(self, document: Document) -> list[tuple[Window, bool]]:
        """Each with whether it is mostly in a language that the model cannot read."""
        windows = self.network.windower(document.text)
        texts = [window.span(0, len(window) - 1).text for window in windows]
        foreign = [self._chinese_only and is_foreign(text) for text in texts]
        if 2 * sum(foreign) > len(windows):
            name = repr(document.text[:30] if document.id is None else document.id)
            log.warning("%s: skipped text that is not Chinese, which is all that this model reads", name)
        return [
            (window, mixed)
            for window, text, mixed in zip(windows, texts, foreign, strict=True)
            if not mixed or chinese_characters(text)
        ]

    def _predict(self, windows: Sequence[Window]) -> dict[Window, Found]:
        return map_windows(
            self.network, windows, lambda batch: self.network.predict(self._weights, batch, windows, self.thresholds)
        )


def _as_document(text: str | Document) -> Document:
    if not isinstance(text, str | Document):
        raise EventXError(f"expected a str or a Document, got {type(text).__name__}: {text!r:.60}")
    return Document(text=text) if isinstance(text, str) else text


def _merge(results: Sequence[tuple[Window, Found, bool]]) -> tuple[list[Event], list[Relation]]:
    """Take each event, and the relations that start from it, from the window that owns its trigger.

    In a window that is mostly foreign, only Chinese triggers count.
    """
    events: list[Event] = []
    links = []
    for window, found, mixed in results:
        # Two windows can draw one trigger differently across their border; the earlier one wins.
        taken = events[-1].trigger.end if events else 0
        owned = [
            event.trigger.start in window.owns
            and event.trigger.start >= taken
            and not (mixed and is_foreign(event.trigger.text))
            for event in found.events
        ]
        events += [event for event, keep in zip(found.events, owned, strict=True) if keep]
        links += [
            (each, found.events[each.source], found.events[each.target])
            for each in found.relations
            if owned[each.source]
        ]
    position = {(event.trigger.bounds, event.type): index for index, event in enumerate(events)} if links else {}
    relations = [
        replace(
            relation,
            source=position[source.trigger.bounds, source.type],
            target=position[target.trigger.bounds, target.type],
        )
        for relation, source, target in links
        if (target.trigger.bounds, target.type) in position
    ]
    return events, relations


def for_inference(weights: Weights, precision: Precision) -> Weights:
    """Put weights on one device, with kernels rounded once instead of on every call."""
    dtype, device = matmul_dtype(precision), jax.local_devices()[0]
    return jax.device_put(
        {name: each.astype(dtype) if name.endswith("kernel") else each for name, each in weights.items()}, device
    )


def load(
    folder: str | Path | None = None, *, min_score: float | None = None, precision: Precision = "auto"
) -> Extractor:
    """Open the shipped Chinese model, or a model folder such as `runs/cec/model`.

    `min_score` replaces the model's own thresholds: lower finds more, and higher makes fewer mistakes.
    """
    if min_score is not None and not LOWEST_SCORE <= min_score <= HIGHEST_SCORE:
        raise EventXError(f"the minimum score must be from {LOWEST_SCORE} to {HIGHEST_SCORE}, not {min_score}")
    use_compile_cache()
    bundle = Bundle.load(SHIPPED if folder is None else Path(folder).expanduser())
    metadata = bundle.metadata
    thresholds = metadata.thresholds if min_score is None else Thresholds(min_score, min_score, min_score)
    network = build_network(metadata, bundle.tokenizer, precision)
    return Extractor(network, for_inference(bundle.weights, precision), thresholds, metadata.chinese)
