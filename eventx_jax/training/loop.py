"""Train stage by stage, keep the best model on dev, and carry on where a stopped run left off."""

import logging
import math
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

import jax
from msgspec.structs import replace
from tqdm import tqdm

from eventx_jax.bundle import Bundle, find_model, load_bundle
from eventx_jax.config import NounSettings, Precision, RunSettings, TrainSettings
from eventx_jax.corpora import Splits, load_splits
from eventx_jax.devices import matmul_dtype, use_compile_cache
from eventx_jax.document import Document, Thresholds
from eventx_jax.encoding.examples import out_of_reach
from eventx_jax.errors import EventXError, Terminated
from eventx_jax.extractor import Extractor
from eventx_jax.networks.base import Network, Stage, Weights
from eventx_jax.networks.finder import NetworkFinder
from eventx_jax.render.curves import draw_curves
from eventx_jax.scoring.scores import Scores
from eventx_jax.scoring.thresholds import LOWEST, choose_thresholds
from eventx_jax.training import hosts
from eventx_jax.training.checkpoints import Checkpoints, History, Position
from eventx_jax.training.distillation.materials import Materials, gather_materials
from eventx_jax.training.distillation.student import new_student
from eventx_jax.training.nouns import train_nouns
from eventx_jax.training.run_folder import RunFolder, digest
from eventx_jax.training.setup import fill_in, new_model
from eventx_jax.training.step import Epoch, Examples, State, Stepper

# The model kept is the one with the best mean F1 over those of its stage's rows that it can predict.
STAGE_ROWS = {
    "trigger": ("trigger",),
    "argument": ("argument_span",),
    "joint": ("trigger", "argument", "role", "type", "relation"),
}

log = logging.getLogger(__name__)


def train(settings: RunSettings, workdir: Path) -> Path:
    """Return the model folder."""
    splits, folder = load_splits(settings.data), RunFolder(workdir)
    hosts.check_same((settings.model, settings.train, digest(splits)))
    with ExitStack() as stack:
        hosts.on_leader(lambda: stack.enter_context(folder.locked()))
        record = hosts.on_leader(lambda: folder.claim(settings, splits))
        finished = hosts.on_any(bool(record and record.finished))
        if materials := _materials(settings, splits, finished):
            hosts.check_same(materials.digests)
            record = hosts.on_leader(lambda: record and folder.claim_materials(record, materials.digests))
        if finished:
            _check_model(folder)
            log.info(
                "%s holds this run, finished, so nothing was trained. For a new run, pass another --workdir", workdir
            )
            return folder.model
        use_compile_cache()
        if isinstance(model := settings.model, NounSettings):
            hosts.on_leader(lambda: train_nouns(model, splits, folder))
        else:
            _train(settings, splits, materials, folder)
        if record:
            folder.write(replace(record, finished=True))
    return folder.model


def _check_model(folder: RunFolder) -> None:
    """For a run that has kept a model. The checkpoints cannot stand in: the best epoch may be long before them."""

    def check() -> None:
        if find_model(folder.model) is None:
            raise EventXError(
                f"{folder.model}: the run's best model is missing. Put it back, or train again: "
                f"pass another --workdir, or delete {folder.path}"
            )
        load_bundle(folder.model)  # which names any damage

    hosts.on_leader(check)


def _materials(settings: RunSettings, splits: Splits, finished: bool) -> Materials | None:
    if not settings.distill.teacher:
        return None
    try:
        return gather_materials(settings.distill, splits)
    except (EventXError, OSError):
        if finished:  # its teacher and text may have been cleared away since
            return None
        raise


