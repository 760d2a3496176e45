"""Run the incident network over whole documents, however long."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import jax
import numpy as np

from eventx_jax.devices import policy
from eventx_jax.document import Document, Span
from eventx_jax.incident import with_incidents
from eventx_jax.layers.weights import Weights
from eventx_jax.models.incidents.decoding import Candidate, to_incidents
from eventx_jax.models.incidents.first_look import FirstLook
from eventx_jax.models.incidents.module import (
    FIELDS,
    MENTION,
    Slots,
    Verdicts,
    length_logits,
    places_in_row,
    span_states,
)
from eventx_jax.models.incidents.network import IncidentNetwork
from eventx_jax.models.incidents.targets import PROPOSED
from eventx_jax.models.neural.batching import map_shapes, map_windows
from eventx_jax.text.batches import Batch
from eventx_jax.text.windows import Window

GROUP_BATCHES = 64
# The linker's batches, as slots and a CPU's rows. A document has its own row, so no other changes its rounding.
LINK_SHAPES = {32: 4, 128: 1}
# Beyond the largest row, a stretch of spans is shown with those round it, and those that open the document.
LEAD, MARGIN = 32, 16


class Proposed(NamedTuple):
    """The S spans that a window or a document puts to the linker, in the order of the text."""

    spans: list[Span]
    logits: np.ndarray
    states: np.ndarray
    fields: np.ndarray
    places: np.ndarray


class Block(NamedTuple):
    document: int
    shown: np.ndarray  # the numbers of the spans in one row of the linker
    judged: range  # those of them whose verdicts are kept


class IncidentFinder:
    def __init__(
        self, network: IncidentNetwork, weights: Weights, threshold: float, first_look: FirstLook | None
    ) -> None:
        self.network, self.threshold, self.first_look = network, threshold, first_look
        self.replicas = network.replicas(weights)
        self.group_characters = GROUP_BATCHES * len(self.replicas) * network.batch_rows * network.windower.size

    def __call__(self, documents: Sequence[Document]) -> list[Document]:
        windows = [self.network.windower(document.text) for document in documents]
        read = [window for own in windows for window in own if self._is_worth_reading(window)]
        found = map_windows(self.network, self.replicas, read, partial(self._propose, read))
        proposed = {number: whole for number, own in enumerate(windows) if (whole := _joined(own, found))}
        candidates = self._link(proposed)
        return [
            with_incidents(
                document, to_incidents(candidates[number], document.text, self.network.schema, self.threshold)
            )
            for number, document in enumerate(documents)
        ]

    def warm_up(self) -> None:
        width = map_shapes(self.network, self.replicas, self.network.propose)[0].states.shape[-1]
        for size in LINK_SHAPES:
            self.network.link(self.replicas[0], _empty_slots(size, 3 * width))

    def _is_worth_reading(self, window: Window) -> bool:
        return self.first_look is None or self.first_look.passes(window.ids)

    def _propose(self, windows: Sequence[Window], weights: Weights, batch: Batch) -> list[Proposed]:
        proposals = jax.device_get(self.network.propose(weights, batch.inputs))
        results = []
        for number, row, offset in batch.places:
            window = windows[number]
            starts, rows = proposals.starts[row, offset : offset + len(window)], np.array(row)
            is_owned = (window.owns.start <= window.starts) & (window.starts < window.owns.stop)
            first, fields = np.nonzero((starts >= PROPOSED) & is_owned[:, None])
            last = first + length_logits(proposals, batch.inputs, rows, offset + first, fields).argmax(-1)
            results.append(
                Proposed(
                    list(map(window.span, first.tolist(), last.tolist())),
                    starts[first, fields],
                    span_states(proposals.states, rows, offset + first, offset + last),
                    fields,
                    places_in_row(window.breaks)[first],
                )
            )
        return results

    def _link(self, proposed: dict[int, Proposed]) -> dict[int, list[Candidate]]:
        by_size: dict[int, list[Block]] = defaultdict(list)
        for number, each in proposed.items():
            size = next((size for size in LINK_SHAPES if size >= len(each.spans)), max(LINK_SHAPES))
            by_size[size] += _blocks(number, len(each.spans), size)
        candidates: dict[int, list[Candidate]] = defaultdict(list)
        for size, blocks in by_size.items():
            rows = _link_rows(size)
            for start in range(0, len(blocks), rows):
                part = blocks[start : start + rows]
                verdicts = jax.device_get(self.network.link(self.replicas[0], _to_slots(part, proposed, size)))
                for row, block in enumerate(part):
                    candidates[block.document] += _judged(block, proposed[block.document], verdicts, row)
        return candidates


def _joined(windows: Sequence[Window], found: dict[Window, Proposed]) -> Proposed | None:
    """With places counted from the document's start. None if there is no mention."""
    parts, before = [], np.zeros(3, np.int32)
    if not any(MENTION in found[window].fields for window in windows if window in found):
        return None
    for window in windows:
        if window in found:
            parts.append(found[window]._replace(places=found[window].places + before))
        before = before + places_in_row(np.pad(window.breaks, (0, 1)))[-1]
    spans, *arrays = zip(*parts, strict=True)
    return Proposed([span for own in spans for span in own], *map(np.concatenate, arrays))


def _blocks(document: int, spans: int, size: int) -> Iterator[Block]:
    if spans <= size:
        yield Block(document, np.arange(spans), range(spans))
        return
    start, stop = 0, size - MARGIN
    while start < spans:
        near = np.arange(max(start - MARGIN, LEAD), min(stop + MARGIN, spans))
        yield Block(document, np.concatenate([np.arange(LEAD), near]), range(start, min(stop, spans)))
        start, stop = stop, stop + size - LEAD - 2 * MARGIN


def _link_rows(size: int) -> int:
    return LINK_SHAPES[size] * policy().batch_scale


def _empty_slots(size: int, width: int) -> Any:
    shape = _link_rows(size), size
    arrays: Any = np.zeros((*shape, width), np.float32), *(np.zeros(shape + more, np.int32) for more in ((), (3,), ()))
    return Slots(*arrays)


def _to_slots(blocks: Sequence[Block], proposed: dict[int, Proposed], size: int) -> Slots:
    slots = _empty_slots(size, proposed[blocks[0].document].states.shape[-1])
    for row, (document, shown, _) in enumerate(blocks):
        own, cells = proposed[document], (row, slice(len(shown)))
        slots.states[cells], slots.fields[cells] = own.states[shown], own.fields[shown]
        slots.places[cells], slots.documents[cells] = own.places[shown], 1
    return slots


def _judged(block: Block, proposed: Proposed, verdicts: Verdicts, row: int) -> Iterator[Candidate]:
    mentions = np.flatnonzero(proposed.fields[block.shown] == MENTION)
    numbers = block.shown[mentions].tolist()
    for slot, number in enumerate(block.shown.tolist()):
        if number in block.judged:
            real, tolls, shares, kinds, countries, fresh, together = (np.asarray(each)[row, slot] for each in verdicts)
            yield Candidate(
                span=proposed.spans[number],
                field=FIELDS[proposed.fields[number]],
                proposed=float(proposed.logits[number]),
                real=float(real),
                tolls=tolls,
                shares=shares,
                kinds=kinds,
                countries=countries,
                fresh=float(fresh),
                together=dict(zip(numbers, together[mentions].tolist(), strict=True)),
            )
