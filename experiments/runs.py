"""Train a preset in a process of its own, unless that run is finished. A stopped one resumes."""

import subprocess
import sys
from pathlib import Path

from eventx_jax.config import load_settings
from eventx_jax.training.run_folder import RunFolder

TRAIN = Path(__file__).parent.parent / "train.py"


def trained(preset: str, workdir: Path, overrides: dict[str, object]) -> RunFolder:
    folder = RunFolder(workdir)
    record = folder.read()
    if not (record and record.finished and record.settings == load_settings(preset, overrides)):
        changes = [f"--config.{key}={value}" for key, value in overrides.items()]
        if status := subprocess.call([sys.executable, TRAIN, "--config", preset, "--workdir", workdir, *changes]):
            sys.exit(status)
    return folder
