"""Wang and Ren's model with the settings as the paper states them, for comparison with cec.py."""

from ml_collections import ConfigDict

from eventx_jax.config import DataSettings, MatchSettings, TrainSettings, new_config


def get_config() -> ConfigDict:
    model = MatchSettings(
        trigger_tags="binary",
        trigger_crf=False,
        initializer="standard_normal",
        rotary=False,
        legal_paths=False,
        token_dropout=0.0,
    )
    train = TrainSettings(
        # The paper gives no numbers of epochs, so these are cec.py's.
        trigger_epochs=8,
        argument_epochs=8,
        epochs=30,
        batch_tokens=1536,
        optimizer="sgd",
        learning_rate=1e-3,
        schedule="constant",
        warmup=0.0,
        clip_norm=5.0,  # the paper names none, but without it the loss overflows in the third epoch
        average_epochs=0.0,
    )
    return new_config(DataSettings(corpus="cec"), model, train)
