"""The same as `eventx eval`."""

import sys

from eventx_jax.cli import main

if __name__ == "__main__":
    sys.exit(main(["eval", *sys.argv[1:]]))
