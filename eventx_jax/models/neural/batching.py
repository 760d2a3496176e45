"""Run a network over any number of windows, in a few fixed shapes, on every device of this host."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, product
from typing import TypeVar

from eventx_jax.layers.weights import Weights
from eventx_jax.models.neural.network import Network
from eventx_jax.text.batches import Batch, Inputs, pack, to_batch
from eventx_jax.text.windows import Window

NARROW = 64  # the width for one short text
ROW_STEP = 4  # each smaller batch shape has this many times fewer rows
THREADS = 3  # for each device: some decode in Python while others wait for it

Result = TypeVar("Result")


def _batch_sizes(network: Network) -> list[int]:
    """In rows, falling."""
    sizes = [network.batch_rows]
    while sizes[-1] > network.fewest_rows:
        sizes.append(max(sizes[-1] // ROW_STEP, network.fewest_rows))
    return sizes


def batch_shapes(network: Network) -> set[tuple[int, int]]:
    """Every one that `map_windows` uses."""
    width = network.windower.size
    return {(network.fewest_rows, min(width, NARROW))} | {(rows, width) for rows in _batch_sizes(network)}


def map_shapes(
    network: Network, replicas: Sequence[Weights], work: Callable[[Weights, Inputs], Result]
) -> list[Result]:
    """On each device, with a batch of padding in each shape."""
    with ThreadPoolExecutor() as pool:
        pairs = product(replicas, (to_batch([], [], shape).inputs for shape in batch_shapes(network)))
        return list(pool.map(lambda pair: work(*pair), pairs))


def map_windows(
    network: Network,
    replicas: Sequence[Weights],
    windows: Sequence[Window],
    work: Callable[[Weights, Batch], list[Result]],
) -> dict[Window, Result]:
    """`work` gives one result for each of a batch's places."""
    width = network.windower.size
    rows = pack(windows, width)
    # One shape for the whole call, since another takes longer to load than padding does to run.
    size = next((size for size in _batch_sizes(network) if 2 * size <= len(rows)), network.fewest_rows)
    if sum(map(len, windows)) <= NARROW:
        width = min(width, NARROW)

    def run(weights: Weights, part: list[list[int]]) -> dict[Window, Result]:
        batch = to_batch(windows, part, (size, width))
        results = work(weights, batch)
        return {windows[place.window]: result for place, result in zip(batch.places, results, strict=True)}

    parts = [rows[start : start + size] for start in range(0, len(rows), size)]
    if len(parts) == 1:
        return run(replicas[0], parts[0])
    pool = ThreadPoolExecutor(THREADS * len(replicas))
    try:
        done = pool.map(run, cycle(replicas), parts)
        return {window: result for results in done for window, result in results.items()}
    finally:
        pool.shutdown(cancel_futures=True)
