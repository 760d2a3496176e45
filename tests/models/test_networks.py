"""What must hold for every network."""

import re

import jax
import numpy as np
import pytest

from eventx_jax import Document
from eventx_jax.text.batches import to_batch
from eventx_jax.text.examples import align
from tests.networks import EVENT_NETWORKS, tiny_model
from tests.samples import event, rich_documents


@pytest.fixture(scope="module", params=EVENT_NETWORKS)
def model(request, encoder):
    created = tiny_model(request.param, encoder, dropout=0.0)
    network, weights = created.network("float32"), created.weights
    shared = Document(
        text=(text := "甲厂起火爆炸"),
        events=[event(text, each, None, [("place", "甲厂")]) for each in ("起火", "爆炸")],
    )
    examples = [example for each in [shared, *rich_documents()] for example in align(each, network.windower(each.text))]
    step = jax.jit(jax.value_and_grad(network.loss), static_argnums=3)

    def loss_and_gradients(rows, shape, weights=weights):
        batch = to_batch([example.window for example in examples], rows, shape)
        return step(weights, batch.inputs, network.targets(batch, examples), "joint", jax.random.key(0))

    loss_and_gradients.for_inference = network.for_inference(weights)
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


def test_the_weights_for_inference_give_the_same_loss(model):
    loss_and_gradients, windows = model
    layout = [range(3), [], range(3, windows)], (3, 64)
    loss, gradients = loss_and_gradients(*layout, loss_and_gradients.for_inference)
    assert loss == pytest.approx(float(loss_and_gradients(*layout)[0]), rel=1e-5)
    # Tables stand in for every use of a character model's embeddings.
    assert not any(np.any(each) for name, each in gradients.items() if re.search(r"(?<!_embedding/)embedding$", name))


def test_every_weight_gets_a_gradient(model):
    loss_and_gradients, windows = model
    _, gradients = loss_and_gradients([range(3), [], range(3, windows)], (3, 64))
    assert [name for name, each in gradients.items() if not 0 < np.abs(each).max() < np.inf] == []


def test_a_batch_of_padding_has_no_loss(model):
    loss, gradients = model[0]([], (3, 64))
    assert loss == 0
    assert all(not np.asarray(each).any() for each in gradients.values())
