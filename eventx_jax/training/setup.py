"""A new model for the training data: its schema, vocabulary and first weights."""

import logging
from collections.abc import Sequence

import jax

from eventx_jax.bundle import FORMAT_VERSION, Bundle, Metadata, build_network
from eventx_jax.config import MatchSettings, RunSettings
from eventx_jax.document import Document
from eventx_jax.encoding.schema import Schema
from eventx_jax.encoding.tokens import CharacterTokenizer, Tokenizer
from eventx_jax.networks.base import Network, Weights
from eventx_jax.networks.pretrained import load_encoder

log = logging.getLogger(__name__)


def new_model(settings: RunSettings, documents: Sequence[Document]) -> tuple[Bundle, Network]:
    schema = Schema.from_documents(documents)
    tokenizer: Tokenizer
    pretrained: Weights = {}
    if isinstance(settings.model, MatchSettings):
        shape, tokenizer = None, CharacterTokenizer.fit(document.text for document in documents)
        schema = Schema(roles=schema.roles)
    else:
        shape, tokenizer, pretrained = load_encoder(settings.model.encoder)
    metadata = Metadata(FORMAT_VERSION, settings.model, schema, shape)
    network = build_network(metadata, tokenizer, settings.train.precision)

    @jax.jit
    def random_weights(key: jax.Array) -> Weights:
        return {name: each for name, each in network.initialize(key).items() if name not in pretrained}

    weights = random_weights(jax.random.key(settings.train.seed)) | pretrained
    return Bundle(metadata, tokenizer, weights), network
