"""Every setting of a run, with its default and its limits; and how config files and overrides are read."""

import ast
import runpy
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from ml_collections import ConfigDict
from msgspec import Meta, Struct

from eventx_jax.errors import EventXError

Count = Annotated[int, Meta(ge=0)]
Size = Annotated[int, Meta(ge=1)]
EvenSize = Annotated[int, Meta(ge=2, multiple_of=2)]
WindowSize = Annotated[int, Meta(ge=16)]
Share = Annotated[float, Meta(ge=0, lt=1)]
Amount = Annotated[float, Meta(ge=0)]
Precision = Literal["auto", "bfloat16", "float32"]


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class DataSettings(Settings, frozen=True):
    corpus: str = ""  # a known corpus; empty for the user's own data at `path`
    path: str = ""
    format: str = ""  # as `--from`; empty to recognise it
    encoding: str = ""  # as `--encoding`; empty to recognise it
    dev_path: str = ""
    test_path: str = ""
    extra_path: str = ""  # more labelled documents, for training alone
    dev_share: Share = 0.1  # split off when the data has no dev set
    fold: Annotated[int, Meta(ge=0, le=5)] = 1  # of TimeBank, held out as test; 0 trains on them all


class MatchSettings(Settings, frozen=True, tag="match", tag_field="network"):
    """Wang and Ren's model."""

    window: WindowSize = 128
    embedding_size: Size = 300
    hidden_size: EvenSize = 256  # filters of each convolution; the two LSTM directions together
    attention_size: EvenSize = 64
    match_size: EvenSize = 128
    dilation: Size = 1
    trigger_tags: Literal["bio", "binary"] = "bio"
    trigger_crf: bool = True
    initializer: Literal["scaled", "standard_normal"] = "scaled"
    rotary: bool = True
    legal_paths: bool = True
    dropout: Share = 0.5
    token_dropout: Share = 0.15
    threshold: Share = 0.6
    trigger_weight: Amount = 1.0
    argument_weight: Amount = 1.0


class SpanSettings(Settings, frozen=True, tag="span", tag_field="network"):
    encoder: str = "auto"  # a Hugging Face name or a local folder; "auto" picks one for the data's language
    window: WindowSize = 256
    frozen_share: Annotated[float, Meta(ge=0, le=1)] = 0.34  # of a BERT's layers, from the bottom
    head_size: Size = 256
    boundary_size: EvenSize = 64
    encoder_dropout: Share = 0.1
    dropout: Share = 0.2
    token_dropout: Share = 0.1
    relation_weight: Amount = 0.5
    imitated_size: Count = 0  # set by distillation


class BaselineSettings(Settings, frozen=True, tag="baseline", tag_field="network"):
    """The three models that Wang and Ren compare theirs with."""

    kind: Literal["hnn", "dmcnn", "jrnn"] = "hnn"
    window: WindowSize = 128
    embedding_size: Size = 300
    hidden_size: EvenSize = 256
    trigger_crf: bool = True  # JRNN has its memory instead
    dropout: Share = 0.5
    token_dropout: Share = 0.15


class NounSettings(Settings, frozen=True, tag="nouns", tag_field="network"):
    """Jeong and Myaeng's classifier. It uses none of the `train` settings."""

    depth: Count = 8  # of the WordNet classes used; the root is at 1
    features: Size = 30_000  # how many the selection keeps
    ranking: Literal["signed", "absolute"] = "absolute"  # signed, as in the paper, drops the evidence against an event
    weighting: Amount = 0.0  # a feature's value is its KL weight to this power
    without: str = ""  # feature types to leave out, with commas between them
    regularization: Annotated[float, Meta(gt=0)] = 8.0  # the inverse of scikit-learn's C
    iterations: Size = 200


