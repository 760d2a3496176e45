"""Distil the run of cec_bert.py into the compact encoder."""

import os
from pathlib import Path

from ml_collections import ConfigDict

from eventx_jax.config import DataSettings, DistillSettings, SpanSettings, TrainSettings, new_config
from eventx_jax.corpora.packaged import DATA


def get_config() -> ConfigDict:
    news = Path(os.environ.get("EVENTX_DATA", "."), "zh-news")
    return new_config(
        DataSettings(corpus="cec", extra_path=str(DATA / "cec_negation.jsonl")),
        # With this much text the student underfits, so it needs little noise.
        SpanSettings(
            head_size=128, boundary_size=32, splits_events=True, encoder_dropout=0.0, dropout=0.0, token_dropout=0.03
        ),
        TrainSettings(
            epochs=5,
            batch_tokens=3328,
            learning_rate=3e-3,
            encoder_learning_rate=3e-3,
            warmup=0.02,
            weight_decay=0.03,
            average_epochs=0.2,
            swap_rate=0.3,
        ),
        DistillSettings(
            teacher="runs/cec_bert/model",
            text=str(news) if news.is_dir() else "",
            exclude="chinanews_2025_11.*",  # kept for reading the model's output on unseen text
            extra_path=str(DATA / "cec_terse.jsonl"),
        ),
    )
