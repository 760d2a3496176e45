"""Score a run, a model or a file of predictions against labelled data."""

import json
import logging
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from eventx_jax.bulk.job import Job
from eventx_jax.cli.files import add_input_arguments
from eventx_jax.cli.train import add_run_arguments, workdir
from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.formats import read
from eventx_jax.formats.writing import check_output, write_stream
from eventx_jax.incident import check_incident_labels, has_incident_labels, incidents_of

log = logging.getLogger(__name__)

USAGE = "give --config; or --gold, with --model, --predictions, or neither for the shipped models"


def add_arguments(parser: ArgumentParser) -> None:
    add_run_arguments(parser, required=False)
    parser.add_argument(
        "--split", choices=("train", "dev", "test"), help="with --config (default: test, or dev if there is none)"
    )
    parser.add_argument("--model", type=Path, help="a model folder")
    parser.add_argument("--gold", type=Path, help="a labelled file or folder")
    add_input_arguments(parser)
    parser.add_argument("--predictions", type=Path, help="as `extract` or `incidents --by-document` writes them")
    parser.add_argument(
        "--errors",
        type=int,
        nargs="?",
        const=20,
        default=0,
        metavar="N",
        help="list N errors of each kind in context (20 without N)",
    )
    parser.add_argument(
        "--nouns", action="store_true", help="score English nouns alone, as the noun recogniser always is"
    )
    parser.add_argument("--json", action="store_true", help="print JSON instead of tables")
    parser.add_argument(
        "--html",
        type=Path,
        nargs="?",
        const=Path("eval.html"),
        metavar="OUT",
        help="also write a page of gold against prediction (eval.html without OUT)",
    )
    parser.epilog = f"To say what to score, {USAGE}."


def run(options: Namespace) -> None:
    from eventx_jax.render.report import print_incident_scores, print_report

    model = options.model
    if options.config and not options.predictions:
        model = model or workdir(options) / "model"
    elif not options.gold or (model and options.predictions):
        raise EventXError(USAGE)
    if options.html:
        check_output(options.html, "html", [path for path in (options.gold, options.predictions) if path])
    if options.gold:
        given = read(options.gold, form=options.form, encoding=options.encoding, text_column=options.text_column)
        name, gold = str(options.gold), list(given)
    else:
        name, gold = _run_split(options)
    predictions = list(read(options.predictions)) if options.predictions else None
    of_events, of_incidents = _tasks(name, gold, model, predictions)
    if not of_events and (options.html or options.errors or options.nouns):
        raise EventXError("--html, --errors and --nouns are for events; without them, the incidents are scored")

    report: dict[str, Any] = {"documents": len(gold)}
    if of_events:
        name, report = _event_report(name, gold, model, predictions, options)
    if of_incidents:
        report["incidents"] = _incident_scores(gold, model, predictions)
    if options.json:
        print(json.dumps(report, ensure_ascii=False))
        return
    if of_events:
        print_report(report, name)
    if of_incidents:
        print_incident_scores(report, name)


def _tasks(
    name: str, gold: list[Document], model: Path | None, predictions: list[Document] | None
) -> tuple[bool, bool]:
    """Whether to score events, and incidents: each that the gold labels and the model or the predictions give."""
    events = any(document.events for document in gold)
    incidents = all(map(has_incident_labels, gold)) or any(map(incidents_of, gold))
    wanted = '"events" or "incidents"'
    if model and Job(model=model).model_finds_incidents():
        events, wanted = False, '"incidents"'
    elif model or (events and predictions and not any(map(has_incident_labels, predictions))):
        incidents, wanted = False, '"events"'
    if not (events or (incidents and gold)):
        raise EventXError(f"{name}: no record has {wanted}, so there is nothing to score against")
    return events, incidents


def _incident_scores(gold: list[Document], model: Path | None, predictions: list[Document] | None) -> dict[str, Any]:
    from eventx_jax.merging.rows import with_stories
    from eventx_jax.scoring.incidents import score_incidents
    from eventx_jax.scoring.items import pair_up

    check_incident_labels(gold)
    if predictions is None:
        found = list(Job(model=model, incidents=True).load().pipe(gold))
        pairs = list(zip(gold, with_stories(lambda: found), strict=True))
    else:
        pairs = pair_up(gold, predictions)
    return score_incidents([(incidents_of(truth), incidents_of(guess)) for truth, guess in pairs])


def _event_report(
    name: str, gold: list[Document], model: Path | None, predictions: list[Document] | None, options: Namespace
) -> tuple[str, dict[str, Any]]:
    """With the name of what was scored."""
    from eventx_jax.scoring.items import pair_up
    from eventx_jax.scoring.report import build_report

    reach, nouns_only = None, options.nouns
    if predictions is None:
        from eventx_jax.models.folder import find_model, load_model

        pairs = list(zip(gold, Job(model=model).load().pipe(each.text for each in gold), strict=True))
        if model and find_model(model):  # and not a folder of several
            loaded = load_model(model)
            nouns_only |= loaded.finds_nouns_only
            reach = None if nouns_only else loaded.out_of_reach(gold)
    else:
        pairs = pair_up(gold, predictions)
    if nouns_only:
        from eventx_jax.models.nouns.parsing import noun_pairs

        name, pairs = f"the nouns of {name}", noun_pairs(pairs)
    report = build_report(pairs, reach, options.errors)
    if merged := report["merged_events"]:
        log.info("%d gold event(s) have the trigger and type of another; only whole_event scores them apart", merged)
    if options.html:
        from eventx_jax.render.page import comparison_page

        write_stream(comparison_page(pairs, report, name), options.html)
        log.info("The page is in %s", options.html)
    return name, report


def _run_split(options: Namespace) -> tuple[str, list[Document]]:
    """The data as the run saw it, so that overrides given to training need not be repeated."""
    from eventx_jax.config import load_settings
    from eventx_jax.corpora import load_splits
    from eventx_jax.training.run_folder import RunFolder, digest

    record = None if options.model else RunFolder(workdir(options)).read()
    if record is None and not options.model:
        raise EventXError(f"{workdir(options)}: no run here; train first, or pass the --workdir that training used")
    stored = record.settings if record else None
    settings = load_settings(options.config, options.overrides, stored)
    splits = load_splits(settings.data, settings.model.finds_incidents)
    split = options.split or ("test" if splits.test else "dev")
    if record and split != "test" and digest(splits) != record.data:
        raise EventXError(
            f"the data has changed since {workdir(options)} was trained, so its {split} split would differ; pass --gold"
        )
    if not getattr(splits, split):
        raise EventXError("this data has no test split; use --split dev, or pass --gold FILE")
    return split, getattr(splits, split)
