"""Score a run, a model or a file of predictions against labelled data."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from eventx_jax.cli.train import add_run_arguments, workdir
from eventx_jax.document import Document
from eventx_jax.errors import EventXError

USAGE = "give --config; or --gold with either --model or --predictions"


def add_arguments(parser: ArgumentParser) -> None:
    add_run_arguments(parser, required=False)
    parser.add_argument(
        "--split", choices=("train", "dev", "test"), help="with --config (default: test, or dev if there is none)"
    )
    parser.add_argument("--model", type=Path, help="a model folder")
    parser.add_argument("--gold", type=Path, help="a labelled file or folder")
    parser.add_argument("--predictions", type=Path, help="JSONL, as `eventx extract` writes it")
    parser.add_argument(
        "--errors",
        type=int,
        nargs="?",
        const=20,
        default=0,
        metavar="N",
        help="list N errors of each kind in context (20 without N)",
    )
    parser.add_argument("--json", action="store_true", help="print JSON instead of tables")
    parser.epilog = f"To say what to score, {USAGE}."


def run(options: Namespace) -> None:
    from eventx_jax.formats import read
    from eventx_jax.render.report import print_report
    from eventx_jax.scoring.items import pair_up
    from eventx_jax.scoring.report import build_report

    model = options.model
    if options.config and not options.predictions:
        model = model or workdir(options) / "model"
    elif not options.gold or bool(model) == bool(options.predictions):
        raise EventXError(USAGE)
    name, gold = (str(options.gold), list(read(options.gold))) if options.gold else _run_split(options)
    if not any(document.events for document in gold):
        raise EventXError(f'{name}: no record has "events", so there is nothing to score against')

    reach = None
    if model:
        from eventx_jax.cli.extract import load_model
        from eventx_jax.encoding.examples import out_of_reach

        extractor = load_model(model)
        pairs = list(zip(gold, extractor.pipe(gold), strict=True))
        reach = out_of_reach(gold, extractor.network.windower)
    else:
        pairs = pair_up(gold, list(read(options.predictions)))
    report = build_report(pairs, reach, options.errors)
    if options.json:
        print(json.dumps(report, ensure_ascii=False))
    else:
        print_report(report, name)


def _run_split(options: Namespace) -> tuple[str, list[Document]]:
    """The data as the run saw it, so that overrides given to training need not be repeated."""
    from eventx_jax.config import load_settings
    from eventx_jax.corpora import load_splits
    from eventx_jax.training.run_folder import RunFolder, digest

    record = None if options.model else RunFolder(workdir(options)).read()
    if record is None and not options.model:
        raise EventXError(f"{workdir(options)}: no run here; train first, or pass the --workdir that training used")
    stored = record.settings if record else None
    splits = load_splits(load_settings(options.config, options.overrides, stored).data)
    split = options.split or ("test" if splits.test else "dev")
    if record and split != "test" and digest(splits) != record.data:
        raise EventXError(
            f"the data has changed since {workdir(options)} was trained, so its {split} split would differ; pass --gold"
        )
    if not getattr(splits, split):
        raise EventXError("this data has no test split; use --split dev, or pass --gold FILE")
    return split, getattr(splits, split)
