"""A tiny model of each kind of network."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from eventx_jax.config import load_settings
from eventx_jax.models.folder import load_model
from eventx_jax.models.model import model_class
from tests.samples import rich_documents

STORED = Path(__file__).parent / "stored"
EVENT_NETWORKS = ["demo", "cec_literal", "bert", "compact", "hnn", "dmcnn", "jrnn"]


def tiny_model(name, encoder, dropout, noise=0.05):
    if name == "incidents":
        return load_model(STORED / "incidents-2")
    overrides = {"model.dropout": dropout, "model.token_dropout": dropout, "model.window": 64}
    starts = {"bert": encoder, "compact": STORED / "compact-2"}
    if name in starts:
        overrides |= {"model.encoder": str(starts[name]), "model.encoder_dropout": dropout, "model.head_size": 16}
        overrides |= {"model.context_size": 8 if name == "bert" else 0}
    else:
        overrides |= {"model.embedding_size": 8, "model.hidden_size": 8}
    if name in ("demo", "cec_literal"):
        overrides |= {"model.match_size": 8, "model.dilation": 2}
    settings = load_settings("custom" if name in starts else name, overrides).model
    created, rng = model_class(settings).create(settings, rich_documents(), seed=0), np.random.default_rng(0)
    # Noise, since layers that start at zero would hide what lies before them.
    weights = {
        name: np.asarray(each) + rng.normal(0, noise, each.shape).astype(np.float32)
        for name, each in created.weights.items()
    }
    return replace(created, weights=weights)
