"""Wang and Ren's model on CEC."""

from ml_collections import ConfigDict

from eventx_jax.config import DataSettings, MatchSettings, TrainSettings, new_config


def get_config() -> ConfigDict:
    return new_config(
        DataSettings(corpus="cec"),
        MatchSettings(),
        # 1,536 tokens are about the paper's 32 sentences.
        TrainSettings(
            trigger_epochs=8,
            argument_epochs=8,
            epochs=30,
            batch_tokens=1536,
            learning_rate=6e-3,
            weight_decay=0.1,
            clip_norm=5.0,
            average_epochs=2.0,
        ),
    )
