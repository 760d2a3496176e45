"""What every kind of model provides. Nothing outside `models/` asks which kind it has."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, ClassVar, NamedTuple, Protocol, Self

import numpy as np
from msgspec import Struct

from eventx_jax.document import Document, Thresholds
from eventx_jax.layers.encoders import AnyShape
from eventx_jax.models.kinds import ModelSettings
from eventx_jax.scoring.calibration import Calibration
from eventx_jax.settings import Precision
from eventx_jax.text.language import Language
from eventx_jax.text.schema import Schema

Arrays = dict[str, np.ndarray]


class Metadata(Struct, frozen=True):
    settings: ModelSettings
    schema: Schema
    encoder: AnyShape | None = None
    thresholds: Thresholds = Thresholds()
    languages: tuple[Language, ...] = ()  # that it reads; with none, it is given any text
    calibration: Calibration | None = None  # the thresholds are of calibrated scores


class Finder(Protocol):
    """A model at work: it returns copies of documents, with the events that it finds."""

    group_characters: int  # enough work for one call to be efficient

    def __call__(self, documents: Sequence[Document]) -> list[Document]: ...

    def warm_up(self) -> None:
        """Do now whatever would make some later call slow."""


class Model(ABC):
    """What a model folder holds."""

    metadata: Metadata
    finds_nouns_only: ClassVar[bool] = False  # so it is scored on nouns

    @classmethod
    @abstractmethod
    def read(cls, folder: Path, metadata: Metadata, weights: Arrays, format_version: int) -> Self:
        """Raise ValueError if the folder's parts do not fit one another."""

    @abstractmethod
    def write(self, folder: Path) -> Arrays:
        """Write the files of its own, and return the weights to store."""

    @abstractmethod
    def finder(
        self, thresholds: Thresholds, precision: Precision, explain: bool = False, batch_tokens: int | None = None
    ) -> Finder: ...

    def out_of_reach(self, gold: Sequence[Document]) -> dict[str, tuple[int, int]] | None:
        """By kind, how much of the gold it could not find however well it learnt, and the total."""
        return None


class Fitted(NamedTuple):
    model: Model
    loss: float
    dev: dict[str, float]  # F1, by row


class DirectModel(Model):
    """One that is fitted in one call, and so needs no epochs or checkpoints."""

    @classmethod
    @abstractmethod
    def fit(cls, settings: Any, train: Sequence[Document], dev: Sequence[Document]) -> Fitted: ...


def model_class(settings: ModelSettings) -> Any:
    """Imported only now, so that a job loads only the kind that it uses."""
    return resolve_name(settings.model_class)
