"""What can be shown of accelerators on a machine that has none."""

import json
import os
import re
import subprocess
import sys
from types import SimpleNamespace

import jax
import jax.numpy as jnp
import numpy as np
import pytest

import eventx_jax as ex
from eventx_jax import devices
from eventx_jax.layers.blocks import attend_by_heads, same_window
from eventx_jax.programs import Program
from tests.many_devices import NETWORKS, step_arguments
from tests.networks import tiny_model
from tests.quick import QUICK_FLAGS
from tests.samples import gist, rich_documents

H100 = SimpleNamespace(platform="gpu", compute_capability="9.0")


@pytest.fixture
def as_on_a_gpu(monkeypatch):
    chosen = devices.policy_for(H100)
    monkeypatch.setattr(devices, "policy_for", lambda _: chosen)


@pytest.mark.parametrize(("capability", "expected"), [("7.5", False), ("8.0", True), ("12.0", True), ("gfx90a", True)])
def test_gpus_take_bfloat16_from_ampere_on(capability, expected):
    assert devices.policy_for(SimpleNamespace(platform="gpu", compute_capability=capability)).has_bfloat16 == expected
    assert devices.policy_for(SimpleNamespace(platform="tpu")).has_bfloat16


def test_a_mesh_builds_from_devices_of_two_slices():
    class Card:
        platform, device_kind, num_cores = "gpu", "NVIDIA H100", 1

        def __init__(self, number):
            self.id, self.slice_index, self.process_index = number, number // 2, number // 2

    cards = list(map(Card, range(4)))
    with pytest.raises(ValueError, match="slice"):
        jax.make_mesh((4,), ("rows",), devices=cards)
    assert devices.mesh_over(cards).device_ids.tolist() == [0, 1, 2, 3]


@pytest.mark.usefixtures("as_on_a_gpu")
@pytest.mark.parametrize("name", NETWORKS)
def test_training_and_extraction_lower_for_accelerators(name, encoder, monkeypatch):
    model, calls = tiny_model(name, encoder, dropout=0.1), {}

    def traced_only(program, *arguments):
        calls[program.jitted] = arguments
        shapes = jax.eval_shape(program.jitted, *arguments)
        return lambda *_: jax.tree.map(lambda each: np.zeros(each.shape, each.dtype), shapes)

    monkeypatch.setattr(Program, "loaded_for", traced_only)
    monkeypatch.setattr("eventx_jax.models.neural.batching.batch_shapes", lambda network: {(2, 16)})
    precision = "bfloat16" if name == "cec_literal" else "float32"
    model.finder(model.metadata.thresholds, precision).warm_up()
    assert calls
    stepper, arguments = step_arguments(model, precision)
    lowering = jax.export.export(stepper._step, platforms=("cuda", "tpu"))
    modules = [lowering(*arguments, stage="joint")]
    modules += [jax.export.export(each, platforms=("cuda", "tpu"))(*own) for each, own in calls.items()]
    text = "\n".join(each.mlir_module() for each in modules)
    products = [line for line in text.splitlines() if re.search(r"dot_general.*: \(tensor<[^>]*f32>", line)]
    assert products
    assert [line for line in products if "HIGHEST" not in line] == []
    assert "optimization_barrier" not in text


@pytest.mark.parametrize(("dtype", "tolerance"), [(jnp.float32, 1e-5), (jnp.bfloat16, 0.05)])
def test_an_accelerators_attention_equals_the_cpus(dtype, tolerance, request):
    arrays = np.random.default_rng(0).normal(size=(3, 2, 6, 2, 8)).astype(np.float32)
    segments = np.array([[1, 1, 2, 2, 2, 0], [0] * 6])

    def attended():
        return np.asarray(jax.jit(lambda: attend_by_heads(*arrays, same_window(segments), dtype))())

    expected = attended()
    request.getfixturevalue("as_on_a_gpu")
    found = attended()
    assert np.isfinite(found).all()
    np.testing.assert_allclose(found[segments > 0], expected[segments > 0], atol=tolerance)


def test_an_accelerators_policy_finds_the_same_events(span_run, request, monkeypatch, tmp_path):
    texts = [each.text for each in rich_documents()]
    expected = list(map(gist, ex.load(span_run, precision="float32").pipe(texts)))
    monkeypatch.setenv("EVENTX_CACHE", str(tmp_path))
    request.getfixturevalue("as_on_a_gpu")
    assert list(map(gist, ex.load(span_run, precision="float32").pipe(texts))) == expected != [[]] * len(texts)


def test_the_batch_size_can_be_chosen(span_run):
    assert ex.load(span_run, batch_tokens=200).finder.routes[0].finder.network.batch_rows == 3
    with pytest.raises(ex.EventXError, match="from 1 to"):
        ex.load(span_run, batch_tokens=0)


def test_eight_devices_give_one_devices_results_and_exchange_only_sums(encoder):
    command = [sys.executable, "-m", "tests.many_devices", str(encoder)]
    environment = os.environ | {"JAX_NUM_CPU_DEVICES": "8", "XLA_FLAGS": QUICK_FLAGS}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    reports, extracted = json.loads(done.stdout)
    assert list(reports) == NETWORKS
    for name, report in reports.items():
        assert report["exchanges"] == ["all-reduce"], name
        assert report["losses"][0] == pytest.approx(report["losses"][1], rel=1e-4), name
        assert report["difference"] < 1e-3 * report["change"], name
    for name, ((on_all, on_one), devices_used) in extracted.items():
        assert on_all == on_one, name
        assert any(each.get("incidents", each["events"]) for each in on_one), name
        assert devices_used == 8, name
