import jax.numpy as jnp
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from eventx_jax.layers import crf
from eventx_jax.models.neural.tags import only_legal, read_spans, write_span


def spans(tags, segments):
    return list(zip(*(each.tolist() for each in read_spans(np.array([tags]), np.array([segments]))[1:]), strict=True))


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(1, 3), st.integers(0, 2)), max_size=8))
def test_written_spans_are_read_back(wanted):
    tags = np.zeros(12, int)
    written = {
        (first, first + size, label)
        for first, size, label in wanted
        if write_span(tags, first, first + size - 1, label)
    }
    assert spans(tags, [1] * 12) == sorted(written)


def test_no_span_crosses_from_one_window_to_the_next():
    assert spans([1, 2, 2, 2, 4], [1, 1, 2, 2, 2]) == [(0, 2, 0), (2, 4, 0), (4, 5, 1)]


def test_only_legal_paths_are_decoded():
    emissions = jnp.array([[[0, 1, 5, 0, 0], [0, 0, 2, 0, 2.5]]])
    free, segments = crf.Transitions(jnp.zeros(5), jnp.zeros((5, 5))), jnp.ones((1, 2), int)
    assert crf.viterbi(emissions, free, segments).tolist() == [[2, 4]]
    assert crf.viterbi(emissions, only_legal(free), segments).tolist() == [[1, 2]]