class TrainSettings(Settings, frozen=True):
    seed: Count = 0
    trigger_epochs: Count = 0
    argument_epochs: Count = 0
    epochs: Count = 0  # of the joint loss; 0 suits the encoder and the amount of data
    batch_tokens: Size = 1024
    optimizer: Literal["adam", "sgd"] = "adam"
    learning_rate: Amount = 1e-3
    encoder_learning_rate: Amount = 0.0  # of the encoder's top layer; 0 suits the encoder
    layer_decay: Amount = 0.9  # each lower layer learns at this share of the rate above it
    schedule: Literal["linear", "constant"] = "linear"
    warmup: Share = 0.05
    weight_decay: Amount = 0.0
    clip_norm: Amount = 1.0  # 0 turns clipping off
    average_epochs: Amount = 1.0  # the span of the weights' moving average; 0 turns it off
    swap_rate: Share = 0.0  # of gold arguments, replaced each epoch by others like them
    clause_rate: Share = 0.0  # of short English clauses with a trigger, also shown alone each epoch
    precision: Precision = "auto"


class DistillSettings(Settings, frozen=True):
    teacher: str = ""  # a span model's folder; empty for no distillation
    text: str = ""  # a file or folder of unlabelled text
    exclude: str = ""  # a pattern of file names to leave out
    characters: Size = 3_000_000  # the most that the teacher labels
    imitate_states: bool = True
    extra_path: str = ""  # more gold, for the student alone; changing it keeps the teacher's labels valid
    gold_repeats: Count = 2  # in each epoch


ModelSettings = MatchSettings | SpanSettings | BaselineSettings | NounSettings


class RunSettings(Settings, frozen=True):
    data: DataSettings
    model: ModelSettings
    train: TrainSettings
    distill: DistillSettings = DistillSettings()


def new_config(
    data: DataSettings, model: ModelSettings, train: TrainSettings, distill: DistillSettings | None = None
) -> ConfigDict:
    """What a config file's `get_config()` returns."""
    return ConfigDict(msgspec.to_builtins(RunSettings(data, model, train, distill or DistillSettings()))).lock()


def presets_folder() -> Path:
    """`configs/`: inside the package when installed from a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    return package / "presets" if (package / "presets").is_dir() else package.parent / "configs"


def _read_config(name: str | Path) -> ConfigDict:
    presets = {path.stem: path for path in presets_folder().glob("*.py")}
    path = Path(name) if Path(name).is_file() else presets.get(str(name))
    if path is None:
        raise EventXError(f"{name}: no such config file; the presets are {', '.join(sorted(presets))}")
    try:
        return runpy.run_path(str(path))["get_config"]()
    except Exception as error:
        raise EventXError(f"{path}: could not call get_config(): {error!r}") from error


def load_settings(
    name: str | Path, overrides: Mapping[str, object] | None = None, stored: RunSettings | None = None
) -> RunSettings:
    """Read a config file or a preset, unless a run's `stored` settings stand in for it.

    Overrides look like `{"train.epochs": "3"}`.
    """
    config = new_config(stored.data, stored.model, stored.train, stored.distill) if stored else _read_config(name)
    for key, value in (overrides or {}).items():
        _override(config, key, value)
    try:
        return msgspec.convert(config.to_dict(), RunSettings)
    except msgspec.ValidationError as error:
        raise EventXError(f"{name}: {str(error).replace('$.', 'config.')}") from None


def _override(config: ConfigDict, key: str, value: object) -> None:
    section, _, name = key.partition(".")
    if section not in config or name not in config[section]:
        known = [f"{section}.{name}" for name in config[section]] if section in config else list(config)
        raise EventXError(f"config.{key}: no such setting; there are {', '.join(known)}")
    current = config[section][name]
    try:
        if isinstance(value, str) and not isinstance(current, str):
            value = ast.literal_eval(value.capitalize())
        config[section][name] = value
    except (SyntaxError, TypeError, ValueError):
        raise EventXError(f"config.{key}: expected a value like {current!r}, got {value!r}") from None
