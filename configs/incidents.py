"""Incidents of your own kinds, from your own labels: pass --config.data.path=FILE_OR_FOLDER."""

from ml_collections import ConfigDict

from eventx_jax.config import DataSettings, IncidentSettings, TrainSettings, new_config


def get_config() -> ConfigDict:
    return new_config(DataSettings(), IncidentSettings(), TrainSettings(batch_tokens=3072, weight_decay=0.05))
