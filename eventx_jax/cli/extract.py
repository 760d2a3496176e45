"""Find the events in a text, in files, or in standard input."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.storage import replacing

if TYPE_CHECKING:
    from eventx_jax.extractor import Extractor


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", type=Path, metavar="FILE_OR_DIR", help="text, JSONL or CEC XML (default: standard input)"
    )
    parser.add_argument("--text", action="append", default=[], help="a text to read; may be repeated")
    parser.add_argument("--model", type=Path, help="a model folder (default: the shipped model, for Chinese news)")
    parser.add_argument(
        "--min-score", type=float, metavar="X", help="keep what scores X or more (default: the model's own thresholds)"
    )
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help="write to this file")
    parser.add_argument("--to", choices=("jsonl", "table"), help="default: a table on a terminal, otherwise JSONL")


def load_model(folder: Path | None, min_score: float | None = None) -> "Extractor":
    from eventx_jax.devices import reuse_memory

    reuse_memory()
    from eventx_jax.extractor import load

    return load(folder, min_score=min_score)


def run(options: Namespace) -> None:
    from tqdm import tqdm

    from eventx_jax.formats.files import SUFFIXES, list_files

    files = [file for path in options.paths for file in list_files(path, SUFFIXES)]
    output = options.output
    if output and output.is_dir():
        raise EventXError(f"{output}: is a folder; -o takes a file name")
    if output and output.exists() and any(output.samefile(file) for file in files):
        raise EventXError(f"{output}: is also an input, and would be overwritten; pass another -o")
    if not (files or options.text) and sys.stdin.isatty():
        raise EventXError("nothing to read: give files, --text, or pipe text in")

    on_terminal = not output and sys.stdout.isatty()
    documents = load_model(options.model, options.min_score).pipe(_inputs(options.text, files))
    with tqdm(documents, unit=" documents", delay=2, leave=False, disable=on_terminal or None) as results:
        lines = _lines(results, options.to or ("table" if on_terminal else "jsonl"))
        if not output:
            sys.stdout.buffer.writelines(lines)
        elif output.exists() and not output.is_file():  # a device or a pipe cannot be replaced
            with output.open("wb") as stream:
                stream.writelines(lines)
        else:
            with replacing(output) as draft, draft.open("wb") as stream:
                stream.writelines(lines)


def _inputs(texts: list[str], files: list[Path]) -> Iterator[Document]:
    from eventx_jax.formats.files import read, read_stream

    yield from (Document(text=text) for text in texts)
    for file in files:
        yield from read(file, labelled=False)
    if not (texts or files):
        yield from read_stream(sys.stdin.buffer, "stdin", labelled=False)


def _lines(documents: Iterable[Document], form: str) -> Iterator[bytes]:
    if form == "table":
        from eventx_jax.render.events import event_table

        return (event_table(document).encode("utf-8", "backslashreplace") for document in documents)
    from eventx_jax.formats.jsonl import to_line

    return map(to_line, documents)
