"""The span network on your own data and labels: pass --config.data.path=FILE_OR_FOLDER."""

from ml_collections import ConfigDict

from eventx_jax.config import DataSettings, SpanSettings, TrainSettings, new_config


def get_config() -> ConfigDict:
    return new_config(
        DataSettings(), SpanSettings(splits_events=True), TrainSettings(weight_decay=0.01, background_rate=0.4)
    )
