"""Bytes to text, and text that can be bytes again."""

import gzip
import math
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from charset_normalizer import from_bytes

from eventx_jax.errors import EventXError
from eventx_jax.formats.notes import Notes

# In order of trust. The library's own ranking takes some short or emoji-laden UTF-8 for GBK, and with no list at all it
# misreads a quarter of GBK news.
ENCODINGS = ["utf_8", "utf_16", "gb18030"]
NOT_TEXT = "not text in UTF-8, UTF-16 or GBK; save it as UTF-8"
BLOCK_BYTES = 1 << 20
MAX_BYTES = 1 << 30  # of whatever must be read whole: a line, a JSON array, an XML or UTF-16 file, a workbook
SURROGATE = re.compile("[\ud800-\udfff]")

Stream = IO[bytes] | gzip.GzipFile


def decode(data: bytes, source: str) -> str:
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    if not matches:
        raise EventXError(f"{source}: {NOT_TEXT}")
    return str(min(matches, key=lambda match: ENCODINGS.index(match.encoding)))


def without_surrogates(text: str) -> str:
    """Half an emoji cannot be UTF-8. Its stand-in is one character too, so offsets hold."""
    return SURROGATE.sub("\ufffd", text)


def text_blocks(stream: Stream, source: str, notes: Notes | None) -> Iterator[str]:
    """With `notes`, each line is a record, and one with damaged bytes is rejected alone."""
    lines = 0
    while block := stream.read(BLOCK_BYTES):
        # A block ends at a newline, except in UTF-16, where that byte can be half of any character.
        is_utf16 = block.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
        block += stream.read(MAX_BYTES) if is_utf16 else stream.readline(MAX_BYTES)
        _check_size(len(block), source)
        try:
            yield decode(block, source)
        except EventXError:
            if notes is None or is_utf16:
                raise
            yield "".join(_whole_lines(block, lines + 1, source, notes))
        lines += block.count(b"\n")


def _whole_lines(block: bytes, first: int, source: str, notes: Notes) -> Iterator[str]:
    text = min(
        (block.decode(each, "replace") for each in ("utf-8-sig", "gb18030")), key=lambda each: each.count("\ufffd")
    )
    if text.count("\ufffd") > 10 + len(text) // 1000 or "\ufffd" in text.partition("\n")[0] * (first == 1):
        raise EventXError(f"{source}: {NOT_TEXT}")
    for number, line in enumerate(text.split("\n"), first):
        if "\ufffd" in line:
            notes.reject(f"{source}, line {number}: has bytes that are not text, as when a character is cut short")
        yield "\n" * (number > first) + line * ("\ufffd" not in line)


def read_text(path: Path) -> str:
    _check_size(path.stat().st_size, str(path))
    return decode(path.read_bytes(), str(path))


def _check_size(size: int, source: str) -> None:
    if size > MAX_BYTES:
        raise EventXError(f"{source}: over {MAX_BYTES:,} bytes would have to be read at once; split it")
