"""Have a large language model label texts with your own event types, to train on."""

import json
import logging
import math
from argparse import ArgumentParser, Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from eventx_jax.bulk.job import Job
from eventx_jax.cli.files import add_output_arguments, good_documents
from eventx_jax.cli.jobs import add_report_arguments, check_job, job_from
from eventx_jax.errors import EventXError, needing_extra
from eventx_jax.formats import read
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.reading import Reader
from eventx_jax.formats.source import FOR_EXTRACTION
from eventx_jax.formats.writing import check_output, choose_form, write

if TYPE_CHECKING:
    from eventx_jax.labelling.choosing import Task
    from eventx_jax.labelling.labeller import Labeller

FIXED_KEYS = ("model", "messages", "stream", "n")  # of a request
MOST_FAILURES_NAMED = 20

log = logging.getLogger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    add_report_arguments(parser)
    parser.add_argument("--schema", type=Path, required=True, metavar="TOML", help="your types, roles and attributes")
    add_output_arguments(parser)
    _add_server_arguments(parser)
    parser.set_defaults(batch_tokens=None)
    texts = parser.add_argument_group("which texts are sent")
    texts.add_argument("--limit", type=int, metavar="N", help="label as many as need N requests, cached or not")
    texts.add_argument("--model", type=Path, help="a model folder: take the texts that it is least sure of")
    texts.add_argument(
        "--skip",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="labelled data whose texts are passed over; may be repeated",
    )
    texts.add_argument(
        "--max-characters", type=int, default=2000, metavar="N", help="of text in a request (default: %(default)s)"
    )
    texts.add_argument("--dry-run", action="store_true", help="say how many requests it would make, and make none")
    parser.set_defaults(min_score=None, ray=None, workers=None)  # `extract`'s, which its shared checks read
    parser.epilog = "If the server needs a key, put it in EVENTX_LLM_KEY."


def _add_server_arguments(parser: ArgumentParser) -> None:
    server = parser.add_argument_group("the OpenAI-compatible server")
    server.add_argument("--llm", required=True, metavar="URL", help="its address, such as http://127.0.0.1:8080/v1")
    server.add_argument("--llm-model", required=True, metavar="NAME", help="its name for the language model")
    server.add_argument(
        "--llm-option",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a key of each request, such as temperature=0; null leaves one out; may be repeated",
    )
    server.add_argument("--parallel", type=int, default=4, metavar="N", help="requests at once (default: %(default)s)")
    server.add_argument("--timeout", type=float, default=300, metavar="SECONDS", help="default: %(default)s")
    server.add_argument("--retries", type=int, default=3, metavar="N", help="of each request (default: %(default)s)")
    server.add_argument("--proxy", metavar="URL", help="go through this proxy (default: none, whatever the system's)")


def run(options: Namespace) -> None:
    with needing_extra("label"):
        from eventx_jax.labelling.client import Client
    from eventx_jax.labelling.labeller import Labeller
    from eventx_jax.labelling.prompt import Prompt
    from eventx_jax.labelling.schema import read_schema

    _check_numbers(options)
    form, notes = choose_form(options.to, options.output), Notes(keep_going=True)
    job = job_from(options, FOR_EXTRACTION, notes)
    check_job(job, options)
    skipped = [file for path in options.skip for file in Reader().files(path)]
    check_output(options.output, form, [*job.files, *job.model_files(), *skipped, options.schema], job.reads_stdin)
    prompt = Prompt(read_schema(options.schema))

    with closing(Client(options.llm, options.timeout, options.retries, options.proxy)) as client:
        labeller = Labeller(client, options.llm_model, prompt, dict(map(_request_option, options.llm_option)))
        tasks = _choose(job, options, notes)
        unanswered = labeller.recall(tasks)
        _announce(labeller, len(tasks), unanswered)
        if options.dry_run:
            notes.finish()
            return
        labeller.ask(unanswered, options.parallel)

    documents = list(labeller.documents(tasks, notes))
    if documents:
        write(documents, form, options.output, notes)
    events = sum(len(each.events) for each in documents)
    log.info("Labelled %s of %s text(s), with %s event(s)", f"{len(documents):,}", f"{len(tasks):,}", f"{events:,}")
    _finish(labeller, tasks, notes, any_written=bool(documents))


def _check_numbers(options: Namespace) -> None:
    for name in ("limit", "max_characters", "parallel", "timeout"):
        if (value := getattr(options, name)) is not None and not 0 < value < math.inf:
            raise EventXError(f"--{name.replace('_', '-')} takes a number above 0")
    if options.retries < 0:
        raise EventXError("--retries takes a number from 0")
    if options.model and not options.limit:
        raise EventXError("--model picks among the texts, so it needs --limit to say how many")


def _request_option(given: str) -> tuple[str, Any]:
    name, equals, value = given.partition("=")
    if not (name and equals) or name in FIXED_KEYS:
        raise EventXError(f"--llm-option takes NAME=VALUE, such as temperature=0, for any but {', '.join(FIXED_KEYS)}")
    try:
        return name, json.loads(value, parse_constant=str)
    except ValueError:
        return name, value


def _choose(job: Job, options: Namespace, notes: Notes) -> list["Task"]:
    from eventx_jax.corpora.splits import text_key
    from eventx_jax.labelling.choosing import LOWEST_SCORE, least_sure_first, tasks_from, within_limit

    tasks = tasks_from(good_documents(job.documents(notes), notes, options.output), options.max_characters, notes)
    if labelled := {text_key(document) for path in options.skip for document in read(path)}:
        tasks = (task for task in tasks if text_key(task.document) not in labelled)
    if options.model:
        tasks = iter(least_sure_first(list(tasks), replace(job, min_score=LOWEST_SCORE).load(), notes))
    return list(within_limit(tasks, options.limit, notes) if options.limit else tasks)


def _announce(labeller: "Labeller", texts: int, unanswered: list[str]) -> None:
    characters = sum(len(each["content"]) for text in unanswered for each in labeller.prompt.messages(text))
    log.info(
        f"{texts:,} text(s): {len(unanswered):,} request(s) to {labeller.client.address}, "
        f"of {characters:,} characters in all; {len(labeller.answers):,} more answered from the cache\n"
        f"Answers, which quote the texts, are kept in {labeller.cache.folder}"
    )


def _finish(labeller: "Labeller", tasks: list["Task"], notes: Notes, any_written: bool) -> None:
    """Say what was left out, and raise if anything failed."""
    if labeller.guessed_triggers:
        log.warning("Guessed which occurrence was meant of %d repeated trigger(s)", labeller.guessed_triggers)
    lines = [f"stopped: {labeller.why_stopped}"] if labeller.why_stopped else []
    if missing := sum(not labeller.is_answered(task) for task in tasks):
        lines.append(f"{missing:,} text(s) got no answer and are left out; the same command asks for only those again")
        problems = list(labeller.problems(tasks))
        lines += problems[:MOST_FAILURES_NAMED]
        if len(problems) > MOST_FAILURES_NAMED:
            lines.append(f"and {len(problems) - MOST_FAILURES_NAMED:,} more")
    if not any_written:
        lines.append("no text was labelled, so nothing is written")
    try:
        notes.finish()
    except EventXError as bad_records:
        lines.append(str(bad_records))
    if lines:
        raise EventXError("\n".join(lines))
