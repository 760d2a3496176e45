"""Bytes to text."""

import math

from charset_normalizer import from_bytes

from eventx_jax.errors import EventXError

# In order of trust. The library's own ranking takes some short or emoji-laden UTF-8 for GBK, and with no list at all it
# misreads a quarter of GBK news.
ENCODINGS = ["utf_8", "utf_16", "gb18030"]


def decode(data: bytes, source: str) -> str:
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    if not matches:
        raise EventXError(f"{source}: not text in UTF-8, UTF-16 or GBK; save it as UTF-8")
    return str(min(matches, key=lambda match: ENCODINGS.index(match.encoding)))