def _train(settings: RunSettings, splits: Splits, materials: Materials | None, folder: RunFolder) -> None:
    checkpoints = Checkpoints(folder.checkpoints)
    resumed = find_model(folder.model) if checkpoints.numbers() else None
    bundle, network, examples = (
        new_student(settings, splits, materials) if materials else new_model(settings, splits.train, resumed)
    )
    plan = fill_in(settings.train, bundle, splits.train)
    epochs = _plan(plan, network)
    _describe(bundle, network, splits, plan.precision)
    stepper = Stepper(network, plan)
    state, position = checkpoints.restore(stepper.start(bundle.weights))
    metadata, tokenizer, history = bundle.metadata, bundle.tokenizer, position.history
    del bundle  # a large encoder's first weights are worth freeing
    if any(line["stage"] == "joint" for line in history):
        _check_model(folder)  # the epochs to come may never replace it
    if history or position.losses:
        log.info("Resuming after %d epoch(s) and %d step(s)", len(history), len(position.losses))
    unpredicted = {"type"} if not metadata.schema.types else set()
    unpredicted |= {"argument", "role"} if not metadata.schema.roles else set()
    unpredicted |= {"relation"} if not metadata.schema.relations else set()

    with hosts.noting_sigterm() as told_to_stop:
        for epoch in epochs[len(history) :]:
            if epoch.number == 1 and history and not position.losses:
                state = stepper.start(state.best_guess())
            state, position, stopped = _run_epoch(stepper, state, examples, epoch, position, told_to_stop)
            if stopped:
                checkpoints.save(state, position)
                raise Terminated
            loss, seconds, weights = round(fmean(position.losses), 5), position.seconds, state.best_guess()
            scores, thresholds = _evaluate(network, network.for_inference(weights), splits.dev, epoch.stage)
            rows = [row for row in STAGE_ROWS[epoch.stage] if row in scores.rows() and row not in unpredicted]
            dev = {row: round(scores.total(row).f1, 2) for row in rows}
            history.append(
                {"stage": epoch.stage, "epoch": epoch.number, "seconds": round(seconds, 3), "loss": loss, "dev": dev}
            )
            is_best = epoch.stage == "joint" and _best(history) is history[-1]
            # The model goes first: a run stopped before the checkpoint repeats this epoch, and writes it again.
            model = Bundle(replace(metadata, thresholds=thresholds), tokenizer, weights)
            hosts.on_leader(partial(model.save, folder.model) if is_best else lambda: None)
            checkpoints.save(state, position := Position(history))
            hosts.on_leader(partial(folder.write_metrics, history))
            log.info("%s %d/%d  loss %.3f  %.1f s  dev F1 %s%s", *epoch, loss, seconds, _summary(dev), "  *" * is_best)

    _check_model(folder)
    if hosts.is_leader():
        folder.write_metrics(history)
        draw_curves(history, folder.curves)
    best = _best(history)
    log.info("Best on dev: epoch %d, F1 %s. The model is in %s", best["epoch"], _summary(best["dev"]), folder.model)


def _plan(settings: TrainSettings, network: Network) -> list[Epoch]:
    lengths: dict[Stage, int] = {
        "trigger": settings.trigger_epochs,
        "argument": settings.argument_epochs,
        "joint": settings.epochs,
    }
    for stage, length in lengths.items():
        if length and stage not in network.stages:
            raise EventXError(f"config.train.{stage}_epochs must be 0: this network has no {stage} stage")
    return [Epoch(stage, number, length) for stage, length in lengths.items() for number in range(1, length + 1)]


def _describe(bundle: Bundle, network: Network, splits: Splits, precision: Precision) -> None:
    log.info(
        "Training %.1fM weights on %d documents, with %d for dev, on %d %s device(s) in %s",
        sum(each.size for each in bundle.weights.values()) / 1e6,
        len(splits.train),
        len(splits.dev),
        jax.device_count(),
        jax.default_backend(),
        matmul_dtype(precision),
    )
    reach = out_of_reach(splits.train, network.windower)
    if not bundle.metadata.schema.relations:
        reach.pop("relations", None)
    log.info("Gold that no window holds: %s", ", ".join(f"{n} of {total} {kind}" for kind, (n, total) in reach.items()))


def _run_epoch(
    stepper: Stepper, state: State, examples: Examples, epoch: Epoch, start: Position, told_to_stop: Callable[[], bool]
) -> tuple[State, Position, bool]:
    """From `start` to the epoch's end, or until told to stop, which the last result says."""
    losses: list[Any] = list(start.losses)
    started, stopped = time.perf_counter(), False
    quiet = None if hosts.is_leader() else True
    with tqdm(desc="{} {}/{}".format(*epoch), unit="step", initial=len(losses), leave=False, disable=quiet) as bar:
        for progress in stepper.run(state, examples, epoch, len(losses)):
            # Waiting for the step before this one keeps the device busy and the bar truthful.
            if losses:
                bar.total = progress.steps
                bar.set_postfix(loss=f"{float(losses[-1]):.3f}", refresh=False)
                bar.update()
            state = progress.state
            losses.append(progress.loss)
            if stopped := told_to_stop():
                break
    jax.block_until_ready(state)
    position = Position(start.history, list(map(float, losses)), start.seconds + time.perf_counter() - started)
    if not math.isfinite(loss := sum(position.losses)):
        raise EventXError(
            f"the loss became {loss} in {epoch.stage} epoch {epoch.number}; lower config.train.learning_rate"
        )
    return state, position, stopped


def _evaluate(network: Network, weights: Weights, gold: Sequence[Document], stage: Stage) -> tuple[Scores, Thresholds]:
    # Before the joint stage the matcher is untrained, so every argument is linked.
    thresholds = network.fixed_thresholds if stage == "joint" else Thresholds()
    predicted = list(Extractor(NetworkFinder(network, weights, thresholds or LOWEST)).pipe(gold))
    thresholds = thresholds or choose_thresholds(gold, predicted)
    return Scores(zip(gold, (document.above(thresholds) for document in predicted), strict=True)), thresholds


def _best(history: History) -> dict:
    """On a tie, the later epoch."""
    joint = [line for line in reversed(history) if line["stage"] == "joint"]
    return max(joint, key=lambda line: fmean(line["dev"].values()))


def _summary(dev: dict[str, float]) -> str:
    return ", ".join(f"{row} {f1:.1f}" for row, f1 in dev.items())
