"""A model that is a network, a tokenizer and weights."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import jax
import numpy as np
from jax.typing import DTypeLike

from eventx_jax.devices import matmul_dtype
from eventx_jax.document import Document, Thresholds
from eventx_jax.errors import EventXError
from eventx_jax.layers.encoders.shape import SMALL_MODEL_PACE, Pace
from eventx_jax.layers.weights import Weights
from eventx_jax.models.model import Arrays, Finder, Metadata, Model
from eventx_jax.models.neural.finder import NetworkFinder
from eventx_jax.models.neural.network import Network
from eventx_jax.programs import remembered
from eventx_jax.settings import Precision
from eventx_jax.text.examples import out_of_reach
from eventx_jax.text.language import languages_of
from eventx_jax.text.schema import Schema
from eventx_jax.text.tokens import CharacterTokenizer, Tokenizer


@dataclass(frozen=True)
class NeuralModel(Model):
    """As it stands, it reads characters and learns from nothing but its data. A kind overrides what differs."""

    metadata: Metadata
    tokenizer: Tokenizer
    weights: Weights

    @abstractmethod
    def build(self, dtype: DTypeLike) -> Network: ...

    def network(self, precision: Precision) -> Network:
        return self.build(matmul_dtype(precision))

    @property
    def pace(self) -> Pace:
        return SMALL_MODEL_PACE

    @classmethod
    def create(cls, settings: Any, documents: Sequence[Document], seed: int, resumed: Path | None = None) -> Self:
        """A model to train on `documents`. `resumed` is the folder of the run's own model, if it has one already."""
        texts = [document.text for document in documents]
        schema = cls.learnable(settings, Schema.from_documents(documents))
        metadata = Metadata(settings, schema, languages=languages_of(texts))
        return cls(metadata, CharacterTokenizer.fit(texts), {}).completed(seed)

    @classmethod
    def learnable(cls, settings: Any, schema: Schema) -> Schema:
        """The part of its data's schema that it can predict."""
        return Schema(roles=schema.roles)

    def completed(self, seed: int) -> Self:
        """With random weights for those that it lacks, and none that it has no use for."""
        network = self.network("float32")
        wanted = jax.eval_shape(network.initialize, jax.random.key(0))
        given = {name: each for name, each in self.weights.items() if name in wanted}

        @jax.jit
        def random_weights(key: jax.Array) -> Weights:
            return {name: each for name, each in network.initialize(key).items() if name not in given}

        return replace(self, weights=random_weights(jax.random.key(seed)) | given)

    @classmethod
    def tokenizer_class(cls, metadata: Metadata) -> type[Tokenizer]:
        return CharacterTokenizer

    @classmethod
    def from_format_1(cls, name: str, array: np.ndarray, shape: tuple[int, ...], is_moment: bool = False) -> np.ndarray:
        """A weight of format 1, or one of the optimiser's moments for it, in the `shape` that it has now."""
        return array

    @classmethod
    def read(cls, folder: Path, metadata: Metadata, weights: Arrays, format_version: int) -> Self:
        model = cls(metadata, cls.tokenizer_class(metadata).load(folder), {})
        network = model.network("float32")

        def shapes() -> dict[str, tuple[int, ...]]:
            abstract = jax.eval_shape(lambda: network.initialize(jax.random.key(0)))
            return {name: each.shape for name, each in abstract.items()}

        expected = remembered(shapes, (network.model, metadata.settings, metadata.schema))
        found: dict[str, Any] = weights
        if format_version == 1:
            wanted = expected.keys() & weights.keys()
            found = {name: cls.from_format_1(name, weights[name], expected[name]) for name in wanted}
        if {name: each.shape for name, each in found.items()} != expected:
            raise ValueError("its weights do not fit its settings and vocabulary")
        return replace(model, weights=found)

    def write(self, folder: Path) -> Arrays:
        self.tokenizer.save(folder)
        return {name: np.asarray(each, np.float32) for name, each in self.weights.items()}

    def finder(
        self, thresholds: Thresholds, precision: Precision, explain: bool = False, batch_tokens: int | None = None
    ) -> Finder:
        if explain:
            raise EventXError("only the noun recogniser, as configs/timebank_nouns.py trains it, can list its features")
        network = self.network(precision)
        network.batch_tokens = batch_tokens
        return self.finder_on(network, self.weights, thresholds)

    def finder_on(self, network: Any, weights: Weights, thresholds: Thresholds) -> Finder:
        """Training passes its own network, which has compiled already."""
        return NetworkFinder(network, weights, thresholds, self.metadata.calibration)

    def out_of_reach(self, gold: Sequence[Document]) -> dict[str, tuple[int, int]] | None:
        return out_of_reach(gold, self.network("float32").windower)
