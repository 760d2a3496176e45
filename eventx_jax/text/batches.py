"""Pack windows side by side into rows of a fixed width, so that few shapes compile and little is padding."""

from bisect import bisect_left, insort
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from eventx_jax.text.windows import Window


class Place(NamedTuple):
    """Where a window, numbered as the packer got it, lies in a batch."""

    window: int
    row: int
    offset: int


class Inputs(NamedTuple):
    """[B, T] each. `segments` numbers a row's windows from 1; 0 is padding."""

    ids: np.ndarray
    segments: np.ndarray
    positions: np.ndarray
    breaks: np.ndarray
    is_text: np.ndarray  # neither padding nor a special token


class Batch(NamedTuple):
    inputs: Inputs
    places: list[Place]  # in order of row and offset

    def places_at(self, rows: np.ndarray, tokens: np.ndarray) -> np.ndarray:
        """The position in `places` of the window that each of these tokens lies in."""
        width = self.inputs.ids.shape[1]
        starts = np.array([place.row * width + place.offset for place in self.places])
        return starts.searchsorted(rows * width + tokens, "right") - 1


def pack(windows: Sequence[Window], width: int, rng: np.random.Generator | None = None) -> list[list[int]]:
    """Rows of window numbers, by best fit, longest first. With `rng`, the rows differ from call to call."""
    priority = np.array([-len(window) for window in windows], float)
    if rng is not None:
        priority += rng.uniform(0, width / 16, len(windows))
    rows: list[list[int]] = []
    gaps: list[int] = []
    rows_with_gap: dict[int, list[list[int]]] = {}
    for number in np.argsort(priority, kind="stable").tolist():
        length = len(windows[number])
        if (fit := bisect_left(gaps, length)) < len(gaps):
            gap = gaps[fit]
            row = rows_with_gap[gap].pop()
            if not rows_with_gap[gap]:
                del gaps[fit]
        else:
            gap, row = width, []
            rows.append(row)
        row.append(number)
        if not rows_with_gap.setdefault(gap - length, []):
            insort(gaps, gap - length)
        rows_with_gap[gap - length].append(row)
    return rows if rng is None else [rows[index] for index in rng.permutation(len(rows))]


def to_batch(windows: Sequence[Window], rows: Sequence[Sequence[int]], shape: tuple[int, int]) -> Batch:
    ids, segments, positions, breaks = np.zeros((4, *shape), np.int32)
    is_text = np.zeros(shape, bool)
    places = []
    counting = np.arange(shape[1])
    for row, numbers in enumerate(rows):
        offset = 0
        for segment, number in enumerate(numbers, 1):
            window = windows[number]
            cells = row, slice(offset, offset + len(window))
            ids[cells], segments[cells], positions[cells] = window.ids, segment, counting[: len(window)]
            breaks[cells], is_text[cells] = window.breaks, window.starts < window.ends
            places.append(Place(number, row, offset))
            offset += len(window)
    return Batch(Inputs(ids, segments, positions, breaks, is_text), places)
