"""`python -m eventx_jax` is the `eventx` command."""

import sys

from eventx_jax.cli import run

if __name__ == "__main__":
    sys.exit(run())
