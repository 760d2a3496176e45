"""A small version of Wang and Ren's model on 32 invented reports. It trains offline in under a minute."""

from ml_collections import ConfigDict

from eventx_jax.config import DataSettings, MatchSettings, TrainSettings, new_config


def get_config() -> ConfigDict:
    return new_config(
        DataSettings(corpus="demo", dev_share=0.15),
        MatchSettings(window=64, embedding_size=64, hidden_size=64, attention_size=16, match_size=32, dropout=0.3),
        TrainSettings(trigger_epochs=2, argument_epochs=3, epochs=20, batch_tokens=128, learning_rate=1e-2),
    )
