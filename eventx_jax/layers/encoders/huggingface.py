"""Load a BERT or RoBERTa checkpoint in Hugging Face's layout."""

import json
import re
import shlex
from collections.abc import Iterator
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
from safetensors import safe_open
from tokenizers import BertWordPieceTokenizer, ByteLevelBPETokenizer, Tokenizer

from eventx_jax.errors import EventXError
from eventx_jax.layers.encoders.bert import Bert, BertShape
from eventx_jax.layers.weights import Weights, flat
from eventx_jax.text.tokens import PieceTokenizer

ARCHITECTURES = ("bert", "roberta", "xlm-roberta")
# Settings that change the computation, with the only value that is implemented.
REQUIRED = {"hidden_act": "gelu", "position_embedding_type": "absolute", "is_decoder": False}
CONFIG, WEIGHTS, SHARD_INDEX = "config.json", "model.safetensors", "model.safetensors.index.json"
FILES = [
    CONFIG,
    WEIGHTS,
    SHARD_INDEX,
    "tokenizer.json",
    "tokenizer_config.json",
    "vocab.txt",
    "vocab.json",
    "merges.txt",
]
# Reading pytorch_model.bin takes PyTorch, which EventX does not depend on.
CONVERT = (
    'python -c "import sys, transformers as t; old, new = sys.argv[1:]; '
    "t.AutoModel.from_pretrained(old, use_safetensors=False).save_pretrained(new); "
    't.AutoTokenizer.from_pretrained(old).save_pretrained(new)"'
)

TABLES = {
    "embeddings.word_embeddings": "words",
    "embeddings.position_embeddings": "positions",
    "embeddings.token_type_embeddings": "token_types",
}
MODULES = {
    "embeddings.LayerNorm": "embedding_norm",
    "attention.self.query": "query",
    "attention.self.key": "key",
    "attention.self.value": "value",
    "attention.output.dense": "attention_output",
    "attention.output.LayerNorm": "attention_norm",
    "intermediate.dense": "inner",
    "output.dense": "inner_output",
    "output.LayerNorm": "inner_norm",
}
STORED_NAME = re.compile(r"(?:(?:bert|roberta)\.)?(?:encoder\.layer\.(\d+)\.)?(.+)\.(weight|bias|gamma|beta)")
# The heads of other tasks, and buffers that only count positions.
NOT_ENCODER = re.compile(
    r"(cls|lm_head|classifier|qa_outputs|((bert|roberta)\.)?pooler)\..+|.*\.(position|token_type)_ids"
)


def load_encoder(name: str) -> tuple[BertShape, PieceTokenizer, Weights]:
    """`name` is a local folder or a Hugging Face name. The weights' paths begin with `encoder/`."""
    folder = _fetch(name)
    if not (folder / CONFIG).is_file():
        raise EventXError(f"{name}: has no {CONFIG}; an encoder needs its config, tokenizer and safetensors weights")
    if not (folder / WEIGHTS).is_file() and not (folder / SHARD_INDEX).is_file():
        source = shlex.quote(str(Path(name).expanduser()) if name.startswith("~") else name)
        raise EventXError(
            f"{name}: has no {WEIGHTS}. If its weights are in pytorch_model.bin, install torch and transformers, "
            f"convert them with this command, and pass --config.model.encoder=converted\n{CONVERT} {source} converted"
        )
    try:
        shape = _read_shape(json.loads((folder / CONFIG).read_bytes()))
        tokenizer = PieceTokenizer(_read_tokenizer(folder))
        if tokenizer.size > shape.vocabulary_size:
            raise ValueError(f"the tokenizer has {tokenizer.size} pieces, but the encoder {shape.vocabulary_size}")
        return shape, tokenizer, _read_weights(folder, shape)
    except Exception as error:  # tokenizers raises nothing narrower
        raise EventXError(f"{name}: cannot be used as an encoder: {error}") from None


def _fetch(name: str) -> Path:
    if (folder := Path(name).expanduser()).is_dir():
        return folder
    from huggingface_hub import snapshot_download

    try:
        folder = Path(snapshot_download(name, allow_patterns=FILES))
        # Only the index knows the shards' names.
        if shards := _shard_names(folder):
            folder = Path(snapshot_download(name, allow_patterns=FILES + shards))
        return folder
    except Exception as error:  # the hub's errors share no base class with its HTTP client's
        cause = str(error).strip().partition("\n")[0]
        raise EventXError(
            f"{name}: not a folder, and could not be downloaded from Hugging Face ({cause}). "
            "If huggingface.co is out of reach, set HF_ENDPOINT to a mirror's address; "
            "or pass a local copy with --config.model.encoder=FOLDER"
        ) from None


