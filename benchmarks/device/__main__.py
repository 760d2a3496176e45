"""Check that JAX's device agrees with the CPU, and time it beside PyTorch: python -m benchmarks.device

It needs no network or corpus, and exits with 1 if a check fails.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from .. import turns
from ..tables import markdown


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"  # or JAX would leave PyTorch a quarter of a GPU's memory
    from eventx_jax.devices import matmul_dtype, reuse_memory

    reuse_memory()
    import jax

    from ..peer import DEVICE
    from .agreement import checks
    from .materials import random_bert
    from .timing import comparisons

    device = jax.local_devices()[0]
    print(
        f"JAX: {jax.local_device_count()} × {device.device_kind}, in {matmul_dtype('auto')}. PyTorch: one {DEVICE}.\n"
    )
    with tempfile.TemporaryDirectory() as scratch:
        done = list(checks(random_bert(Path(scratch, "small"), layers=2), Path(scratch)))
        rows = ([name, f"{found:.4g}", f"{limit:g}", "yes" if passed else "NO"] for name, found, limit, passed in done)
        print(markdown(["Against the CPU in float32", "Found", "Limit", "Passed"], rows), flush=True)
        timed = comparisons(random_bert(Path(scratch, "base"), layers=12))
        print(markdown(turns.HEADERS, [row for each in timed for row in turns.compared(*each)]))
    sys.exit(not all(each.passed for each in done))


if __name__ == "__main__":
    main()
