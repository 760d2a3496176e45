import jax
import jax.numpy as jnp
import numpy as np
import pytest

import eventx_jax as ex
from eventx_jax.layers.crf import Transitions
from eventx_jax.models.baselines import jrnn
from eventx_jax.models.baselines.dmcnn import FARTHEST, dynamic_pool
from eventx_jax.models.baselines.parts import Chain, Pairs
from tests.samples import event, gist, train_on

SEGMENTS = np.array([[1, 1, 1, 1, 2, 2, 2, 0], [1, 2, 2, 2, 2, 2, 2, 2]])


def test_dynamic_pooling_and_its_gradient_equal_a_plain_loop():
    rng = np.random.default_rng(0)
    features, tables = rng.normal(size=(2, 50, 3)), rng.normal(size=(2, 2 * FARTHEST + 1, 3))
    anchors = np.array([[[[1, 2], [5, 5]], [[49, 49], [3, 6]]], [[[12, 14], [12, 14]], [[20, 20], [21, 29]]]])
    edges = np.array([[[0, 3, 6, 50], [0, 7, 50, 50]], [[10, 15, 15, 30], [10, 21, 30, 30]]])
    expected, to_features, to_tables = np.zeros((2, 2, 3, 3)), 0 * features, 0 * tables
    for row, candidate, part, channel in np.ndindex(expected.shape):
        options = []
        for token in range(*edges[row, candidate, part : part + 2]):
            gaps = [token - first if token < first else max(token - last, 0) for first, last in anchors[row, candidate]]
            places = [FARTHEST + max(min(gap, FARTHEST), -FARTHEST) for gap in gaps]
            options.append((features[row, token, channel] + tables[[0, 1], places, channel].sum(), token, places))
        if options:
            expected[row, candidate, part, channel], token, places = max(options)
            to_features[row, token, channel] += 1
            to_tables[[0, 1], places, channel] += 1

    def pooled(*arrays):
        return dynamic_pool(*arrays, anchors, edges)

    found, backward = jax.jit(lambda *arrays: jax.vjp(pooled, *arrays))(features, tables)
    np.testing.assert_allclose(found, expected, atol=1e-5)
    arrays = jnp.asarray(features), jnp.asarray(tables)
    np.testing.assert_allclose(dynamic_pool(*arrays, anchors, edges, learning=False), expected, atol=1e-5)
    np.testing.assert_equal(jax.device_get(backward(jnp.ones_like(found))), (to_features, to_tables))


def test_the_memory_of_triggers_equals_a_plain_loop():
    rng = np.random.default_rng(1)
    emissions, start, step, memory = (rng.normal(size=shape) for shape in ((2, 8, 3), 3, (3, 3), 3))
    expected = emissions.copy()
    for row, token in np.ndindex(SEGMENTS.shape):
        earlier = [expected[row, each].argmax() for each in range(token) if SEGMENTS[row, each] == SEGMENTS[row, token]]
        expected[row, token] += (step[earlier[-1]] if earlier else start) + any(earlier) * memory
    chain = jax.tree.map(jnp.asarray, Chain(emissions, Transitions(start, step)))
    decoded = jrnn.decode_triggers(chain, memory, SEGMENTS)
    for found in (decoded, jrnn.trigger_logits(chain, memory, SEGMENTS, expected.argmax(-1))):
        np.testing.assert_allclose(found[SEGMENTS > 0], expected[SEGMENTS > 0], atol=1e-5)


def test_the_memory_of_roles_equals_a_plain_loop():
    rng = np.random.default_rng(2)
    inputs, weights, mentions = rng.normal(size=(2, 12, 4)), rng.normal(size=(4, 4)), rng.integers(3, size=(2, 12))
    expected = inputs.copy()
    for row, pair in np.ndindex(mentions.shape):
        played = {
            expected[row, each].argmax() for each in range(pair) if mentions[row, each] == mentions[row, pair]
        } - {0}
        expected[row, pair] += np.array([bool(played), *(role in played for role in (1, 2, 3))]) @ weights
    assert not np.allclose(expected, inputs)
    pairs = Pairs(jnp.zeros((2, 12, 2, 2), int).at[..., 1, :].set(mentions[..., None]), jnp.ones((2, 12), bool))
    for gold in (None, expected.argmax(-1)):
        found = jrnn.role_logits(lambda own, recalled: own + recalled @ weights, jnp.asarray(inputs), pairs, 3, gold)
        np.testing.assert_allclose(found, expected, atol=1e-5)


@pytest.mark.parametrize("preset", ["hnn", "dmcnn", "jrnn"])
def test_each_learns_whose_argument_is_whose(tmp_path, preset):
    def report(ending):
        text = f"周一甲厂起火，周三乙店倒塌{ending}"
        fire = event(text, "起火", None, [("Time", "周一"), ("Object", "甲厂")])
        return ex.Document(text=text, events=[fire, event(text, "倒塌", None, [("Time", "周三"), ("Object", "乙店")])])

    overrides = {"model.embedding_size": 16, "model.hidden_size": 32, "model.window": 32, "model.dropout": 0.1}
    overrides |= {"train.epochs": 2, "train.batch_tokens": 32, "train.learning_rate": 0.02}
    extractor = ex.load(train_on(tmp_path, preset, [report("。")] * 160, [report("！")], overrides))
    expected = [(trigger, [] if preset == "hnn" else arguments) for trigger, arguments in gist(report("。"))]
    assert gist(extractor(report("。").text * 2)) == expected * 2
