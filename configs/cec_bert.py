"""The span network on bert-base-chinese: triggers, types, negation, arguments and relations of CEC."""

from ml_collections import ConfigDict

from eventx_jax.config import DataSettings, SpanSettings, TrainSettings, new_config
from eventx_jax.corpora.packaged import DATA


def get_config() -> ConfigDict:
    return new_config(
        DataSettings(corpus="cec", extra_path=str(DATA / "cec_negation.jsonl")),
        SpanSettings(encoder="google-bert/bert-base-chinese", token_dropout=0.15),
        TrainSettings(epochs=7, weight_decay=0.01, average_epochs=2.0, swap_rate=0.25),
    )
