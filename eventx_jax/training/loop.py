"""Train stage by stage, keep the best model on dev, and carry on where a stopped run left off."""

import dataclasses
import logging
import math
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from statistics import fmean
from typing import Any

import jax
from msgspec.structs import replace
from tqdm import tqdm

from eventx_jax.compiling import use_compile_cache
from eventx_jax.config import DistillSettings, RunSettings, SpanSettings
from eventx_jax.corpora import Splits, load_splits
from eventx_jax.devices import matmul_dtype
from eventx_jax.errors import EventXError, Terminated
from eventx_jax.models.folder import find_model, load_model, save_model
from eventx_jax.models.model import DirectModel, model_class
from eventx_jax.models.neural.model import NeuralModel
from eventx_jax.models.neural.network import Network, Stage
from eventx_jax.settings import Precision, TrainSettings
from eventx_jax.training import hosts
from eventx_jax.training.checkpoints import Checkpoints, History, Position
from eventx_jax.training.distillation.materials import Materials, gather_materials, gather_own_materials
from eventx_jax.training.distillation.student import new_student
from eventx_jax.training.evaluation import evaluate
from eventx_jax.training.run_folder import RunFolder, digest
from eventx_jax.training.setup import Start, fill_in, gold_examples
from eventx_jax.training.step import Epoch, Examples, State, Stepper

log = logging.getLogger(__name__)


def train(settings: RunSettings, workdir: Path) -> Path:
    """Return the model folder."""
    folder = RunFolder(workdir)
    settings = folder.as_begun(settings)
    _check_task(settings)
    splits = load_splits(settings.data, settings.model.finds_incidents)
    hosts.check_same((settings.model, settings.train, digest(splits)))
    with ExitStack() as stack:
        hosts.on_leader(lambda: stack.enter_context(folder.locked()))
        record = hosts.on_leader(lambda: folder.claim(settings, splits))
        finished = hosts.on_any(bool(record and record.finished))
        if materials := _materials(settings, splits, folder, finished):
            hosts.check_same(materials.digests)
            record = hosts.on_leader(lambda: record and folder.claim_materials(record, materials.digests))
        if finished:
            _check_model(folder)
            log.info(
                "%s holds this run, finished, so nothing was trained. For a new run, pass another --workdir", workdir
            )
            return folder.model
        use_compile_cache()
        if issubclass(model_class(settings.model), DirectModel):
            hosts.on_leader(lambda: _fit(settings, splits, folder))
        else:
            _train(settings, splits, materials, folder)
        if record:
            folder.write(replace(record, finished=True))
    return folder.model


def _check_task(settings: RunSettings) -> None:
    plan, distills = settings.train, settings.distill.teacher or settings.distill.text
    if settings.model.finds_incidents and (plan.swap_rate or plan.clause_rate or plan.background_rate or distills):
        raise EventXError(
            "config.distill, and config.train's swap_rate, clause_rate and background_rate, are for events only"
        )
    if distills and not isinstance(settings.model, SpanSettings):
        raise EventXError("only the span network can be distilled; start from configs/cec_compact.py or custom.py")


def _check_model(folder: RunFolder) -> None:
    """For a run that has kept a model. The checkpoints cannot stand in: the best epoch may be long before them."""

    def check() -> None:
        if find_model(folder.model) is None:
            raise EventXError(
                f"{folder.model}: the run's best model is missing. Put it back, or train again: "
                f"pass another --workdir, or delete {folder.path}"
            )
        load_model(folder.model)  # which names any damage

    hosts.on_leader(check)


def _materials(settings: RunSettings, splits: Splits, folder: RunFolder, finished: bool) -> Materials | None:
    def first_round() -> Path:
        if finished:
            return RunFolder(folder.first_round).model
        return train(replace(settings, distill=DistillSettings()), folder.first_round)

    try:
        if settings.distill.teacher:
            return gather_materials(settings, splits)
        return gather_own_materials(settings, splits, first_round) if settings.distill.text else None
    except (EventXError, OSError):
        if finished:  # its teacher and text may have been cleared away since
            return None
        raise


def _fit(settings: RunSettings, splits: Splits, folder: RunFolder) -> None:
    _check_coverage(splits, ["triggers"])
    started = time.perf_counter()
    model, loss, scores = model_class(settings.model).fit(settings.model, splits.all_train(), splits.dev)
    dev, seconds = {row: round(f1, 2) for row, f1 in scores.items()}, time.perf_counter() - started
    save_model(model, folder.model)
    folder.write_metrics([_line(Epoch("joint", 1, 1), seconds, loss, dev)])
    log.info("On dev, F1 %s. The model is in %s", _summary(dev), folder.model)


