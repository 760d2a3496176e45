"""Time training and extraction in EventX and in PyTorch at both precisions: python -m benchmarks cec runs/cec/model"""

import argparse
import json
import subprocess
import sys
from contextlib import ExitStack
from statistics import median

from eventx_jax.render.terminal import table

SIDES = {"eventx": "EventX", "float32": "PyTorch float32", "bfloat16": "PyTorch bfloat16"}
HEADERS = ("job", "side", "seconds", "chars/s", "speed-up", "compile s", "peak GB")


def measure(options: argparse.Namespace, job: str) -> list[list[str]]:
    """The sides take turns, so that a busy spell on the machine slows them all. The first pass is a warm-up."""
    passes: dict[str, list[dict[str, float]]] = {side: [] for side in SIDES}
    with ExitStack() as stack:
        workers = {}
        for _ in range(options.passes + 1):
            for side in SIDES:
                if side not in workers:
                    command = [
                        sys.executable,
                        "-m",
                        "benchmarks.worker",
                        options.config,
                        options.model,
                        job,
                        side,
                        str(options.characters),
                    ]
                    workers[side] = stack.enter_context(
                        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
                    )
                request, reply = workers[side].stdin, workers[side].stdout
                assert request is not None
                assert reply is not None
                request.write(b"\n")
                request.flush()
                passes[side].append(json.loads(reply.readline() or sys.exit(f"the {SIDES[side]} worker failed")))

    seconds = {side: median(each["seconds"] for each in passes[side][1:]) for side in SIDES}
    best_peer = min(seconds["float32"], seconds["bfloat16"])
    return [
        [
            job,
            name,
            f"{seconds[side]:.2f}",
            f"{passes[side][-1]['characters'] / seconds[side]:,.0f}",
            f"{best_peer / seconds[side]:.2f}",
            f"{passes[side][-1]['compile']:.1f}" if side == "eventx" else "",
            f"{passes[side][-1]['peak'] / 1e9:.2f}",
        ]
        for side, name in SIDES.items()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config")
    parser.add_argument("model", help="a model folder trained with that config")
    parser.add_argument("--characters", type=int, default=100_000, help="of the training set, in each pass")
    parser.add_argument("--passes", type=int, default=5)
    parser.add_argument("--jobs", nargs="+", choices=("train", "extract"), default=["train", "extract"])
    options = parser.parse_args()
    print(table(HEADERS, [row for job in options.jobs for row in measure(options, job)], numeric=HEADERS[2:]))


if __name__ == "__main__":
    main()
