"""Looking into a run's folder, and stopping a run."""

import json

import pytest
from safetensors.numpy import load_file

from eventx_jax.cli import main
from eventx_jax.training.checkpoints import Checkpoints


def history(workdir):
    lines = map(json.loads, (workdir / "metrics.jsonl").read_text().splitlines())
    return [{key: value for key, value in line.items() if key != "seconds"} for line in lines]


def weights(workdir):
    return load_file(workdir / "model" / "weights.safetensors")


def snapshot(workdir):
    return {path: path.read_bytes() for path in workdir.rglob("*") if path.is_file() and path.name != ".lock"}


def stop_before_checkpoint(number, arguments):
    save = Checkpoints.save

    def stopping(self, state, position):
        if len(position.history) == number:
            raise KeyboardInterrupt
        save(self, state, position)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Checkpoints, "save", stopping)
        assert main(arguments) == 130