def _check_coverage(splits: Splits, needed: Sequence[str]) -> None:
    if lacking := [head for head in needed if not all(each.coverage.has(head) for each in splits.sets())]:
        raise EventXError(f"this model needs {' and '.join(lacking)} labelled in every set; the custom preset does not")


def _line(epoch: Epoch, seconds: float, loss: float, dev: dict[str, float]) -> dict[str, Any]:
    return {
        "stage": epoch.stage,
        "epoch": epoch.number,
        "seconds": round(seconds, 3),
        "loss": round(loss, 5),
        "dev": dev,
    }


def _start(settings: RunSettings, splits: Splits, materials: Materials | None, resumed: Path | None) -> Start:
    if materials:
        return new_student(settings, splits, materials, resumed)
    model = model_class(settings.model).create(settings.model, splits.all_train(), settings.train.seed, resumed)
    network = model.network(settings.train.precision)
    if not network.masks_unlabelled_heads:
        _check_coverage(splits, ["triggers", "arguments"])
    return Start(model, network, gold_examples(splits.sets(), network, settings.train))


def _train(settings: RunSettings, splits: Splits, materials: Materials | None, folder: RunFolder) -> None:
    checkpoints = Checkpoints(folder.checkpoints)
    resumed = find_model(folder.model) if checkpoints.numbers() else None
    model, network, examples = _start(settings, splits, materials, resumed)
    texts = [each.text for each in splits.all_train()]
    if materials and materials.is_own:
        texts = texts * materials.gold_repeats + materials.texts
    plan = fill_in(settings.train, model, texts)
    epochs = _plan(plan, network)
    _describe(model, splits, plan.precision)
    stepper = Stepper(network, plan)
    state, position = checkpoints.restore(stepper.start(model.weights), model.from_format_1)
    history = position.history
    model = dataclasses.replace(model, weights={})  # a large encoder's first weights are worth freeing
    if any(line["stage"] == "joint" for line in history):
        _check_model(folder)  # the epochs to come may never replace it
    if history or position.losses:
        log.info("Resuming after %d epoch(s) and %d step(s)", len(history), len(position.losses))

    with hosts.noting_sigterm() as told_to_stop:
        for epoch in epochs[len(history) :]:
            if epoch.number == 1 and history and not position.losses:
                state = stepper.start(state.best_guess())
            state, position, stopped = _run_epoch(stepper, state, examples, epoch, position, told_to_stop)
            if stopped:
                checkpoints.save(state, position)
                raise Terminated
            loss, seconds, weights = fmean(position.losses), position.seconds, state.best_guess()
            dev, thresholds = evaluate(model, network, weights, splits.sets(), epoch.stage)
            history.append(_line(epoch, seconds, loss, dev))
            is_best = epoch.stage == "joint" and _best(history) is history[-1]
            # The model goes first: a run stopped before the checkpoint repeats this epoch, and writes it again.
            kept = dataclasses.replace(model, metadata=replace(model.metadata, thresholds=thresholds), weights=weights)
            hosts.on_leader(partial(save_model, kept, folder.model) if is_best else lambda: None)
            checkpoints.save(state, position := Position(history))
            hosts.on_leader(partial(folder.write_metrics, history))
            star = "  *" if is_best else ""
            log.info("%s %d/%d  loss %.3f  %.1f s  dev F1 %s%s", *epoch, loss, seconds, _summary(dev), star)

    _check_model(folder)
    if hosts.is_leader():
        folder.write_metrics(history)
        if find_spec("matplotlib"):
            from eventx_jax.render.curves import draw_curves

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


def _describe(model: NeuralModel, splits: Splits, precision: Precision) -> None:
    log.info(
        "Training %.1fM weights on %d documents, with %d for dev, on %d %s device(s) in %s",
        sum(each.size for each in model.weights.values()) / 1e6,
        len(splits.all_train()),
        sum(len(each.dev) for each in splits.sets()),
        jax.device_count(),
        jax.default_backend(),
        matmul_dtype(precision),
    )
    if (reach := model.out_of_reach(splits.all_train())) is None:
        return
    if not model.metadata.schema.relations:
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


def _best(history: History) -> dict:
    """On a tie, the later epoch."""
    joint = [line for line in reversed(history) if line["stage"] == "joint"]
    rows = [row for row in joint[0]["dev"] if all(row in line["dev"] for line in joint)]
    return max(joint, key=lambda line: fmean(line["dev"][row] for row in rows))


def _summary(dev: dict[str, float]) -> str:
    return ", ".join(f"{row} {f1:.1f}" for row, f1 in dev.items())
