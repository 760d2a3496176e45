"""A model whose heads sit on a pretrained encoder."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from eventx_jax.layers.encoders.shape import EncoderShape, Pace
from eventx_jax.layers.weights import Weights
from eventx_jax.models.model import Arrays, Metadata
from eventx_jax.models.neural.model import NeuralModel
from eventx_jax.models.neural.network import ENCODER
from eventx_jax.text.language import Language, language_of, languages_of
from eventx_jax.text.tokens import Tokenizer

MULTILINGUAL = "google-bert/bert-base-multilingual-cased"  # for a language with no shipped model

log = logging.getLogger(__name__)


def starting_point(encoder: str, texts: Sequence[str], resumed: Path | None, shipped: dict[Language, Path]) -> str:
    """A resumed run starts from its own model, since the one that it began from may have changed."""
    name = str(resumed or (_suited_to(texts, shipped) if encoder == "auto" else encoder))
    log.info("Starting from %s", "the shipped model" if Path(name) in shipped.values() else name)
    return name


def _suited_to(texts: Sequence[str], shipped: dict[Language, Path]) -> Path | str:
    if language_of(texts) == "chinese":
        return shipped["chinese"]
    # The English model's word pieces spell no other script.
    return shipped["english"] if languages_of(texts) == ("english",) else MULTILINGUAL


def _encoder(metadata: Metadata) -> EncoderShape:
    if metadata.encoder is None:
        raise ValueError("it needs the shape of its encoder")
    return metadata.encoder


@dataclass(frozen=True)
class EncoderModel(NeuralModel):
    @property
    def shape(self) -> EncoderShape:
        return _encoder(self.metadata)

    @property
    def pace(self) -> Pace:
        return self.shape.pace

    @classmethod
    def tokenizer_class(cls, metadata: Metadata) -> type[Tokenizer]:
        return _encoder(metadata).tokenizer_class

    def encoder_weights(self) -> Weights:
        return {name: each for name, each in self.weights.items() if name.startswith(ENCODER)}

    def write(self, folder: Path) -> Arrays:
        return {name: each.astype(self.shape.stored_as, copy=False) for name, each in super().write(folder).items()}
