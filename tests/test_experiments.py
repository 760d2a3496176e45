import numpy as np

from experiments.prune import fewer_units


def test_pruning_drops_the_units_that_others_can_stand_in_for():
    rng = np.random.default_rng(0)
    free = rng.normal(1, 1, (500, 3))
    units = np.column_stack([np.zeros(500), free, 2 * free[:, 0] - free[:, 1] + 3])
    kernel = rng.normal(size=(5, 4))
    kept, fitted, offset = fewer_units(units, kernel, 3)
    assert len(kept) == 3
    np.testing.assert_allclose(units[:, kept] @ fitted + offset, units @ kernel, atol=0.01)
