"""The span model as a kind: where its first weights come from, and how they are stored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import msgspec
import numpy as np
from jax.typing import DTypeLike

from eventx_jax.document import Document
from eventx_jax.layers.encoders.huggingface import load_encoder
from eventx_jax.models.folder import SHIPPED, find_model, load_model
from eventx_jax.models.model import Arrays, Metadata
from eventx_jax.models.neural.encoded import EncoderModel, starting_point
from eventx_jax.models.span.heads import IMITATION, carried_over, depends_on_labels
from eventx_jax.models.span.network import SpanNetwork
from eventx_jax.models.span.settings import SpanSettings
from eventx_jax.text.language import languages_of
from eventx_jax.text.schema import Schema


@dataclass(frozen=True)
class SpanModel(EncoderModel):
    imitated_size: int = 0  # of a teacher's states, while it learns from one

    def build(self, dtype: DTypeLike) -> SpanNetwork:
        settings: Any = self.metadata.settings
        return SpanNetwork(settings, self.metadata.schema, self.tokenizer, self.shape, dtype, self.imitated_size)

    @classmethod
    def create(
        cls, settings: SpanSettings, documents: Sequence[Document], seed: int, resumed: Path | None = None
    ) -> Self:
        """A resumed run starts from its own model, since the one that it began from may have changed."""
        texts = [document.text for document in documents]
        metadata = Metadata(settings, Schema.from_documents(documents), languages=languages_of(texts))
        name = starting_point(settings.encoder, texts, resumed, SHIPPED)
        if folder := find_model(Path(name).expanduser()):
            return cls.continuing(folder, metadata, seed)
        shape, tokenizer, weights = load_encoder(name)
        return cls(msgspec.structs.replace(metadata, encoder=shape), tokenizer, weights).completed(seed)

    @classmethod
    def continuing(cls, folder: Path, metadata: Metadata, seed: int, imitated_size: int = 0) -> Self:
        """With the sizes and weights of the span model in `folder`, and what it knows of each label that they share."""
        donor = load_model(folder, cls, "only a span model can serve as config.model.encoder")
        sizes: Any = donor.metadata.settings
        own: Any = metadata.settings
        settings = msgspec.structs.replace(
            own,
            head_size=sizes.head_size,
            boundary_size=sizes.boundary_size,
            context_size=sizes.context_size or own.context_size,
        )
        metadata = msgspec.structs.replace(metadata, settings=settings, encoder=donor.metadata.encoder)
        kept = {name: each for name, each in donor.weights.items() if not depends_on_labels(name)}
        model = cls(metadata, donor.tokenizer, kept, imitated_size).completed(seed)
        heads = carried_over(donor.weights, donor.metadata.schema, model.weights, metadata.schema)
        return replace(model, weights=model.weights | heads)

    def write(self, folder: Path) -> Arrays:
        return {name: each for name, each in super().write(folder).items() if not name.startswith(IMITATION)}

    @classmethod
    def from_format_1(cls, name: str, array: np.ndarray, shape: tuple[int, ...], is_moment: bool = False) -> np.ndarray:
        if name.endswith("parts/kernel"):  # its three blocks lay side by side
            return np.concatenate(np.split(array, 3, 1))
        if name.endswith("parts/bias"):  # three biases were added, so all had one gradient
            return array.reshape(3, -1)[0] if is_moment else array.reshape(3, -1).sum(0)
        if "event_labels/" in name:  # there was a column for negation even where the data had none
            return array[..., : shape[-1]]
        return array
