"""What must hold for every network."""

import jax
import numpy as np
import pytest

from eventx_jax.config import load_settings
from eventx_jax.encoding.batches import to_batch
from eventx_jax.encoding.examples import align
from eventx_jax.training.setup import new_model
from tests.samples import rich_documents


@pytest.fixture(scope="module", params=["demo", "cec_literal", "custom"])
def model(request, encoder):
    overrides = {"model.dropout": 0.0, "model.token_dropout": 0.0, "model.window": 64, "train.precision": "float32"}
    if request.param == "custom":
        overrides |= {"model.encoder": str(encoder), "model.encoder_dropout": 0.0, "model.head_size": 16}
    else:
        overrides |= {"model.embedding_size": 8, "model.hidden_size": 8, "model.match_size": 8, "model.dilation": 2}
    bundle, network, _ = new_model(load_settings(request.param, overrides), rich_documents())
    rng = np.random.default_rng(0)
    # Noise, since layers that start at zero would hide what lies before them.
    weights = {
        name: np.asarray(each) + rng.normal(0, 0.05, each.shape).astype(np.float32)
        for name, each in bundle.weights.items()
    }
    examples = [example for each in rich_documents() for example in align(each, network.windower(each.text))]
    step = jax.jit(jax.value_and_grad(network.loss), static_argnums=3)

    def loss_and_gradients(rows, shape):
        batch = to_batch([example.window for example in examples], rows, shape)
        return step(weights, batch.inputs, network.targets(batch, examples), "joint", jax.random.key(0))

    return loss_and_gradients, len(examples)


def test_padding_and_packing_change_no_loss_or_gradient(model):
    loss_and_gradients, windows = model
    alone, alone_gradients = loss_and_gradients([[number] for number in range(windows)], (windows, 16))
    packed, packed_gradients = loss_and_gradients([range(3), [], range(3, windows)], (3, 64))
    assert packed == pytest.approx(float(alone), rel=1e-4)
    for name, gradient in alone_gradients.items():
        np.testing.assert_allclose(
            packed_gradients[name], gradient, atol=1e-3 * (1 + np.abs(gradient).max()), err_msg=name
        )


def test_every_weight_gets_a_gradient(model):
    loss_and_gradients, windows = model
    _, gradients = loss_and_gradients([range(3), [], range(3, windows)], (3, 64))
    assert [name for name, each in gradients.items() if not 0 < np.abs(each).max() < np.inf] == []


def test_a_batch_of_padding_has_no_loss(model):
    loss, gradients = model[0]([], (3, 64))
    assert loss == 0
    assert all(not np.asarray(each).any() for each in gradients.values())
