import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np
import pytest

from eventx_jax.layers.blocks import dropout, rotate
from eventx_jax.layers.lstm import lstm
from eventx_jax.layers.matmul import matmul


def random(*shape):
    return np.random.default_rng(shape).normal(size=shape).astype(np.float32)


def assert_same_values_and_gradients(ours, plain, arguments, tolerance):
    def both(function):
        output, backward = jax.vjp(function, *arguments)
        return output, *backward(random(*output.shape))

    for got, expected in zip(jax.jit(lambda: both(ours))(), jax.jit(lambda: both(plain))(), strict=True):
        np.testing.assert_allclose(got, expected, atol=tolerance)


@pytest.mark.parametrize("transpose", [False, True])
@pytest.mark.parametrize("batch", [(), (2,)])
@pytest.mark.parametrize(("dtype", "tolerance"), [(jnp.float32, 1e-5), (jnp.bfloat16, 0.05)])
def test_matmul_equals_the_plain_product(transpose, batch, dtype, tolerance):
    arguments = random(2, 3, 4), random(*batch, 5, 4) if transpose else random(*batch, 4, 5)
    assert_same_values_and_gradients(
        lambda left, right: matmul(left, right, dtype, transpose),
        lambda left, right: jnp.matmul(left, right.mT if transpose else right, precision="highest"),
        arguments,
        tolerance,
    )


@pytest.mark.parametrize("reverse", [False, True])
def test_lstm_equals_a_plain_loop(reverse):
    segments = np.array([[1, 1, 1, 2, 2], [1, 1, 1, 1, 1]]).T

    def plain(gates, kernel):
        states = jnp.zeros((5, 2, 3))
        for row, window in ((0, [0, 1, 2]), (0, [3, 4]), (1, [0, 1, 2, 3, 4])):
            state = cell = jnp.zeros(3)
            for token in window[::-1] if reverse else window:
                write, forget, candidate, output = jnp.split(gates[token, row] + state @ kernel, 4)
                cell = nn.sigmoid(forget) * cell + nn.sigmoid(write) * jnp.tanh(candidate)
                state = nn.sigmoid(output) * jnp.tanh(cell)
                states = states.at[token, row].set(state)
        return states

    assert_same_values_and_gradients(
        lambda gates, kernel: lstm(gates, kernel, jnp.asarray(segments), reverse, jnp.float32),
        plain,
        (random(5, 2, 12), random(3, 12)),
        1e-4,
    )


def test_dropout_drops_its_share_independently():
    class Twice(nn.Module):
        @nn.compact
        def __call__(self, values):
            return dropout(self, values, 0.25), dropout(self, values, 0.25)

    first, second = map(np.asarray, Twice().apply({}, jnp.ones((400, 512)), rngs={"dropout": jax.random.key(0)}))
    assert (first == 0).mean() == pytest.approx(0.25, abs=0.005)
    assert first.mean() == pytest.approx(1, abs=0.01)
    for other in (second, np.roll(first, 1, 0), np.roll(first, 1, 1)):
        assert abs(np.corrcoef(first.ravel(), other.ravel())[0, 1]) < 0.01
    assert (Twice().apply({}, jnp.ones(9))[0] == 1).all()


def test_rotated_products_depend_on_distance_alone():
    rotated = rotate(jnp.tile(random(8), (1, 10, 1)), jnp.arange(10)[None])[0]
    assert rotated[1] @ rotated[4] == pytest.approx(float(rotated[6] @ rotated[9]), abs=1e-4)
    assert rotated[1] @ rotated[4] != pytest.approx(float(rotated[1] @ rotated[2]), abs=1e-2)


@pytest.mark.parametrize("shape", [(1, 1, 1), (1, 8, 5), (300, 1, 5), (300, 200, 1), (300, 200, 3), (300, 3, 200)])
def test_bfloat16_products_run_at_any_shape(shape):
    """XLA rewrites products by their shape, and has no bfloat16 kernel for some of the results."""
    rows, inputs, outputs = shape
    left, right = np.ones((rows, inputs), np.float32), np.ones((inputs, outputs), np.float32)
    gradients = jax.jit(jax.grad(lambda *pair: matmul(*pair, jnp.bfloat16).sum(), (0, 1)))(left, right)
    assert (gradients[0] == outputs).all()
    assert (gradients[1] == rows).all()
