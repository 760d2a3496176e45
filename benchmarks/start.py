"""Time a cold process, beside one that only imports JAX and runs one jitted addition: python -m benchmarks.start"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from statistics import median

from .commands import EVENTX
from .tables import markdown

BARE = [sys.executable, "-c", "import jax; jax.jit(lambda x: x + 1)(1.0).block_until_ready()"]
COMMANDS = {
    "`extract`, a Chinese sentence": ["extract", "--text", "昨晚，城东一仓库起火，2人受伤。"],
    "`extract`, an English sentence": ["extract", "--text", "A fire at a warehouse hurt two people last night."],
    "`incidents`, a Chinese sentence": ["incidents", "--text", "昨晚，佛山一仓库起火，2人受伤。"],
    "`incidents --example`": ["incidents", "--example"],
}


def seconds(command: list[str], cache: str) -> float:
    started = time.perf_counter()
    subprocess.run(command, env=os.environ | {"EVENTX_CACHE": cache}, check=True, capture_output=True)
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passes", type=int, default=7, help="of each side")
    passes = parser.parse_args().passes
    rows = []
    for name, arguments in COMMANDS.items():
        with tempfile.TemporaryDirectory() as cache:
            first = seconds(command := [*EVENTX, *arguments], cache)
            turns = [(seconds(command, cache), seconds(BARE, cache)) for _ in range(passes)]
        later, bare = map(median, zip(*turns, strict=True))
        rows.append([name, f"{bare:.2f}", *(f"{each:.2f} ({each / bare:.1f}×)" for each in (later, first))])
    print(markdown(["Seconds", "JAX alone", "EventX", "With an empty cache"], rows))


if __name__ == "__main__":
    main()
