"""Run a network over whole documents: cut them into windows, and join what it finds in each."""

from collections.abc import Sequence

from msgspec.structs import replace

from eventx_jax.document import Document, Event, Relation, Thresholds
from eventx_jax.layers.weights import Weights
from eventx_jax.models.neural.batching import map_shapes, map_windows
from eventx_jax.models.neural.network import EventNetwork, Found
from eventx_jax.scoring.calibration import Calibration
from eventx_jax.text.batches import Batch
from eventx_jax.text.sentences import BLANK_LINE
from eventx_jax.text.windows import Window

GROUP_BATCHES = 32


class NetworkFinder:
    """With `keeps_chances`, each event's evidence has the chance of each of its attributes."""

    def __init__(
        self,
        network: EventNetwork,
        weights: Weights,
        thresholds: Thresholds,
        calibration: Calibration | None = None,
        keeps_chances: bool = False,
    ) -> None:
        self.network, self.calibration, self.keeps_chances = network, calibration, keeps_chances
        self.replicas = network.replicas(weights)
        self.thresholds = calibration.raw_thresholds(thresholds) if calibration else thresholds
        self.group_characters = GROUP_BATCHES * len(self.replicas) * network.batch_rows * network.windower.size

    def __call__(self, documents: Sequence[Document]) -> list[Document]:
        windows = [self.network.windower(document.text) for document in documents]
        found = self._predict([window for each in windows for window in each])
        results = []
        for document, own in zip(documents, windows, strict=True):
            events, relations = _merge([(window, found[window]) for window in own])
            if not self.keeps_chances:
                for event in events:
                    event.evidence = None
            results.append(replace(document, events=events, relations=relations))
            if self.calibration:
                self.calibration.apply(results[-1])
        return results

    def warm_up(self) -> None:
        map_shapes(self.network, self.replicas, self.network.compile)

    def _predict(self, windows: Sequence[Window]) -> dict[Window, Found]:
        def predict(weights: Weights, batch: Batch) -> list[Found]:
            return self.network.predict(weights, batch, windows, self.thresholds)

        return map_windows(self.network, self.replicas, windows, predict)


def _merge(results: Sequence[tuple[Window, Found]]) -> tuple[list[Event], list[Relation]]:
    """Take each event, and the relations that start from it, from the window that owns its trigger."""
    events: list[Event] = []
    links = []
    for window, found in results:
        # Two windows can draw one trigger differently across their border; the earlier one wins.
        taken = events[-1].trigger.end if events else 0
        owned = [
            event.trigger.start in window.owns
            and event.trigger.start >= taken
            and not BLANK_LINE.search(event.trigger.text)
            for event in found.events
        ]
        events += [event for event, keep in zip(found.events, owned, strict=True) if keep]
        links += [
            (each, found.events[each.source], found.events[each.target])
            for each in found.relations
            if owned[each.source]
        ]
    for event in events:
        event.arguments = [each for each in event.arguments if not BLANK_LINE.search(each.text)]
    position: dict[tuple[tuple[int, int], str | None], int] = {}
    for index, event in enumerate(events if links else ()):
        position.setdefault((event.trigger.bounds, event.type), index)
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
