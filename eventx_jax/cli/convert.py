"""Write documents and their events in another format."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from eventx_jax.cli.files import add_input_arguments, add_output_arguments, good_documents, input_options
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.reading import Reader
from eventx_jax.formats.source import Options
from eventx_jax.formats.writing import check_output, choose_form, write


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a file or folder")
    add_input_arguments(parser)
    add_output_arguments(parser)


def run(options: Namespace) -> None:
    reader = Reader(input_options(options, Options(plain=True)), Notes(keep_going=True))
    form = choose_form(options.to, options.output)
    files = [file for path in options.paths for file in reader.files(path)]
    check_output(options.output, form, files)
    documents = (record.document for record in reader.file_records(files))
    write(good_documents(documents, reader.notes, options.output), form, options.output, reader.notes)
    reader.notes.finish()
