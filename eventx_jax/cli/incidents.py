"""Turn news into a table, with one row for each real incident."""

import logging
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from eventx_jax.cli.files import add_output_arguments
from eventx_jax.cli.jobs import add_model_arguments, add_ray_arguments, add_report_arguments, job_from, run_job
from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.formats.catalogue import BY_NAME, FOR_RECORDS, FOR_ROWS
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.source import FOR_INCIDENTS
from eventx_jax.formats.spool import Spool
from eventx_jax.formats.writing import choose_form, write_stream

EXAMPLE = Path(__file__).with_name("invented_news.jsonl")

log = logging.getLogger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--example", action="store_true", help="read five invented articles that come with EventX")
    add_report_arguments(parser)
    add_model_arguments(parser)
    parser.add_argument(
        "--kind",
        dest="kinds",
        action="append",
        default=[],
        metavar="KIND",
        help="keep only such incidents, as fire or earthquake; may be repeated",
    )
    parser.add_argument(
        "--by-document", action="store_true", help="write each document with its own incidents, as JSON, and no rows"
    )
    add_output_arguments(parser, FOR_ROWS)
    add_ray_arguments(parser)


def run(options: Namespace) -> None:
    form = choose_form(options.to, options.output, FOR_RECORDS if options.by_document else FOR_ROWS)
    if options.by_document and form not in FOR_RECORDS:
        raise EventXError(f"--by-document writes {' or '.join(FOR_RECORDS)}, not {form}")
    if options.example:
        if options.paths or options.text:
            raise EventXError("--example reads its own articles; leave it out to read yours")
        log.info("These articles are invented. None of it happened.")
        options.paths = [EXAMPLE]
    notes = Notes(keep_going=True)
    job = replace(job_from(options, FOR_INCIDENTS, notes), incidents=True, kinds=tuple(options.kinds))
    write = _write_documents if options.by_document else _write_rows
    run_job(job, options, form, notes, lambda results: write(results, form, options.output, notes))


def _write_rows(results: Iterable[Document], form: str, output: Path | None, notes: Notes) -> None:
    from eventx_jax.merging.rows import merge
    from eventx_jax.render.incident_page import quoted_rows

    rows = quoted_rows(results) if BY_NAME[form].quotes_sources else merge(results)
    write_stream(FOR_ROWS[form](rows, notes), output)
    if not rows and (output or form != "table"):  # a table on the screen says so itself
        log.info("No incidents were found")


def _write_documents(results: Iterable[Document], form: str, output: Path | None, notes: Notes) -> None:
    from eventx_jax.merging.rows import with_stories

    # An incident's story is known only after the last document.
    with Spool[Document]() as waiting:
        for result in results:
            waiting.add(result)
        # With no `events`: an empty list would say that the text has none.
        records = (document.to_input() for document in with_stories(lambda: waiting))
        write_stream(FOR_RECORDS[form](records, notes), output)
