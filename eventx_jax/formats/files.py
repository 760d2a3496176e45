"""Read a file or a folder, whatever its format."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.formats.cec import read_cec
from eventx_jax.formats.jsonl import read_jsonl
from eventx_jax.formats.text import decode

LABELLED_SUFFIXES = (".jsonl", ".ndjson", ".json", ".xml")
SUFFIXES = (*LABELLED_SUFFIXES, ".txt")
TABLE_SUFFIXES = (".csv", ".tsv", ".xls", ".xlsx")
JSON_OBJECT = re.compile(r'\s*\{\s*"')


def read(path: str | Path, labelled: bool = True) -> Iterator[Document]:
    """The documents in a file, or in the files under a folder.

    Unless `labelled`, plain text is read too, as one document a file, and the events in JSONL are ignored.
    """
    for file in list_files(Path(path), LABELLED_SUFFIXES if labelled else SUFFIXES):
        suffix = file.suffix.lower()
        if suffix == ".xml":
            yield read_cec(file)
        elif suffix in TABLE_SUFFIXES:
            raise EventXError(
                f'{file}: tables are not read; save the texts as JSONL, with {{"text": "…"}} on each line'
            )
        else:
            with file.open("rb") as stream:
                yield from read_stream(stream, str(file), labelled, is_jsonl=suffix in LABELLED_SUFFIXES)


def read_stream(stream: BinaryIO, source: str, labelled: bool, is_jsonl: bool = False) -> Iterator[Document]:
    text = decode(stream.read(), source)
    if labelled or is_jsonl or JSON_OBJECT.match(text):
        yield from read_jsonl(io.StringIO(text, newline=None), source, labelled)
        return
    try:
        yield Document(id=source, text=text)
    except EventXError as error:
        raise EventXError(f"{source}: {error}") from None


def list_files(path: Path, suffixes: tuple[str, ...]) -> list[Path]:
    if not path.exists():
        raise EventXError(f"{path}: no such file or folder")
    if not path.is_dir():
        return [path]
    files = [
        file
        for file in sorted(path.rglob("*"))
        if file.suffix.lower() in suffixes
        and file.is_file()
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    ]
    if not files:
        raise EventXError(f"{path}: the folder has no {', '.join(suffixes)} files")
    return files
