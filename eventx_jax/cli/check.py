"""Count what labelled data holds, and find what would spoil training."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from eventx_jax.cli.files import add_input_arguments, input_options
from eventx_jax.errors import EventXError
from eventx_jax.formats.source import Options


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="PATH", help="a file, or a folder, perhaps with train, dev and test")
    add_input_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print JSON, with every finding")


def run(options: Namespace) -> None:
    from eventx_jax.corpora.checking import BAD_RECORD, check
    from eventx_jax.render.findings import print_findings

    report = check(options.path, input_options(options, Options()))
    if options.json:
        print(json.dumps(report, ensure_ascii=False))
    else:
        print_findings(report)
    if bad := sum(finding["kind"] == BAD_RECORD for finding in report["findings"]):
        raise EventXError(f"{options.path}: has {bad:,} bad record(s), which training would refuse")
