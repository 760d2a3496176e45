from itertools import product

import jax
import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from eventx_jax.layers import crf

TAGS, WIDTH = 3, 6
log_partition, marginals, viterbi, loss = map(
    jax.jit, (crf.log_partition, crf.marginals, crf.viterbi, crf.negative_log_likelihood)
)


def all_paths(emissions, transitions):
    paths = np.array(list(product(range(TAGS), repeat=len(emissions))))
    scores = emissions[np.arange(len(emissions)), paths].sum(1) + transitions.start[paths[:, 0]]
    return paths, scores + transitions.step[paths[:, :-1], paths[:, 1:]].sum(1)


@given(
    st.integers(0, 999),
    st.lists(st.integers(1, 5), max_size=3).filter(lambda each: sum(each) <= WIDTH),
    st.sampled_from([1, 30]),
)
@example(0, [], 1)
@example(0, [1], 1)
def test_equals_brute_force(seed, lengths, scale):
    rng = np.random.default_rng(seed)
    emissions = scale * rng.normal(size=(1, WIDTH, TAGS))
    transitions = crf.Transitions(scale * rng.normal(size=TAGS), scale * rng.normal(size=(TAGS, TAGS)))
    tags = rng.integers(TAGS, size=(1, WIDTH))
    segments, best, expected = np.zeros((1, WIDTH), int), np.zeros(WIDTH, int), np.zeros((WIDTH, TAGS))
    total = gold = start = 0
    for number, length in enumerate(lengths, 1):
        part = slice(start, start := start + length)
        segments[0, part] = number
        paths, scores = all_paths(emissions[0, part], transitions)
        total += (partition := np.logaddexp.reduce(scores))
        gold += scores[(paths == tags[0, part]).all(1)].item()
        best[part] = paths[scores.argmax()]
        expected[part] = np.einsum("p,ptk->tk", np.exp(scores - partition), np.eye(TAGS)[paths])

    assert log_partition(emissions, transitions, segments).item() == pytest.approx(total, abs=1e-3)
    assert loss(emissions, transitions, segments, tags).item() == pytest.approx(total - gold, abs=1e-3)
    assert viterbi(emissions, transitions, segments)[0].tolist() == best.tolist()
    np.testing.assert_allclose(marginals(emissions, transitions, segments)[0], expected, atol=1e-4)
