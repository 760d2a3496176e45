import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax.experimental.compilation_cache import compilation_cache

from eventx_jax import programs
from eventx_jax.programs import Program, remembered


def set_jax_cache(folder):
    compilation_cache.set_cache_dir(folder)
    compilation_cache.reset_cache()


@pytest.fixture
def scaling(tmp_path, monkeypatch):
    """Make a program as a new process would. `traces` lists the factors that it was traced with."""
    monkeypatch.setenv("EVENTX_CACHE", str(tmp_path))
    before = jax.config.jax_compilation_cache_dir
    set_jax_cache(None)

    def make(factor):
        return Program(lambda values: make.traces.append(factor) or factor * jnp.abs(values), factor)

    make.traces = []
    yield make
    set_jax_cache(before)


def test_a_kept_program_serves_only_its_own_settings_shapes_and_source(scaling, monkeypatch):
    ones = np.ones(3, np.float32)
    assert [scaling(factor)(ones).tolist() for factor in (2, 2, 3)] == [[2] * 3, [2] * 3, [3] * 3]
    assert scaling.traces == [2, 3]
    assert scaling(2)(ones[:2]).shape == (2,)
    assert scaling(2)(ones.astype(np.int32)).dtype == np.int32
    monkeypatch.setattr(programs, "_installation", lambda: "another release")
    scaling(3)(ones)
    assert scaling.traces == [2, 3, 2, 2, 3]


@pytest.mark.parametrize("damage", [lambda _: b"", lambda data: data[:-9], lambda data: data[:99] + b"??" + data[101:]])
def test_a_damaged_program_is_made_again(scaling, tmp_path, damage):
    scaling(2)(np.float32(1))
    (kept,) = tmp_path.glob("compiled/*")
    kept.write_bytes(damage(kept.read_bytes()))
    assert [scaling(2)(np.float32(1)) for _ in range(2)] == [2, 2]
    assert scaling.traces == [2, 2]


def test_a_cache_that_cannot_be_written_only_costs_time(scaling, tmp_path):
    (tmp_path / "compiled").touch()
    assert scaling(2)(np.float32(1)) == 2
    assert [remembered(lambda each=each: each, "one name") for each in (1, 2)] == [1, 2]


def test_nothing_is_kept_beside_jaxs_own_cache(scaling, tmp_path):
    set_jax_cache(str(tmp_path / "theirs"))
    assert [scaling(2)(np.float32(1)) for _ in range(3)] == [2, 2, 2]
    assert not (tmp_path / "compiled").exists()
