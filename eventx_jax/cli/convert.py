"""Write documents and their events in another format."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from eventx_jax.cli.files import add_input_arguments, add_output_arguments, good_documents
from eventx_jax.formats.files import Reader
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.writing import check_output, choose_form, write


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a file or folder")
    add_input_arguments(parser)
    add_output_arguments(parser)


def run(options: Namespace) -> None:
    reader = Reader(plain=True, form=options.form, text_column=options.text_column, notes=Notes(keep_going=True))
    form = choose_form(options.to, options.output)
    files = [file for path in options.paths for file in reader.files(path)]
    check_output(options.output, form, files)
    documents = (record.document for file in files for record in reader.file_records(file))
    write(good_documents(documents, reader.notes), form, options.output, reader.notes)
    reader.notes.finish()
