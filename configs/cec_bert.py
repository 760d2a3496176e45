"""The span network on bert-base-chinese: triggers, types, negation, arguments and relations of CEC."""

from ml_collections import ConfigDict

from eventx_jax.config import DataSettings, SpanSettings, TrainSettings, new_config


def get_config() -> ConfigDict:
    return new_config(
        DataSettings(corpus="cec"),
        SpanSettings(encoder="google-bert/bert-base-chinese"),
        TrainSettings(epochs=7, weight_decay=0.01),
    )
