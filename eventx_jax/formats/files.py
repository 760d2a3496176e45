"""Read a file or a folder, whatever its format."""

import gzip
import io
import re
import zlib
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import IO

from eventx_jax.document import MAX_CHARACTERS, Document
from eventx_jax.errors import EventXError
from eventx_jax.formats.cec import read_cec
from eventx_jax.formats.jsonl import read_jsonl
from eventx_jax.formats.text import decode

LABELLED_SUFFIXES = (".jsonl", ".ndjson", ".json", ".xml")
SUFFIXES = (*LABELLED_SUFFIXES, ".txt")
TABLE_SUFFIXES = (".csv", ".tsv", ".xls", ".xlsx")
BLOCK_BYTES = 1 << 20
JSON_OBJECT = re.compile(r'\s*\{\s*"')


def read(path: str | Path, labelled: bool = True) -> Iterator[Document]:
    """The documents in a file, or in the files under a folder.

    Unless `labelled`, plain text is read too, as one document a file, and the events in JSONL are ignored.
    """
    for file in list_files(Path(path), LABELLED_SUFFIXES if labelled else SUFFIXES):
        suffix = _suffix(file)
        if suffix == ".xml":
            yield read_cec(file)
        elif suffix in TABLE_SUFFIXES:
            raise EventXError(
                f'{file}: tables are not read; save the texts as JSONL, with {{"text": "…"}} on each line'
            )
        else:
            try:
                with gzip.open(file) if file.suffix.lower() == ".gz" else file.open("rb") as stream:
                    yield from read_stream(stream, str(file), labelled, is_jsonl=suffix in LABELLED_SUFFIXES)
            except (gzip.BadGzipFile, EOFError, zlib.error) as error:
                raise EventXError(f"{file}: a damaged gzip file ({error})") from None


def read_stream(
    stream: IO[bytes] | gzip.GzipFile, source: str, labelled: bool, is_jsonl: bool = False
) -> Iterator[Document]:
    """JSONL is read as it is needed. Plain text is one document."""
    blocks = _blocks(stream, source)
    text = next(blocks, "")
    if labelled or is_jsonl or JSON_OBJECT.match(text):
        lines = (line for block in chain([text], blocks) for line in io.StringIO(block, newline=None))
        yield from read_jsonl(lines, source, labelled)
        return
    for block in blocks:
        if len(text := text + block) > MAX_CHARACTERS:
            break
    try:
        yield Document(id=source, text=text)
    except EventXError as error:
        raise EventXError(f"{source}: {error}") from None


def _blocks(stream: IO[bytes] | gzip.GzipFile, source: str) -> Iterator[str]:
    while block := stream.read(BLOCK_BYTES):
        # A block ends at a newline, except in UTF-16, where that byte can be half of any character.
        yield decode(
            block + (stream.read() if block.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else stream.readline()), source
        )


def _suffix(file: Path) -> str:
    return Path(file.name.lower().removesuffix(".gz")).suffix


def list_files(path: Path, suffixes: tuple[str, ...]) -> list[Path]:
    if not path.exists():
        raise EventXError(f"{path}: no such file or folder")
    if not path.is_dir():
        return [path]
    files = [
        file
        for file in sorted(path.rglob("*"))
        if _suffix(file) in suffixes
        and file.is_file()
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    ]
    if not files:
        raise EventXError(f"{path}: the folder has no {', '.join(suffixes)} files")
    return files
