"""What the training loop and the extractor need from a network."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from jax import Array

from eventx_jax.document import Event, Relation, Thresholds
from eventx_jax.encoding.batches import Batch, Inputs
from eventx_jax.encoding.examples import Example
from eventx_jax.encoding.windows import Window, Windower

Stage = Literal["trigger", "argument", "joint"]
Weights = dict[str, Array]  # by slash-separated path


class Found(NamedTuple):
    """One window's predictions. Relations point into `events`."""

    events: list[Event]
    relations: list[Relation]


class Network(ABC):
    windower: Windower
    stages: tuple[Stage, ...] = ("joint",)
    batch_rows: int  # the most that extraction runs at once
    fewest_rows = 1
    fixed_thresholds: Thresholds | None = None  # None: chosen on dev

    @abstractmethod
    def initialize(self, key: Array) -> Weights:
        """Random weights."""

    @abstractmethod
    def targets(self, batch: Batch, examples: Sequence[Example]) -> Any:
        """Arrays whose first axis is the batch's rows."""

    @abstractmethod
    def loss(self, weights: Weights, inputs: Inputs, targets: Any, stage: Stage, key: Array) -> Array:
        """Summed over the batch."""

    @abstractmethod
    def predict(self, weights: Weights, batch: Batch, windows: Sequence[Window], thresholds: Thresholds) -> list[Found]:
        """One result for each of the batch's places."""

    @abstractmethod
    def compile(self, weights: Weights, inputs: Inputs) -> None:
        """Compile whatever `predict` could run on inputs of this shape."""

    def depth(self, name: str) -> int | None:
        """How many layers below a pretrained encoder's top this weight lies; None if it starts at random."""
        return None

    def is_frozen(self, name: str) -> bool:
        return False
