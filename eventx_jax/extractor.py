"""Text in, events out."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jax
from msgspec.structs import replace

from eventx_jax.bundle import Bundle, build_network
from eventx_jax.config import Precision
from eventx_jax.devices import matmul_dtype, use_compile_cache
from eventx_jax.document import Document, Event, Relation, Thresholds
from eventx_jax.encoding.batches import pack, to_batch
from eventx_jax.encoding.windows import Window
from eventx_jax.errors import EventXError
from eventx_jax.networks.base import Found, Network, Weights

GROUP_BATCHES = 16  # `pipe` reads ahead by this many full batches
GROUP_DOCUMENTS = 4096
NARROW = 64  # the width for one short text
ROW_STEP = 4  # each smaller batch shape has this many times fewer rows
THREADS = 3  # some decode in Python while others wait for the device


class Extractor:
    """Finds events. One extractor can be called from several threads."""

    def __init__(self, network: Network, weights: Weights, thresholds: Thresholds) -> None:
        self.network = network
        self.thresholds = thresholds
        self._weights = weights

    def __call__(self, text: str | Document) -> Document:
        return next(self.pipe([text]))

    def pipe(self, texts: Iterable[str | Document]) -> Iterator[Document]:
        """A document for each text, in order. Faster than a call each, and memory stays flat."""
        if isinstance(texts, str):
            raise EventXError("pipe() takes several texts; for one, call the extractor itself")
        group: list[Document] = []
        characters = 0
        for text in texts:
            if not isinstance(text, str | Document):
                raise EventXError(f"expected a str or a Document, got {type(text).__name__}: {text!r:.60}")
            group.append(Document(text=text) if isinstance(text, str) else text)
            characters += len(group[-1].text)
            full = characters >= GROUP_BATCHES * self.network.batch_rows * self.network.windower.size
            if full or len(group) == GROUP_DOCUMENTS:
                yield from self._extract(group)
                group, characters = [], 0
        yield from self._extract(group)

    def _extract(self, documents: Sequence[Document]) -> Iterator[Document]:
        windows = [self.network.windower(document.text) for document in documents]
        found = self._predict([window for each in windows for window in each])
        for document, own in zip(documents, windows, strict=True):
            events, relations = _merge([(window, found[window]) for window in own])
            yield replace(document, events=events, relations=relations)

    def _predict(self, windows: Sequence[Window]) -> dict[Window, Found]:
        width = self.network.windower.size
        rows = pack(windows, width)
        if sum(map(len, windows)) <= NARROW:
            width = min(width, NARROW)

        def run(part: list[list[int]]) -> dict[Window, Found]:
            batch = to_batch(windows, part, (len(part), width))
            results = self.network.predict(self._weights, batch, windows, self.thresholds)
            return {windows[place.window]: found for place, found in zip(batch.places, results, strict=True)}

        parts, start, size = [], 0, self.network.batch_rows
        while start < len(rows):
            if start + size <= len(rows):
                parts.append(rows[start : start + size])
                start += size
            else:
                size = max(size // ROW_STEP, 1)
        if len(parts) == 1:
            return run(parts[0])
        pool = ThreadPoolExecutor(THREADS)
        try:
            return {window: found for results in pool.map(run, parts) for window, found in results.items()}
        finally:
            pool.shutdown(cancel_futures=True)


def _merge(results: Sequence[tuple[Window, Found]]) -> tuple[list[Event], list[Relation]]:
    """Take each event, and the relations that start from it, from the window that owns its trigger."""
    events: list[Event] = []
    links = []
    for window, found in results:
        # Two windows can draw one trigger differently across their border; the earlier one wins.
        taken = events[-1].trigger.end if events else 0
        owned = [event.trigger.start in window.owns and event.trigger.start >= taken for event in found.events]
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


def load(folder: str | Path, precision: Precision = "auto") -> Extractor:
    """Open a model folder, such as `runs/cec/model`."""
    use_compile_cache()
    bundle = Bundle.load(Path(folder).expanduser())
    network = build_network(bundle.metadata, bundle.tokenizer, precision)
    return Extractor(network, for_inference(bundle.weights, precision), bundle.metadata.thresholds)
