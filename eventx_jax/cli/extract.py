"""Find the events in a text, in files, or in standard input."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from eventx_jax.cli.files import add_output_arguments
from eventx_jax.cli.jobs import add_model_arguments, add_ray_arguments, add_report_arguments, job_from, run_job
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.source import FOR_EXTRACTION
from eventx_jax.formats.writing import choose_form, write


def add_arguments(parser: ArgumentParser) -> None:
    add_report_arguments(parser)
    add_model_arguments(parser)
    parser.add_argument(
        "--type",
        dest="types",
        action="append",
        default=[],
        metavar="TYPE",
        help="keep only such events; may be repeated",
    )
    parser.add_argument("--facts", action="store_true", help="keep only what is told as having happened")
    parser.add_argument("--explain", action="store_true", help="list the features behind the noun recogniser's events")
    add_output_arguments(parser)
    add_ray_arguments(parser)


def run(options: Namespace) -> None:
    form, notes = choose_form(options.to, options.output), Notes(keep_going=True)
    job = job_from(options, FOR_EXTRACTION, notes)
    job = replace(job, explain=options.explain, types=tuple(options.types), facts=options.facts)
    run_job(job, options, form, notes, lambda results: write(results, form, options.output, notes))
