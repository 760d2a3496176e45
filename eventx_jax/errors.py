"""The errors that users see as one message, with no traceback."""

from collections.abc import Iterator
from contextlib import contextmanager


class EventXError(Exception):
    """Bad input. The message names the file, the place and the fix."""


class Terminated(Exception):
    """Training was sent SIGTERM, and has saved its state."""


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """Round the import of an optional library."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise EventXError(f"this needs {error.name}: pip install 'eventx-jax[{extra}]'") from None