def _shard_names(folder: Path) -> list[str]:
    """Empty unless the weights are in shards alone."""
    if (folder / WEIGHTS).is_file() or not (folder / SHARD_INDEX).is_file():
        return []
    return sorted(set(json.loads((folder / SHARD_INDEX).read_bytes())["weight_map"].values()))


def _read_shape(config: dict) -> BertShape:
    if config.get("model_type") not in ARCHITECTURES:
        raise ValueError(
            f"its architecture is {config.get('model_type')!r}; the supported ones are {', '.join(ARCHITECTURES)}"
        )
    for key, value in REQUIRED.items():
        if config.get(key, value) != value:
            raise ValueError(f"its {key} is {config[key]!r}, and only {value!r} is supported")
    return BertShape(
        vocabulary_size=config["vocab_size"],
        width=config["hidden_size"],
        layers=config["num_hidden_layers"],
        heads=config["num_attention_heads"],
        inner_width=config["intermediate_size"],
        positions=config["max_position_embeddings"],
        token_types=config.get("type_vocab_size", 2),
        first_position=0 if config["model_type"] == "bert" else config.get("pad_token_id", 1) + 1,
        epsilon=config.get("layer_norm_eps", 1e-12),
    )


def _read_tokenizer(folder: Path) -> Tokenizer:
    if (folder / "tokenizer.json").is_file():
        return Tokenizer.from_file(str(folder / "tokenizer.json"))
    if (folder / "merges.txt").is_file():
        return Tokenizer.from_str(
            ByteLevelBPETokenizer(str(folder / "vocab.json"), str(folder / "merges.txt")).to_str()
        )
    if (folder / "vocab.txt").is_file():
        options = folder / "tokenizer_config.json"
        lowercase = json.loads(options.read_bytes()).get("do_lower_case", True) if options.is_file() else True
        return Tokenizer.from_str(BertWordPieceTokenizer(str(folder / "vocab.txt"), lowercase=lowercase).to_str())
    raise ValueError("it has no tokenizer.json, vocab.txt or merges.txt")


def _own_name(stored: str) -> str:
    match = STORED_NAME.fullmatch(stored)
    if match is None or match[2] not in TABLES | MODULES:
        raise ValueError(f"the weight {stored} belongs to no part of BERT")
    layer, module, kind = match.groups()
    if module in TABLES:
        return TABLES[module]
    leaf = "bias" if kind in ("bias", "beta") else "scale" if module.endswith("LayerNorm") else "kernel"
    return f"{f'layer{layer}/' if layer else ''}{MODULES[module]}/{leaf}"


def _encoder_tensors(folder: Path) -> Iterator[tuple[str, np.ndarray]]:
    for name in _shard_names(folder) or [WEIGHTS]:
        if Path(name).name != name or not (folder / name).is_file():
            raise ValueError(f"{SHARD_INDEX} names {name}, which is not in its folder")
        with safe_open(folder / name, "numpy") as stored:
            for key in stored.keys():  # noqa: SIM118
                if not NOT_ENCODER.fullmatch(key):
                    yield key, stored.get_tensor(key)


def _read_weights(folder: Path, shape: BertShape) -> Weights:
    row = jnp.zeros((1, 2), jnp.int32)
    expected = flat(jax.eval_shape(Bert(shape, 0, jnp.float32).init, jax.random.key(0), row, row, row))
    weights = {}
    for key, stored in _encoder_tensors(folder):
        name = _own_name(key)
        tensor = stored.T if name.endswith("kernel") else stored
        if name not in expected or expected.pop(name).shape != tensor.shape:
            raise ValueError(f"the weight {key}, of shape {tensor.shape}, does not fit {CONFIG}")
        weights[f"encoder/{name}"] = jnp.asarray(np.ascontiguousarray(tensor, np.float32))
    if expected:
        raise ValueError(f"it lacks {len(expected)} weights, such as {next(iter(expected))}")
    return weights
