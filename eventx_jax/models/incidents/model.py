"""The incident model as a kind: where its first weights come from, and how they are stored."""

import dataclasses
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
from jax.typing import DTypeLike
from msgspec.structs import replace

from eventx_jax.document import Document, Thresholds
from eventx_jax.incident import incidents_of
from eventx_jax.layers.encoders.huggingface import load_encoder
from eventx_jax.layers.weights import Weights
from eventx_jax.models.folder import SHIPPED_INCIDENTS, find_model, load_model
from eventx_jax.models.incidents.finder import IncidentFinder
from eventx_jax.models.incidents.first_look import FirstLook
from eventx_jax.models.incidents.module import WORD_SCALE, WORD_SIZE
from eventx_jax.models.incidents.network import IncidentNetwork
from eventx_jax.models.incidents.settings import IncidentSettings
from eventx_jax.models.model import Arrays, Metadata
from eventx_jax.models.neural.encoded import EncoderModel, starting_point
from eventx_jax.models.neural.network import ENCODER
from eventx_jax.text.language import languages_of
from eventx_jax.text.schema import Schema

FEWEST_OF_A_COUNTRY = 8  # a rarer one is left to the gazetteer
KIND_HEADS, COUNTRY_HEAD = ("kind_labels/", "plain_kinds/"), "country_labels/"
FIRST_LOOK = "first_look/"  # begins the names of its arrays among the stored weights


@dataclasses.dataclass(frozen=True)
class IncidentModel(EncoderModel):
    first_look: FirstLook | None = None  # training gives none, since it must be fitted to many labels of each kind

    def build(self, dtype: DTypeLike) -> IncidentNetwork:
        settings: Any = self.metadata.settings
        return IncidentNetwork(settings, self.metadata.schema, self.tokenizer, self.shape, dtype)

    @classmethod
    def create(
        cls, settings: IncidentSettings, documents: Sequence[Document], seed: int, resumed: Path | None = None
    ) -> Self:
        texts = [document.text for document in documents]
        metadata = Metadata(settings, _schema(documents), languages=languages_of(texts))
        name = starting_point(settings.encoder, texts, resumed, SHIPPED_INCIDENTS)
        if not (folder := find_model(Path(name).expanduser())):
            shape, tokenizer, weights = load_encoder(name)
            return cls(replace(metadata, encoder=shape), tokenizer, weights).completed(seed)

        donor = load_model(folder, EncoderModel, "only a span or incident model can serve as config.model.encoder")
        metadata = replace(metadata, encoder=donor.metadata.encoder)
        if not isinstance(sizes := donor.metadata.settings, IncidentSettings):
            return cls(metadata, donor.tokenizer, _with_words(donor.encoder_weights())).completed(seed)
        # What it knows of countries stays, even if these documents name none.
        old, new = donor.metadata.schema, metadata.schema
        new = replace(new, countries=tuple(sorted({*old.countries, *new.countries})))
        settings = replace(
            settings,
            head_size=sizes.head_size,
            linker_layers=sizes.linker_layers,
            tokens_for_a_slot=min(settings.tokens_for_a_slot, sizes.tokens_for_a_slot),
            reads_tense=sizes.reads_tense or settings.reads_tense,
        )
        weights = dict(donor.weights)
        for name, weight in donor.weights.items():
            if name.startswith(KIND_HEADS):
                weights[name] = _by_label(weight, old.types, new.types)
            if name.startswith(COUNTRY_HEAD):
                weights[name] = _by_label(weight, ("", *old.countries), ("", *new.countries))
        return cls(replace(metadata, settings=settings, schema=new), donor.tokenizer, weights).completed(seed)

    def finder_on(self, network: IncidentNetwork, weights: Weights, thresholds: Thresholds) -> IncidentFinder:
        return IncidentFinder(network, weights, thresholds.trigger, self.first_look)

    @classmethod
    def read(cls, folder: Path, metadata: Metadata, weights: Arrays, format_version: int) -> Self:
        own = {name: each for name, each in weights.items() if not name.startswith(FIRST_LOOK)}
        look = {name.removeprefix(FIRST_LOOK): weights[name] for name in weights.keys() - own.keys()}
        model = super().read(folder, metadata, own, format_version)
        return dataclasses.replace(model, first_look=FirstLook(**look) if look else None)

    def write(self, folder: Path) -> Arrays:
        look = self.first_look._asdict() if self.first_look else {}
        return super().write(folder) | {FIRST_LOOK + name: each.astype(np.float16) for name, each in look.items()}

    def out_of_reach(self, gold: Sequence[Document]) -> None:
        return None


def _with_words(encoder: Weights) -> Weights:
    """Most word pieces are too rare to learn from labels, so the linker's own table starts from the encoder's."""
    if (pieces := encoder.get(f"{ENCODER}pieces")) is None:
        return encoder
    words = pieces[:, :WORD_SIZE]  # its first principal components
    return encoder | {"words/embedding": words / (words.std() * WORD_SCALE)}


def _schema(documents: Sequence[Document]) -> Schema:
    incidents = [incident for document in documents for incident in incidents_of(document)]
    countries = Counter(incident.country for incident in incidents if incident.country)
    return Schema(
        types=tuple(sorted({incident.kind for incident in incidents})),
        countries=tuple(sorted(name for name, count in countries.items() if count >= FEWEST_OF_A_COUNTRY)),
    )


def _by_label(weight: Any, old: Sequence[str], new: Sequence[str]) -> Any:
    """With a column for each new label: the one that it had, or zeros."""
    blank = np.zeros_like(weight[..., 0])
    return np.stack([weight[..., old.index(label)] if label in old else blank for label in new], -1)
