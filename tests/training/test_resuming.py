"""However a run is stopped, and on whatever devices it goes on, it ends as an unbroken one does."""

import os
import resource
import shutil
import signal
import socket
import subprocess

import numpy as np
import pytest

import eventx_jax as ex
from eventx_jax.cli import main
from eventx_jax.storage import recover
from eventx_jax.training.step import Stepper
from tests.samples import EVENTX, tiny_arguments
from tests.training.runs import history, snapshot, stop_before_checkpoint, weights


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    # Three rows a batch, which two devices cannot share evenly. SGD, since Adam magnifies rounding near zero.
    arguments = [*tiny_arguments(folder), "--config.train.batch_tokens=96", "--config.train.optimizer=sgd"]
    arguments += ["--config.train.trigger_epochs=0"]
    assert main([*arguments, "--workdir", str(folder / "run")]) == 0
    return arguments, folder / "run"


def assert_close(run, expected):
    assert [line["loss"] for line in history(run)] == pytest.approx(
        [line["loss"] for line in history(expected)], rel=1e-4
    )
    for name, each in weights(expected).items():
        np.testing.assert_allclose(weights(run)[name], each, atol=1e-5, err_msg=name)


def test_sigterm_saves_in_the_middle_of_an_epoch(tiny_run, tmp_path, capsys):
    whole, broken, run = tmp_path / "whole", tmp_path / "broken", Stepper.run
    tiny_run += ["--config.train.argument_epochs=0", "--config.train.batch_tokens=32"]
    assert main([*tiny_run, "--workdir", str(whole)]) == 0

    def signalled(self, state, examples, epoch, done):
        for progress in run(self, state, examples, epoch, done):
            if epoch.stage == "joint":
                signal.raise_signal(signal.SIGTERM)
            yield progress

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Stepper, "run", signalled)
        assert main([*tiny_run, "--workdir", str(broken)]) == 143
    assert main([*tiny_run, "--workdir", str(broken)]) == 0
    assert "Resuming after 1 epoch(s) and 1 step(s)" in capsys.readouterr().err
    assert history(broken) == history(whole)
    np.testing.assert_equal(weights(broken), weights(whole))


def test_a_full_disk_and_a_cut_checkpoint_leave_the_last_good_one(unbroken, tmp_path, capsys):
    arguments = [*unbroken[0], "--workdir", str(tmp_path)]
    stop_before_checkpoint(4, arguments)
    before, limits = snapshot(tmp_path), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, limits[1]))
    try:
        assert main(arguments) == 1
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "could not be written" in capsys.readouterr().err
    assert before.items() <= snapshot(tmp_path).items()

    latest = tmp_path / "checkpoints" / "3"
    largest = max((path for path in latest.rglob("*") if path.is_file()), key=lambda path: path.stat().st_size)
    largest.write_bytes(largest.read_bytes()[:1000])
    assert main(arguments) == 1
    said = capsys.readouterr().err
    assert f"{latest}: the checkpoint cannot be read" in said
    assert f"Delete the checkpoint {latest} and nothing else" in said
    shutil.rmtree(latest)
    assert main(arguments) == 0
    assert history(tmp_path) == history(unbroken[1])
    np.testing.assert_equal(weights(tmp_path), weights(unbroken[1]))


def test_a_model_caught_between_two_renames_is_put_back(unbroken, tmp_path):
    shutil.copytree(unbroken[1] / "model", tmp_path / ".eventx-killed" / "model.old")
    recover(tmp_path)
    assert list(tmp_path.iterdir()) == [tmp_path / "model"]
    assert ex.load(tmp_path)("").events == []


def test_two_processes_equal_one_and_their_run_resumes_on_other_devices(unbroken, tmp_path):
    arguments = [*EVENTX, *unbroken[0], "--workdir", tmp_path]
    with socket.create_server(("127.0.0.1", 0)) as probe:
        hosts = ["--coordinator", f"127.0.0.1:{probe.getsockname()[1]}", "--processes", "2", "--process-id"]
    environment = os.environ | {"JAX_PLATFORMS": "cpu"}
    processes = [
        subprocess.Popen([*arguments, *hosts, number], env=environment, stderr=subprocess.PIPE, text=True)
        for number in "01"
    ]
    try:
        said = ""
        while "joint 1/4" not in said and (line := processes[0].stderr.readline()):
            said += line
        processes[1].terminate()  # the other must stop with it
        said += "".join(each.communicate(timeout=120)[1] for each in processes)
    finally:
        for each in processes:
            each.kill()
    assert [each.returncode for each in processes] == [143, 143], said
    assert "on 2 cpu" in said

    done = subprocess.run(arguments, env=environment | {"JAX_NUM_CPU_DEVICES": "3"}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "on 3 cpu" in done.stderr
    assert "Resuming after" in done.stderr
    assert_close(tmp_path, unbroken[1])
