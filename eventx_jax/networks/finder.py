"""Run a network over whole documents: cut them into windows, and join what it finds in each."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from msgspec.structs import replace

from eventx_jax.document import Document, Event, Relation, Thresholds
from eventx_jax.encoding.batches import to_batch
from eventx_jax.encoding.language import chinese_characters, is_foreign
from eventx_jax.encoding.windows import Window
from eventx_jax.networks.base import Found, Network, Weights
from eventx_jax.networks.batching import batch_shapes, map_windows

GROUP_BATCHES = 32

log = logging.getLogger(__name__)


class NetworkFinder:
    def __init__(self, network: Network, weights: Weights, thresholds: Thresholds, chinese: bool = False) -> None:
        self.network, self.weights, self.thresholds, self.chinese = network, weights, thresholds, chinese
        self.group_characters = GROUP_BATCHES * network.batch_rows * network.windower.size

    def __call__(self, documents: Sequence[Document]) -> list[Document]:
        windows = [self._readable_windows(document) for document in documents]
        found = self._predict([window for each in windows for window in each])
        merged = (_merge([(window, found[window], mixed) for window, mixed in own.items()]) for own in windows)
        return [
            replace(document, events=events, relations=relations)
            for document, (events, relations) in zip(documents, merged, strict=True)
        ]

    def warm_up(self) -> None:
        def compile_shape(shape: tuple[int, int]) -> None:
            self.network.compile(self.weights, to_batch([], [], shape).inputs)

        with ThreadPoolExecutor() as pool:
            list(pool.map(compile_shape, batch_shapes(self.network)))

    def _readable_windows(self, document: Document) -> dict[Window, bool]:
        """Each with whether it is mostly in a language that the model cannot read."""
        windows = dict.fromkeys(self.network.windower(document.text), False)
        if not self.chinese:
            return windows
        texts = {window: window.span(0, len(window) - 1).text for window in windows}
        foreign = {window: is_foreign(text) for window, text in texts.items()}
        if 2 * sum(foreign.values()) > len(windows):
            name = repr(document.text[:30] if document.id is None else document.id)
            log.warning("%s: skipped text that is not Chinese, which is all that this model reads", name)
        return {window: mixed for window, mixed in foreign.items() if not mixed or chinese_characters(texts[window])}

    def _predict(self, windows: Sequence[Window]) -> dict[Window, Found]:
        return map_windows(
            self.network, windows, lambda batch: self.network.predict(self.weights, batch, windows, self.thresholds)
        )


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
