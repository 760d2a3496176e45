"""Documents to a file, a folder or standard output, in any writable format."""

import logging
import sys
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from pathlib import Path

from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.formats.brat.writing import write_brat
from eventx_jax.formats.doccano import doccano_records
from eventx_jax.formats.event_rows import csv_lines
from eventx_jax.formats.jsonl import to_json, to_line
from eventx_jax.formats.label_studio import labelling_config, to_task
from eventx_jax.formats.notes import Notes
from eventx_jax.render.events import event_table
from eventx_jax.storage import replacing

log = logging.getLogger(__name__)


def _table(documents: Iterable[Document]) -> Iterator[bytes]:
    return (event_table(document).encode("utf-8", "backslashreplace") for document in documents)


def _html(documents: Iterable[Document]) -> Iterator[bytes]:
    from eventx_jax.render.page import page

    return page(documents)


def _parquet(documents: Iterable[Document]) -> Iterator[bytes]:
    from eventx_jax.formats.parquet import parquet_bytes

    return parquet_bytes(documents)


def _tasks(documents: Iterable[Document]) -> Iterator[bytes]:
    opening = b"[\n"
    for document in documents:
        yield opening + to_json(to_task(document))
        opening = b",\n"
    yield b"\n]\n" if opening == b",\n" else b"[]\n"
    log.info("For the project's labelling config, run: eventx convert THIS_FILE --to label-studio-config")


STREAMS: dict[str, Callable[[Iterable[Document]], Iterable[bytes]]] = {
    "jsonl": lambda documents: map(to_line, documents),
    "table": _table,
    "csv": csv_lines,
    "html": _html,
    "parquet": _parquet,
    "doccano": lambda documents: (to_json(record) + b"\n" for record in doccano_records(documents)),
    "label-studio": _tasks,
    "label-studio-config": lambda documents: [labelling_config(documents)],
}
FORMS = (*STREAMS, "brat")
BY_SUFFIX = {".csv": "csv", ".html": "html", ".htm": "html", ".parquet": "parquet"}


def choose_form(given: str | None, output: Path | None) -> str:
    if given:
        return given
    if output is None:
        return "table" if sys.stdout.isatty() else "jsonl"
    if output.suffix.lower() in (".xlsx", ".xls"):
        raise EventXError(f"{output}: workbooks are not written; name a .csv, which Excel opens")
    return BY_SUFFIX.get(output.suffix.lower(), "jsonl")


def check_output(output: Path | None, form: str, inputs: Iterable[Path]) -> None:
    if form == "parquet":
        import_module("eventx_jax.formats.parquet")  # a missing library is better found before the work than after
    if form == "brat":
        if output is None:
            raise EventXError("brat's files need a folder: pass -o FOLDER")
        if output.exists() and (not output.is_dir() or any(output.iterdir())):
            raise EventXError(f"{output}: already holds files, which may have corrections in them; pass a new folder")
    elif output and output.is_dir():
        raise EventXError(f"{output}: is a folder; -o takes a file name")
    elif output and output.exists() and any(output.samefile(file) for file in inputs):
        raise EventXError(f"{output}: is also an input, and would be overwritten; pass another -o")


def is_device(output: Path) -> bool:
    """Or a pipe. Neither can be replaced."""
    return output.exists() and not (output.is_file() or output.is_dir())


def write(documents: Iterable[Document], form: str, output: Path | None, notes: Notes) -> None:
    """A file or folder appears only when it is complete."""
    if form == "brat" and output:
        with replacing(output) as draft:
            write_brat(documents, draft, notes)
    else:
        write_stream(STREAMS[form](documents), output)


def write_stream(pieces: Iterable[bytes], output: Path | None) -> None:
    if output is None:
        sys.stdout.buffer.writelines(pieces)
    elif is_device(output):
        with output.open("wb") as stream:
            stream.writelines(pieces)
    else:
        with replacing(output) as draft, draft.open("wb") as stream:
            stream.writelines(pieces)
