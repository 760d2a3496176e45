"""Serve events and incidents over HTTP, with a page to try it on."""

import os
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from eventx_jax.bulk.job import Job
from eventx_jax.cli.jobs import add_model_arguments
from eventx_jax.errors import needing_extra


def add_arguments(parser: ArgumentParser) -> None:
    add_model_arguments(parser)
    parser.add_argument(
        "--incidents", action="store_true", help="have the model of incidents ready at the start, not that of events"
    )
    parser.add_argument(
        "--ready",
        action="append",
        choices=("chinese", "english"),
        help="a language whose model is compiled at the start, not at its first request; may be repeated "
        "(default: chinese, or every model of --model)",
    )
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s; any other machine needs a token")
    parser.add_argument("--port", type=int, default=8000, help="default: %(default)s; 0 picks a free one")
    parser.epilog = "If EVENTX_TOKEN is set, requests must send it as `Authorization: Bearer TOKEN`."


def run(options: Namespace) -> None:
    with needing_extra("serve"):
        from eventx_jax.server.running import serve

    token = os.environ.get("EVENTX_TOKEN", "").strip() or None
    job = Job(model=options.model, min_score=options.min_score, batch_tokens=options.batch_tokens)
    job = replace(job, incidents=options.incidents or job.model_finds_incidents())
    ready = options.ready or ([] if options.model else ["chinese"])
    serve(job.load, options.host, options.port, token, job.incidents, ready)
