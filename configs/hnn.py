"""HNN (Feng et al. 2016) on CEC, one of Wang and Ren's baselines."""

from ml_collections import ConfigDict

from eventx_jax.config import BaselineSettings, DataSettings, TrainSettings, new_config


def get_config() -> ConfigDict:
    return new_config(
        DataSettings(corpus="cec"),
        BaselineSettings(kind="hnn"),
        TrainSettings(
            epochs=12, batch_tokens=1536, learning_rate=6e-3, weight_decay=0.1, clip_norm=5.0, average_epochs=2.0
        ),
    )
