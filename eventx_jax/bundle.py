"""The model folder: JSON metadata, the vocabulary, and safetensors weights."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import jax
import msgspec
import numpy as np
from msgspec import Struct
from safetensors import numpy as safetensors

from eventx_jax.config import MatchSettings, ModelSettings, Precision
from eventx_jax.devices import matmul_dtype
from eventx_jax.document import Thresholds
from eventx_jax.encoding.schema import Schema
from eventx_jax.encoding.tokens import CharacterTokenizer, PieceTokenizer, Tokenizer
from eventx_jax.errors import EventXError
from eventx_jax.models.bert import BertShape
from eventx_jax.models.compact import CompactShape
from eventx_jax.networks.base import Network, Weights
from eventx_jax.networks.match import MatchNetwork
from eventx_jax.networks.span import SpanNetwork
from eventx_jax.storage import replacing

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parent / "pretrained"
METADATA, WEIGHTS = "model.json", "weights.safetensors"


class Version(Struct, frozen=True):
    format_version: int


class Metadata(Version, frozen=True):
    settings: ModelSettings
    schema: Schema
    encoder: BertShape | CompactShape | None = None
    thresholds: Thresholds = Thresholds()
    chinese: bool = False  # trained on Chinese, so other languages are beyond it


def build_network(metadata: Metadata, tokenizer: Tokenizer, precision: Precision) -> Network:
    dtype = matmul_dtype(precision)
    if isinstance(metadata.settings, MatchSettings):
        return MatchNetwork(metadata.settings, metadata.schema, tokenizer, dtype)
    if metadata.encoder is None:
        raise ValueError("a span model needs the shape of its encoder")
    return SpanNetwork(metadata.settings, metadata.schema, tokenizer, metadata.encoder, dtype)


@dataclass(frozen=True)
class Bundle:
    metadata: Metadata
    tokenizer: Tokenizer
    weights: Weights

    def save(self, folder: Path) -> None:
        # A compact model is for handing round, so it is stored at half the size.
        dtype = np.float16 if isinstance(self.metadata.encoder, CompactShape) else np.float32
        with replacing(folder) as draft:
            draft.mkdir()
            (draft / METADATA).write_bytes(msgspec.json.format(msgspec.json.encode(self.metadata)) + b"\n")
            self.tokenizer.save(draft)
            safetensors.save_file(
                {name: np.ascontiguousarray(each, dtype) for name, each in self.weights.items()}, draft / WEIGHTS
            )
            # The library writes for the owner alone, which would break a folder that is shared.
            (draft / WEIGHTS).chmod((draft / METADATA).stat().st_mode)

    @classmethod
    def load(cls, folder: Path) -> Self:
        """`folder` may also be a run's folder."""
        if not (folder / METADATA).is_file() and (folder / "model" / METADATA).is_file():
            folder /= "model"
        if not (folder / METADATA).is_file():
            raise EventXError(
                f"{folder}: not a model folder, since it has no {METADATA}; training writes one, as runs/NAME/model"
            )
        try:
            stored = (folder / METADATA).read_bytes()
            if (version := msgspec.json.decode(stored, type=Version).format_version) > FORMAT_VERSION:
                raise EventXError(f"{folder}: the model has format {version}, which needs a newer EventX")
            metadata = msgspec.json.decode(stored, type=Metadata)
            tokenizer: Tokenizer = (
                PieceTokenizer.load(folder)
                if isinstance(metadata.encoder, BertShape)
                else CharacterTokenizer.load(folder)
            )
            weights: dict = safetensors.load_file(folder / WEIGHTS)
            expected = jax.eval_shape(build_network(metadata, tokenizer, "float32").initialize, jax.random.key(0))
            if {name: each.shape for name, each in expected.items()} != {
                name: each.shape for name, each in weights.items()
            }:
                raise ValueError(f"{WEIGHTS} does not fit {METADATA} and the vocabulary")
        except EventXError:
            raise
        except Exception as error:  # tokenizers raises nothing narrower
            raise EventXError(f"{folder}: the model folder is damaged ({error}); copy it again") from None
        return cls(metadata, tokenizer, {name: each.astype(np.float32, copy=False) for name, each in weights.items()})
