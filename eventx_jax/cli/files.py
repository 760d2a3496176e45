"""The options and the handling of files that several commands share."""

from argparse import ArgumentParser, Namespace
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.formats.catalogue import READABLE, WRITABLE
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.source import Options
from eventx_jax.formats.writing import by_suffix, holds_data


def add_input_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--from", dest="form", choices=READABLE, metavar="FORMAT", help="%(choices)s (default: recognised)"
    )
    parser.add_argument("--encoding", metavar="NAME", help="such as gb18030 or big5 (default: recognised)")
    parser.add_argument("--text-column", metavar="NAME", help="the column or key that holds the text")


def input_options(given: Namespace, defaults: Options) -> Options:
    return replace(defaults, form=given.form, encoding=given.encoding, text_column=given.text_column)


def add_output_arguments(parser: ArgumentParser, forms: Collection[str] = WRITABLE) -> None:
    or_folder = ", or folder for brat" if "brat" in forms else ""
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="OUT",
        help=f"write to this file ({', '.join(by_suffix(forms))}, perhaps with .gz){or_folder}",
    )
    parser.add_argument(
        "--to",
        choices=forms,
        metavar="FORMAT",
        help="%(choices)s (default: as OUT ends; a table on a terminal; otherwise jsonl)",
    )


def good_documents(documents: Iterable[Document], notes: Notes, output: Path | None) -> Iterator[Document]:
    """If every record is bad, or there is no text at all, the job fails before an empty result replaces a full one."""
    any_document = any_text = False
    for document in documents:
        any_document, any_text = True, any_text or bool(document.text.strip())
        yield document
    if notes.bad_count and not any_document:
        others = f"\nNone of the {notes.bad_count:,} records could be read." if notes.bad_count > 1 else ""
        raise EventXError(notes.bad[0] + others)
    if not any_text and holds_data(output):
        raise EventXError(f"the input has no text, so {output} is left as it was")
