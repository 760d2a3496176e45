"""Run a network over any number of windows, in a few fixed shapes."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from eventx_jax.models.neural.network import Network
from eventx_jax.text.batches import Batch, pack, to_batch
from eventx_jax.text.windows import Window

NARROW = 64  # the width for one short text
ROW_STEP = 4  # each smaller batch shape has this many times fewer rows
MANY_BATCHES = 16  # from here on, padding the last batch costs less than loading more shapes
THREADS = 3  # some decode in Python while others wait for the device

Result = TypeVar("Result")


def batch_shapes(network: Network) -> set[tuple[int, int]]:
    """Every one that `map_windows` uses."""
    width, rows, fewest = network.windower.size, network.batch_rows, network.fewest_rows
    return {(fewest, min(width, NARROW))} | {(max(rows // ROW_STEP**step, fewest), width) for step in range(rows)}


def map_windows(
    network: Network, windows: Sequence[Window], work: Callable[[Batch], list[Result]]
) -> dict[Window, Result]:
    """`work` gives one result for each of a batch's places."""
    width = network.windower.size
    rows = pack(windows, width)
    if len(rows) >= MANY_BATCHES * network.batch_rows:
        rows += [[]] * (-len(rows) % network.batch_rows)
    if sum(map(len, windows)) <= NARROW:
        width = min(width, NARROW)

    def run(part: list[list[int]]) -> dict[Window, Result]:
        batch = to_batch(windows, part, (max(len(part), network.fewest_rows), width))
        return {windows[place.window]: result for place, result in zip(batch.places, work(batch), strict=True)}

    parts, start, size = [], 0, network.batch_rows
    while start < len(rows):
        if start + size <= len(rows) or size == network.fewest_rows:
            parts.append(rows[start : start + size])
            start += size
        else:
            size = max(size // ROW_STEP, network.fewest_rows)
    if len(parts) == 1:
        return run(parts[0])
    pool = ThreadPoolExecutor(THREADS)
    try:
        return {window: result for results in pool.map(run, parts) for window, result in results.items()}
    finally:
        pool.shutdown(cancel_futures=True)
