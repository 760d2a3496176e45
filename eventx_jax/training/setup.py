"""A new model for the training data: its schema, vocabulary, first weights, and the settings left to suit them."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import jax
import numpy as np
from msgspec.structs import replace

from eventx_jax.bundle import FORMAT_VERSION, SHIPPED, Bundle, Metadata, build_network, find_model
from eventx_jax.config import BaselineSettings, RunSettings, SpanSettings, TrainSettings
from eventx_jax.document import Document
from eventx_jax.encoding.examples import align
from eventx_jax.encoding.folding import fold
from eventx_jax.encoding.language import language_of
from eventx_jax.encoding.schema import Schema
from eventx_jax.encoding.tokens import CharacterTokenizer, Tokenizer
from eventx_jax.encoding.windows import Windower
from eventx_jax.errors import EventXError
from eventx_jax.models.compact import CompactShape
from eventx_jax.networks.base import Network, Weights
from eventx_jax.networks.pretrained import load_encoder
from eventx_jax.training.clauses import lone_clauses
from eventx_jax.training.step import Examples
from eventx_jax.training.swaps import Swapper

ENCODERS = {
    "chinese": str(SHIPPED),
    "english": "FacebookAI/roberta-base",
    "other": "google-bert/bert-base-multilingual-cased",
}
# The span heads' weights that depend on the labels. The rest carry over from one schema to another.
LABEL_WEIGHTS = ("token_labels/", "event_labels/", "type_embedding/", "role_scorer/output/", "relation_scorer/output/")

log = logging.getLogger(__name__)


class Start(NamedTuple):
    bundle: Bundle
    network: Network
    examples: Examples


def gold_examples(
    documents: Sequence[Document],
    windower: Windower,
    settings: TrainSettings,
    more_arguments: Iterable[tuple[str, str]] = (),
) -> Examples:
    known = ((one.role, one.text) for each in documents for event in each.events for one in event.arguments)
    swap = Swapper(chain(known, more_arguments), settings.swap_rate) if settings.swap_rate else None

    def copies(rng: np.random.Generator) -> Iterator[Document]:
        for document in documents:
            yield swap(document, rng) if swap else document
            yield from lone_clauses(document, settings.clause_rate, rng)

    return lambda rng: [example for each in copies(rng) for example in align(each, windower(each.text, rng))]


def new_model(settings: RunSettings, documents: Sequence[Document], resumed: Path | None = None) -> Start:
    """A `resumed` run's own model gives the encoder's shape, since the one that it began from may have changed."""
    texts = [document.text for document in documents]
    schema, language, model = Schema.from_documents(documents), language_of(texts), settings.model
    tokenizer: Tokenizer
    given: Weights = {}
    if not isinstance(model, SpanSettings):
        roles = () if isinstance(model, BaselineSettings) and model.kind == "hnn" else schema.roles
        metadata, tokenizer = Metadata(FORMAT_VERSION, model, Schema(roles=roles)), CharacterTokenizer.fit(texts)
    else:
        name = str(resumed or (ENCODERS[language] if model.encoder == "auto" else model.encoder))
        log.info("Starting from %s", "the shipped model" if name == str(SHIPPED) else name)
        if find_model(Path(name).expanduser()):
            metadata, tokenizer, given = _from_own_model(Path(name).expanduser(), model, schema)
        else:
            shape, tokenizer, given = load_encoder(name)
            metadata = Metadata(FORMAT_VERSION, model, schema, shape)
    metadata = replace(metadata, chinese=language == "chinese")
    network = build_network(metadata, tokenizer, settings.train.precision)
    bundle = with_first_weights(metadata, tokenizer, network, given, settings.train.seed)
    return Start(bundle, network, gold_examples(documents, network.windower, settings.train))


def _from_own_model(folder: Path, model: SpanSettings, schema: Schema) -> tuple[Metadata, Tokenizer, Weights]:
    donor = Bundle.load(folder)
    sizes = donor.metadata.settings
    if not isinstance(sizes, SpanSettings):
        raise EventXError(f"{folder}: only a span model can serve as config.model.encoder")
    model = replace(model, head_size=sizes.head_size, boundary_size=sizes.boundary_size)
    dropped = ("imitation/", *(() if schema == donor.metadata.schema else LABEL_WEIGHTS))
    kept = {name: each for name, each in donor.weights.items() if not name.startswith(dropped)}
    return Metadata(FORMAT_VERSION, model, schema, donor.metadata.encoder), donor.tokenizer, kept


def with_first_weights(metadata: Metadata, tokenizer: Tokenizer, network: Network, given: Weights, seed: int) -> Bundle:
    @jax.jit
    def random_weights(key: jax.Array) -> Weights:
        return {name: each for name, each in network.initialize(key).items() if name not in given}

    return Bundle(metadata, tokenizer, random_weights(jax.random.key(seed)) | given)


def fill_in(settings: TrainSettings, bundle: Bundle, documents: Sequence[Document]) -> TrainSettings:
    """Replace the zeros that mean "whatever suits": a small encoder learns at a higher rate, and for longer."""
    is_large = bundle.metadata.encoder is not None and not isinstance(bundle.metadata.encoder, CompactShape)
    rate, budget, fewest, most = (1e-4, 400_000, 3, 20) if is_large else (2e-3, 5_000_000, 5, 60)
    tokens = 1 if settings.epochs else sum(len(bundle.tokenizer(fold(each.text)[0]).ids) for each in documents)
    return replace(
        settings,
        encoder_learning_rate=settings.encoder_learning_rate or rate,
        epochs=settings.epochs or min(max(round(budget / tokens), fewest), most),
    )
