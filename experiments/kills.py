"""SIGKILL training and extraction at random moments, and compare with unbroken runs: python -m experiments.kills"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import eventx_jax as ex
from benchmarks.commands import EVENTX
from benchmarks.inputs import saved
from eventx_jax.corpora.packaged import DEMO_CORPUS


def kill_repeatedly(command: list, kills: int, progress: Callable[[], object], moment: Callable[[int], object]) -> None:
    """Each attempt is killed at a `moment` after it has made some `progress`; then the last is left to finish."""
    for number in range(kills):
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            before = progress()
            while progress() == before and process.poll() is None:
                time.sleep(0.002)
            moment(number)
            if process.poll() is not None:
                sys.exit(f"the job ended by itself, with status {process.returncode}, before kill {number + 1}")
            process.kill()
    subprocess.run(command, check=True, stderr=subprocess.DEVNULL)


def training(folder: Path, kills: int, rng: random.Random) -> bool:
    command = [*EVENTX, "train", "--config", "demo", f"--config.train.epochs={4 * kills}", "--workdir"]
    whole, broken = folder / "whole", folder / "broken"
    subprocess.run([*command, whole], check=True, stderr=subprocess.DEVNULL)

    def moment(number: int) -> None:
        # Every other kill waits for a checkpoint to be half written.
        deadline = time.monotonic() + 10
        while number % 2 and not any(broken.glob("checkpoints/*tmp*")) and time.monotonic() < deadline:
            time.sleep(0.001)
        time.sleep(rng.uniform(0, 0.03 if number % 2 else 0.4))

    def result(run: Path) -> tuple:
        lines = [json.loads(line) | {"seconds": 0} for line in (run / "metrics.jsonl").read_text().splitlines()]
        return lines, {path.name: path.read_bytes() for path in (run / "model").iterdir()}

    kill_repeatedly(
        [*command, broken], kills, lambda: [each.read_bytes() for each in broken.glob("metrics.jsonl")], moment
    )
    return result(whole) == result(broken)


def extraction(folder: Path, kills: int, rng: random.Random) -> bool:
    """With the model that `training` left."""
    reports = list(ex.read(DEMO_CORPUS))
    source = saved(folder / "in.jsonl", (rng.choice(reports) for _ in range(3000 * (kills + 2))))
    command: list = [*EVENTX, "extract", source, "--model", folder / "whole", "-o"]
    subprocess.run([*command, folder / "whole.jsonl"], check=True)

    def written() -> int:
        return sum(path.stat().st_size for path in folder.glob(".broken.jsonl.partial/*.jsonl"))

    kill_repeatedly([*command, folder / "broken.jsonl"], kills, written, lambda _: time.sleep(rng.uniform(0, 0.8)))
    return (folder / "whole.jsonl").read_bytes() == (folder / "broken.jsonl").read_bytes()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=20)
    kills, rng = parser.parse_args().kills, random.Random(0)
    with tempfile.TemporaryDirectory() as scratch:
        for job in (training, extraction):
            if not job(Path(scratch), kills, rng):
                sys.exit(f"After {kills} kills, {job.__name__} gave another result")
            print(f"After {kills} kills, {job.__name__} gave the same bytes as an unbroken run", flush=True)


if __name__ == "__main__":
    main()
