"""Read a file or a folder, whatever its format."""

import io
from collections.abc import Iterator
from pathlib import Path

from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.formats.cec import read_cec
from eventx_jax.formats.jsonl import read_jsonl
from eventx_jax.formats.text import decode

LABELLED_SUFFIXES = (".jsonl", ".ndjson", ".json", ".xml")
SUFFIXES = (*LABELLED_SUFFIXES, ".txt")


def read(path: str | Path, labelled: bool = True) -> Iterator[Document]:
    """The documents in a file, or in the files under a folder. Plain text is read only when not `labelled`."""
    for file in list_files(Path(path), LABELLED_SUFFIXES if labelled else SUFFIXES):
        if file.suffix.lower() == ".xml":
            yield read_cec(file)
        else:
            yield from read_bytes(file.read_bytes(), str(file), labelled or file.suffix.lower() in LABELLED_SUFFIXES, labelled)


def read_bytes(data: bytes, source: str, is_jsonl: bool, labelled: bool) -> Iterator[Document]:
    text = decode(data, source)
    if is_jsonl or text.lstrip().startswith('{"'):
        yield from read_jsonl(io.StringIO(text, newline=None), source, labelled)
    else:
        yield Document(id=source, text=text)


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
