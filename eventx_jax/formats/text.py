"""Bytes to text."""

from charset_normalizer import from_bytes

from eventx_jax.errors import EventXError

# Left to guess among all encodings, the library misreads about a quarter of GBK news.
ENCODINGS = ["utf_8", "utf_16", "gb18030"]


def decode(data: bytes, source: str) -> str:
    # threshold=1: unusual characters are no reason to refuse bytes that decode.
    match = from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0).best()
    if match is None:
        raise EventXError(f"{source}: not text in UTF-8, UTF-16 or GBK; save it as UTF-8")
    return str(match)
