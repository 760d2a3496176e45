"""The span network on roberta-base: all of TimeBank's events, with their classes. TimeBank is for research only."""

from ml_collections import ConfigDict

from eventx_jax.config import DataSettings, SpanSettings, TrainSettings, new_config


def get_config() -> ConfigDict:
    return new_config(
        DataSettings(corpus="timebank"),
        SpanSettings(
            encoder="FacebookAI/roberta-base", frozen_share=0.5, head_size=128, boundary_size=32, token_dropout=0.08
        ),
        TrainSettings(epochs=3, batch_tokens=768, encoder_learning_rate=2e-4, weight_decay=0.01, clause_rate=0.2),
    )
