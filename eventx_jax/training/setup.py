"""A new model for the training data: its schema, vocabulary and first weights."""

import logging
import re
from collections.abc import Sequence

import jax

from eventx_jax.bundle import FORMAT_VERSION, Bundle, Metadata, build_network
from eventx_jax.config import MatchSettings, RunSettings
from eventx_jax.document import Document
from eventx_jax.encoding.schema import Schema
from eventx_jax.encoding.tokens import CharacterTokenizer, Tokenizer
from eventx_jax.networks.base import Network, Weights
from eventx_jax.networks.pretrained import load_encoder

CHINESE, ENGLISH, MULTILINGUAL = (
    "google-bert/bert-base-chinese",
    "FacebookAI/roberta-base",
    "google-bert/bert-base-multilingual-cased",
)
ENGLISH_WORDS = {"the", "of", "and", "to", "with", "was", "is", "for", "that", "by"}

log = logging.getLogger(__name__)


def new_model(settings: RunSettings, documents: Sequence[Document]) -> tuple[Bundle, Network]:
    schema = Schema.from_documents(documents)
    tokenizer: Tokenizer
    pretrained: Weights = {}
    if isinstance(settings.model, MatchSettings):
        shape, tokenizer = None, CharacterTokenizer.fit(document.text for document in documents)
        schema = Schema(roles=schema.roles)
    else:
        name = settings.model.encoder
        shape, tokenizer, pretrained = load_encoder(name if name != "auto" else choose_encoder(documents))
    metadata = Metadata(FORMAT_VERSION, settings.model, schema, shape)
    network = build_network(metadata, tokenizer, settings.train.precision)

    @jax.jit
    def random_weights(key: jax.Array) -> Weights:
        return {name: each for name, each in network.initialize(key).items() if name not in pretrained}

    weights = random_weights(jax.random.key(settings.train.seed)) | pretrained
    return Bundle(metadata, tokenizer, weights), network


def choose_encoder(documents: Sequence[Document]) -> str:
    sample = " ".join(document.text[:1000] for document in documents[:: max(len(documents) // 1000, 1)]).lower()
    words = re.findall(r"[\u4e00-\u9fff]|[^\W\d_\u4e00-\u9fff]+", sample)
    chinese = sum("\u4e00" <= word <= "\u9fff" for word in words) / max(len(words), 1)
    kana = len(re.findall(r"[\u3040-\u30ff]", sample)) / max(len(sample), 1)
    english = sum(word in ENGLISH_WORDS for word in words) / max(len(words), 1)
    name = CHINESE if chinese > 0.5 and kana < 0.05 else ENGLISH if english > 0.06 else MULTILINGUAL
    log.info("Using the encoder %s, for the language of the data; --config.model.encoder picks another", name)
    return name
