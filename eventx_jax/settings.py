"""The settings that every kind of model shares, with their defaults and limits. Each kind has its own beside it."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=0)]
Size = Annotated[int, Meta(ge=1)]
EvenSize = Annotated[int, Meta(ge=2, multiple_of=2)]
WindowSize = Annotated[int, Meta(ge=16)]
Share = Annotated[float, Meta(ge=0, lt=1)]
Amount = Annotated[float, Meta(ge=0)]
Precision = Literal["auto", "bfloat16", "float32"]


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class KindSettings(Settings, frozen=True, tag_field="network"):
    model_class: ClassVar[str]  # where to import it from; settings themselves need no JAX
    finds_incidents: ClassVar[bool] = False  # and not events


class DataSet(Settings, frozen=True):
    path: str  # a file, or a folder that may have train, dev and test
    labels: tuple[str, ...] = ()  # as in DataSettings
    weight: Annotated[float, Meta(gt=0)] = 1.0  # how many times an epoch sees each document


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
    attributes: str = "negated,modality"  # the keys of events that are learnt, with commas between them
    labels: tuple[str, ...] = ()  # the heads, attributes or relations that the data labels; empty for all
    sets: tuple[DataSet, ...] = ()  # further labelled data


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
    background_rate: Amount = 0.0  # text on other topics, shown as having no events, for each character of the data
    precision: Precision = "auto"


class DistillSettings(Settings, frozen=True):
    teacher: str = ""  # a span model's folder; with none, a model that is given `text` teaches itself
    text: str = ""  # a file or folder of unlabelled text
    exclude: str = ""  # a pattern of file names to leave out
    characters: Size = 3_000_000  # the most that the teacher labels
    imitate_states: bool = True
    extra_path: str = ""  # more gold, for the student alone; changing it keeps the teacher's labels valid
    gold_repeats: Count = 2  # in each epoch
