"""One epoch of optimisation, sharded over all devices."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from math import ceil
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
from jax import Array

from eventx_jax.compiling import compiled
from eventx_jax.devices import ROWS, policy, shardings, spread
from eventx_jax.layers.weights import Weights
from eventx_jax.models.neural.network import Network, Stage
from eventx_jax.settings import TrainSettings
from eventx_jax.text.batches import Inputs, pack, to_batch
from eventx_jax.text.examples import Example

# Averaging reads and writes every weight, which is too dear to do at each step.
AVERAGE_EVERY = 8
# The loss is per this many tokens, about a sentence, as the paper's is per sentence.
LOSS_TOKENS = 48
STAGE_NUMBERS = {"trigger": 0, "argument": 1, "joint": 2}

Examples = Callable[[np.random.Generator], list[Example]]  # those of one epoch


class State(NamedTuple):
    weights: Weights
    average: Weights
    frozen: Weights
    optimizer: Any

    def best_guess(self) -> Weights:
        """The weights to evaluate and keep, on one of this host's devices."""
        return {name: each.addressable_data(0) for name, each in (self.frozen | self.average).items()}


class Epoch(NamedTuple):
    stage: Stage
    number: int  # from 1, within the stage
    of: int


class Progress(NamedTuple):
    state: State
    loss: Array  # of this step
    steps: int  # in the epoch


class Stepper:
    """Everything random follows from the seed and the epoch, so a resumed run equals an unbroken one."""

    def __init__(self, network: Network, settings: TrainSettings) -> None:
        self.network, self.settings = network, settings
        self.by_row, self.replicated = shardings()
        self.rows = max(settings.batch_tokens // network.windower.size, 1)
        self.optimizer = optax.chain(
            optax.clip_by_global_norm(settings.clip_norm) if settings.clip_norm else optax.identity(),
            optax.scale_by_adam(b2=0.99) if settings.optimizer == "adam" else optax.identity(),
            optax.add_decayed_weights(settings.weight_decay, partial(jax.tree.map, lambda weight: weight.ndim > 1)),
        )
        self._step = compiled(
            self._update, static_argnames="stage", donate_argnums=(0, 1), out_shardings=self.replicated
        )
        self._blend = compiled(optax.incremental_update, donate_argnums=1)

    def start(self, weights: Weights) -> State:
        """The state at the start of a stage."""
        weights = spread(weights, self.replicated)
        trained = {name: each for name, each in weights.items() if not self.network.is_frozen(name)}
        frozen = {name: each for name, each in weights.items() if name not in trained}
        # Copies, since each step gives up the buffers that it is handed.
        fresh = jax.jit(
            lambda each: (*jax.tree.map(jnp.copy, (each, each)), self.optimizer.init(each)),
            out_shardings=self.replicated,
        )
        trained, average, optimizer = fresh(trained)
        return State(trained, average, frozen, optimizer)

    def run(self, state: State, make_examples: Examples, epoch: Epoch, done: int = 0) -> Iterator[Progress]:
        """Yield after each step but the first `done`. Only the latest state is valid."""
        rng = np.random.default_rng([self.settings.seed, STAGE_NUMBERS[epoch.stage], epoch.number])
        windower = self.network.windower
        examples = make_examples(rng)
        windows = [example.window for example in examples]
        rows = pack(windows, windower.size, rng)
        steps = ceil(len(rows) / self.rows)
        devices = self.by_row.num_devices
        shape = ceil(self.rows / devices) * devices, windower.size
        weights, average, frozen, optimizer = state
        seeds = [rng.integers(2**32, size=2, dtype=np.uint32) for _ in range(steps)]

        def placed_batch(step: int) -> tuple[Inputs, Any]:
            batch = to_batch(windows, rows[step::steps], shape)
            return spread((batch.inputs, self.network.targets(batch, examples)), self.by_row)

        for step, (inputs, targets) in enumerate(_prefetched(placed_batch, range(done, steps)), done):
            epochs_done = epoch.number - 1 + (step + 0.5) / steps
            rate = self._schedule(epochs_done / epoch.of)
            if policy().shares_host_memory:
                jax.block_until_ready(weights)  # each queued step would claim scratch memory of its own
            weights, optimizer, loss = self._step(
                weights, optimizer, frozen, inputs, targets, rate, seeds[step], stage=epoch.stage
            )
            if (steps - 1 - step) % AVERAGE_EVERY == 0:
                # Early on the average is short, so that the first poor weights leave it quickly.
                horizon = steps * min(self.settings.average_epochs, epochs_done / 4)
                average = self._blend(weights, average, AVERAGE_EVERY / max(horizon, AVERAGE_EVERY))
            yield Progress(State(weights, average, frozen, optimizer), loss, steps)

    def _schedule(self, done: float) -> float:
        warmup = self.settings.warmup
        if done < warmup:
            return done / warmup
        return (1 - done) / (1 - warmup) if self.settings.schedule == "linear" else 1.0

    def _peak_rate(self, name: str) -> float:
        depth, settings = self.network.depth(name), self.settings
        return settings.learning_rate if depth is None else settings.encoder_learning_rate * settings.layer_decay**depth

    def _update(
        self,
        weights: Weights,
        optimizer: Any,
        frozen: Weights,
        inputs: Inputs,
        targets: Any,
        rate: Array,
        seed: Array,
        stage: Stage,
    ) -> tuple[Weights, Any, Array]:
        def mean_loss(trained: Weights, frozen: Weights, seed: Array, inputs: Inputs, targets: Any) -> Array:
            total = self.network.loss(frozen | trained, inputs, targets, stage, jax.random.wrap_key_data(seed))
            return total * LOSS_TOKENS / (self.rows * self.network.windower.size)

        # Each device works through its own rows, and only the sums cross to the others.
        whole, by_row = self.replicated.spec, self.by_row.spec
        loss, gradients = jax.shard_map(
            lambda *arguments: jax.lax.psum(jax.value_and_grad(mean_loss)(*arguments), ROWS),
            mesh=self.by_row.mesh,
            in_specs=(whole, whole, whole, by_row, by_row),
            out_specs=whole,
            check_vma=False,
        )(weights, frozen, seed, inputs, targets)
        updates, optimizer = self.optimizer.update(gradients, optimizer, weights)
        return (
            {name: each - rate * self._peak_rate(name) * updates[name] for name, each in weights.items()},
            optimizer,
            loss,
        )


def _prefetched(make: Callable[[int], Any], steps: range) -> Iterator[Any]:
    """Each is made on another thread, while the one before it is in use."""
    with ThreadPoolExecutor(1) as pool:
        current = None
        for step in steps:
            following = pool.submit(make, step)
            if current:
                yield current.result()
            current = following
        if current:
            yield current.result()
