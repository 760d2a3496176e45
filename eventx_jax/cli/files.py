"""The options and the handling of files that several commands share."""

from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from pathlib import Path

from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.formats.files import FORM_SUFFIXES
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.writing import FORMS


def add_format_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--from", dest="form", choices=FORM_SUFFIXES, help="default: recognised from each file")


def add_input_arguments(parser: ArgumentParser) -> None:
    add_format_argument(parser)
    parser.add_argument("--text-column", metavar="NAME", help="the column or key that holds the text")


def add_output_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help="write to this file, or folder for brat")
    parser.add_argument(
        "--to",
        choices=FORMS,
        help="default: csv, html or parquet if OUT ends so; a table on a terminal; otherwise jsonl",
    )


def good_documents(documents: Iterable[Document], notes: Notes) -> Iterator[Document]:
    """If every record is bad, the job fails, so that an empty result replaces no earlier one."""
    document = None
    for document in documents:
        yield document
    if document is None and notes.bad_count:
        raise EventXError(
            notes.bad[0] + f"\nNone of the {notes.bad_count:,} records could be read." * (notes.bad_count > 1)
        )
