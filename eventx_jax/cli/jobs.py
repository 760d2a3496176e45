"""What `extract` and `incidents` share: their options for input and scale, and running a model over that input."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from eventx_jax.bulk.job import Job
from eventx_jax.bulk.journal import Journal
from eventx_jax.cli.files import add_input_arguments, good_documents, input_options
from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.formats.notes import Notes, noting_unread
from eventx_jax.formats.reading import Reader
from eventx_jax.formats.source import Options
from eventx_jax.formats.writing import check_output, is_packed, is_stream
from eventx_jax.times.dates import parse_date


def add_report_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar="FILE_OR_DIR",
        help="text, tables, JSON, pages, feeds, Word, PDF or zip (default: standard input)",
    )
    parser.add_argument("--text", action="append", default=[], help="a text to read; may be repeated")
    add_input_arguments(parser)
    parser.add_argument(
        "--title-column", metavar="NAME", help="the column or key with a headline to put before the text"
    )
    parser.add_argument("--date", metavar="YYYY-MM-DD", help="of the reports that have none; times get values from it")
    parser.add_argument(
        "--date-column", metavar="NAME", help="the column or key with each report's date (default: a usual name)"
    )


def add_model_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--model", type=Path, help="a model folder (default: the shipped ones, for Chinese and English)"
    )
    parser.add_argument(
        "--min-score", type=float, metavar="X", help="keep what scores X or more (default: the model's own thresholds)"
    )
    parser.add_argument(
        "--batch-tokens", type=int, metavar="N", help="the most that a device is given at once (default: what suits it)"
    )


def add_ray_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--ray", nargs="?", const="local", metavar="ADDRESS", help="run on Ray (without ADDRESS, start it here)"
    )
    parser.add_argument("--workers", type=int, metavar="N", help="on Ray (default: one for each GPU, or else each CPU)")


def job_from(options: Namespace, defaults: Options, notes: Notes) -> Job:
    reading = replace(
        input_options(options, defaults),
        title_column=options.title_column,
        date_column=options.date_column,
        date=options.date,
    )
    reader = Reader(reading, notes)
    files = [file for path in options.paths for file in reader.files(path)]
    return Job(options.text, files, reading, options.model, options.min_score, batch_tokens=options.batch_tokens)


def run_job(job: Job, options: Namespace, form: str, notes: Notes, write: Callable[[Iterable[Document]], None]) -> None:
    """`write` is given every result, in the order of the input, and puts them in the output as `form`."""
    output = options.output
    check_output(output, form, [*job.files, *job.model_files()], job.reads_stdin)
    check_job(job, options)

    def watched(results: Iterable[Document]) -> Iterator[Document]:
        from tqdm import tqdm

        shown_as_they_come = not job.incidents and not output and sys.stdout.isatty()
        results = noting_unread(results, notes)
        yield from tqdm(results, unit=" documents", delay=2, leave=False, disable=shown_as_they_come or None)

    if options.ray:
        from eventx_jax.bulk.cluster import extract_on_ray

        with closing(extract_on_ray(job, options.ray, options.workers, notes)) as results:
            write(watched(good_documents(results, notes, output)))
    else:
        documents = _started(good_documents(job.documents(notes), notes, output))
        if output and not is_stream(output) and (fingerprint := job.fingerprint()):
            with Journal.beside(output, fingerprint) as journal:
                extractor = job.load()
                remaining = journal.remaining(extractor, documents, notes)
                is_output_as_it_is = form == "jsonl" and not job.incidents and not is_packed(output)
                journal.finish(watched(extractor.pipe(remaining)), None if is_output_as_it_is else write)
        else:
            write(watched(job.load().pipe(documents)))
    notes.finish()


def check_job(job: Job, options: Namespace) -> None:
    if options.date and not parse_date(options.date):
        raise EventXError(f"--date {options.date}: not a date; write it year first, as 2024-01-02")
    if job.reads_stdin and sys.stdin.isatty():
        advice = "; --example reads a few invented articles" if job.incidents else ""
        raise EventXError(f"nothing to read: give files, --text, or pipe text in{advice}")
    if options.ray and (job.texts or not job.files):
        raise EventXError("--ray reads files and folders only; name them before it")
    if options.workers is not None and (not options.ray or options.workers < 1):
        raise EventXError("--workers takes a number from 1, and needs --ray")


def _started(documents: Iterator[Document]) -> Iterator[Document]:
    """With the first one read, so that an input of no use is refused before a model is loaded for it."""
    return chain(list(islice(documents, 1)), documents)
