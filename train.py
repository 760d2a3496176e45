"""The same as `eventx train`."""

import sys

from eventx_jax.cli import main

if __name__ == "__main__":
    sys.exit(main(["train", *sys.argv[1:]]))
