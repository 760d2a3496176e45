"""Jeong and Myaeng's MaxEnt recogniser of noun events, on TimeBank, which is for research only."""

from ml_collections import ConfigDict

from eventx_jax.config import DataSettings, NounSettings, TrainSettings, new_config


def get_config() -> ConfigDict:
    return new_config(DataSettings(corpus="timebank"), NounSettings(), TrainSettings())
