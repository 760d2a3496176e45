"""What the training loop and the extractor need from a network."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from jax import Array
from jax.typing import DTypeLike

from eventx_jax.devices import on_each_device, policy
from eventx_jax.document import Document, Event, Relation, Thresholds
from eventx_jax.layers.characters import projected_vocabulary
from eventx_jax.layers.weights import Weights
from eventx_jax.programs import Program
from eventx_jax.text.batches import Batch, Inputs
from eventx_jax.text.coverage import Coverage
from eventx_jax.text.examples import Example, align
from eventx_jax.text.windows import Window, Windower

Stage = Literal["trigger", "argument", "joint"]
ENCODER = "encoder/"  # begins the names of a pretrained encoder's weights


class Found(NamedTuple):
    """One window's predictions. Relations point into `events`."""

    events: list[Event]
    relations: list[Relation]


class Network(ABC):
    model: Any  # its Linen module
    windower: Windower
    dtype: DTypeLike  # of the operands of its products
    stages: tuple[Stage, ...] = ("joint",)
    cpu_rows: int  # the most that extraction runs at once on a CPU
    batch_tokens: int | None = None  # the user's choice instead
    fewest_rows = 1
    masks_unlabelled_heads = False  # so it can learn from sets that lack triggers or arguments
    fixed_thresholds: Thresholds | None = None  # None: chosen on dev

    @property
    def batch_rows(self) -> int:
        """The most that extraction gives one device at once."""
        if self.batch_tokens:
            return max(self.batch_tokens // self.windower.size, self.fewest_rows)
        return self.cpu_rows * policy().batch_scale

    @abstractmethod
    def initialize(self, key: Array) -> Weights:
        """Random weights."""

    @abstractmethod
    def examples(self, document: Document, coverage: Coverage, rng: np.random.Generator) -> list[Example]:
        """What a labelled document teaches, window by window."""

    @abstractmethod
    def targets(self, batch: Batch, examples: Sequence[Example]) -> Any:
        """Arrays whose first axis is the batch's rows."""

    @abstractmethod
    def loss(self, weights: Weights, inputs: Inputs, targets: Any, stage: Stage, key: Array) -> Array:
        """Summed over the batch."""

    def for_inference(self, weights: Weights) -> Weights:
        """Do once what every call would repeat, such as rounding the kernels."""
        return weights | {name: each.astype(self.dtype) for name, each in weights.items() if name.endswith("kernel")}

    def replicas(self, weights: Weights) -> list[Weights]:
        """The weights for inference, on each of this host's devices."""
        return on_each_device(self.for_inference(weights))

    def depth(self, name: str) -> int | None:
        """How many layers below a pretrained encoder's top this weight lies; None if it starts at random."""
        return None

    def is_frozen(self, name: str) -> bool:
        return False


class EventNetwork(Network):
    """One that finds events, in each window by itself."""

    splits_events = False  # into several of one type on one trigger

    def examples(self, document: Document, coverage: Coverage, rng: np.random.Generator) -> list[Example]:
        found = align(document, self.windower(document.text, rng), coverage)
        # Where it is not known which words are triggers, a window with no event teaches nothing.
        return [each for each in found if each.events or coverage.has("triggers")]

    @abstractmethod
    def predict(self, weights: Weights, batch: Batch, windows: Sequence[Window], thresholds: Thresholds) -> list[Found]:
        """One result for each of the batch's places."""

    @abstractmethod
    def compile(self, weights: Weights, inputs: Inputs) -> None:
        """Compile whatever `predict` could run on inputs of this shape."""


class CharacterNetwork(EventNetwork):
    """One that reads through `models.characters`."""

    def for_inference(self, weights: Weights) -> Weights:
        rounded = super().for_inference(weights)
        return rounded | Program(projected_vocabulary, None)(rounded)
