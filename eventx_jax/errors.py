"""The error that users see as one message, with no traceback."""


class EventXError(Exception):
    """Bad input. The message names the file, the place and the fix."""
