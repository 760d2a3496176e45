"""Download spaCy's English model and WordNet 3.0, which the noun recogniser needs."""

import logging
from argparse import ArgumentParser, Namespace

log = logging.getLogger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Install the libraries first: pip install 'eventx-jax[nouns]'"


def run(options: Namespace) -> None:
    from eventx_jax.models.nouns.resources import fetch

    fetch()
    log.info("The noun recogniser has what it needs")
