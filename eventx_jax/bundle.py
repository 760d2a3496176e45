"""The model folder: JSON metadata, the vocabulary, and safetensors weights."""

import codecs
import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jax
import msgspec
import numpy as np
from msgspec import Struct
from safetensors import SafetensorError
from safetensors import numpy as safetensors

from eventx_jax.config import BaselineSettings, MatchSettings, ModelSettings, NounSettings, Precision, SpanSettings
from eventx_jax.devices import matmul_dtype
from eventx_jax.document import Thresholds
from eventx_jax.encoding.schema import Schema
from eventx_jax.encoding.tokens import CharacterTokenizer, PieceTokenizer, Tokenizer
from eventx_jax.errors import EventXError
from eventx_jax.models.bert import BertShape
from eventx_jax.models.compact import CompactShape
from eventx_jax.networks.base import Network, Weights
from eventx_jax.networks.baseline import BaselineNetwork
from eventx_jax.networks.match import MatchNetwork
from eventx_jax.networks.span import SpanNetwork
from eventx_jax.nouns.model import NounModel
from eventx_jax.storage import replacing

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parent / "pretrained"
METADATA, WEIGHTS, FEATURES = "model.json", "weights.safetensors", "features.json"
CHECKED = (WEIGHTS, CharacterTokenizer.FILE, PieceTokenizer.FILE, FEATURES)


class Version(Struct, frozen=True):
    format_version: int


class Metadata(Version, frozen=True):
    settings: ModelSettings
    schema: Schema
    encoder: BertShape | CompactShape | None = None
    thresholds: Thresholds = Thresholds()
    chinese: bool = False  # trained on Chinese, so other languages are beyond it


class Integrity(Struct, frozen=True):
    """Also in model.json. It describes one folder's files, so it is no part of the `Metadata` that models pass on."""

    checksums: dict[str, str] = {}  # by file name


def build_network(metadata: Metadata, tokenizer: Tokenizer, precision: Precision) -> Network:
    dtype, settings = matmul_dtype(precision), metadata.settings
    if isinstance(settings, MatchSettings):
        return MatchNetwork(settings, metadata.schema, tokenizer, dtype)
    if isinstance(settings, BaselineSettings):
        return BaselineNetwork(settings, metadata.schema, tokenizer, dtype)
    if metadata.encoder is None or not isinstance(settings, SpanSettings):
        raise ValueError("a span model needs the shape of its encoder")
    return SpanNetwork(settings, metadata.schema, tokenizer, metadata.encoder, dtype)


@dataclass(frozen=True)
class Bundle:
    """A neural model."""

    metadata: Metadata
    tokenizer: Tokenizer
    weights: Weights

    def save(self, folder: Path) -> None:
        # A compact model is for handing round, so it is stored at half the size.
        dtype = np.float16 if isinstance(self.metadata.encoder, CompactShape) else np.float32
        with _writing(folder, self.metadata, self.weights, dtype) as draft:
            self.tokenizer.save(draft)

    @classmethod
    def load(cls, folder: Path) -> "Bundle":
        if not isinstance(bundle := load_bundle(folder), Bundle):
            raise EventXError(f"{folder}: holds the noun recogniser, and a neural model is needed")
        return bundle


@dataclass(frozen=True)
class NounBundle:
    metadata: Metadata
    model: NounModel

    def save(self, folder: Path) -> None:
        weights = {"weights": self.model.weights, "bias": np.array([self.model.bias])}
        with _writing(folder, self.metadata, weights, np.float32) as draft:
            (draft / FEATURES).write_text(json.dumps(self.model.features, indent=0))


@contextmanager
def _writing(folder: Path, metadata: Metadata, weights: Mapping[str, Any], dtype: type) -> Iterator[Path]:
    with replacing(folder) as draft:
        draft.mkdir()
        yield draft
        try:
            safetensors.save_file(
                {name: np.ascontiguousarray(each, dtype) for name, each in weights.items()}, draft / WEIGHTS
            )
        except SafetensorError as error:
            raise EventXError(f"{folder}: the model could not be written, and is as it was ({error})") from None
        integrity = Integrity({name: checksum(draft / name) for name in CHECKED if (draft / name).exists()})
        stored = msgspec.to_builtins(metadata) | msgspec.to_builtins(integrity)
        (draft / METADATA).write_bytes(msgspec.json.format(msgspec.json.encode(stored)) + b"\n")
        # The library writes for the owner alone, which would break a folder that is shared.
        (draft / WEIGHTS).chmod((draft / METADATA).stat().st_mode)


def checksum(file: Path) -> str:
    """SHA-256. A JSON file counts without its line ends and byte order mark, which git or an editor may change."""
    if file.suffix == ".json":
        content = file.read_bytes().removeprefix(codecs.BOM_UTF8)
        return hashlib.sha256(content.replace(b"\r", b"").replace(b"\n", b"")).hexdigest()
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def find_model(folder: Path) -> Path | None:
    """`folder` itself, or the model in it if it is a run's."""
    return next((each for each in (folder, folder / "model") if (each / METADATA).is_file()), None)


def load_bundle(path: Path) -> Bundle | NounBundle:
    if (folder := find_model(path)) is None:
        raise EventXError(
            f"{path}: not a model folder, since it has no {METADATA}; training writes one, as runs/NAME/model"
        )
    try:
        return _read(folder)
    except EventXError:
        raise
    except Exception as error:  # tokenizers raises nothing narrower
        raise EventXError(f"{folder}: the model folder is damaged ({error}); copy it again") from None


def _read(folder: Path) -> Bundle | NounBundle:
    stored = (folder / METADATA).read_bytes()
    if (version := msgspec.json.decode(stored, type=Version).format_version) > FORMAT_VERSION:
        raise EventXError(f"{folder}: the model has format {version}, which needs a newer EventX")
    metadata = msgspec.json.decode(stored, type=Metadata)
    checksums = msgspec.json.decode(stored, type=Integrity).checksums
    for name in CHECKED:
        if name in checksums and checksum(folder / name) != checksums[name]:
            raise ValueError(f"{name} does not match its checksum in {METADATA}")
    weights: dict = {
        name: each.astype(np.float32, copy=False) for name, each in safetensors.load_file(folder / WEIGHTS).items()
    }
    shapes = {name: each.shape for name, each in weights.items()}
    if isinstance(metadata.settings, NounSettings):
        features = json.loads((folder / FEATURES).read_bytes())
        if shapes == {"weights": (len(features),), "bias": (1,)}:
            model = NounModel(features, weights["weights"], float(weights["bias"][0]), metadata.settings.depth)
            return NounBundle(metadata, model)
    else:
        is_bert = isinstance(metadata.encoder, BertShape)
        tokenizer: Tokenizer = PieceTokenizer.load(folder) if is_bert else CharacterTokenizer.load(folder)
        expected = jax.eval_shape(build_network(metadata, tokenizer, "float32").initialize, jax.random.key(0))
        if shapes == {name: each.shape for name, each in expected.items()}:
            return Bundle(metadata, tokenizer, weights)
    raise ValueError(f"{WEIGHTS} does not fit {METADATA} and the vocabulary")
