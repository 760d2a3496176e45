"""Run each network on all of this process's devices and on one, and print what test_devices.py compares."""

import json
import re
import sys
from pathlib import Path
from unittest.mock import patch

import jax
import numpy as np

import eventx_jax as ex
from eventx_jax.config import TrainSettings
from eventx_jax.document import Thresholds
from eventx_jax.programs import Program
from eventx_jax.text.batches import to_batch
from eventx_jax.text.coverage import EVERYTHING
from eventx_jax.training.step import Stepper
from tests.networks import tiny_model
from tests.samples import rich_documents

NETWORKS = ["demo", "cec_literal", "bert", "compact", "hnn", "dmcnn", "jrnn", "incidents"]
ONE_OF_EACH_CLASS = ["demo", "bert", "jrnn", "incidents"]
EXCHANGES = re.compile(r" (all-reduce|all-gather|all-to-all|collective-permute|reduce-scatter)(?:-start)?\(")


def documents_for(model):
    if not model.metadata.settings.finds_incidents:
        return rich_documents()
    fire = {"kind": model.metadata.schema.types[0], "mentions": [{"start": 2, "end": 4, "text": "起火"}]}
    return [ex.Document.from_dict({"text": f"{name}厂起火。", "incidents": [fire]}) for name in "甲乙丙丁"]


def step_arguments(model, precision="float32"):
    network = model.network(precision)
    # SGD, since Adam magnifies rounding near zero.
    stepper = Stepper(network, TrainSettings(optimizer="sgd", learning_rate=1, encoder_learning_rate=1))
    examples = [each for one in documents_for(model) for each in network.examples(one, EVERYTHING, None)]
    rows = [[number % len(examples)] for number in range(7)]
    batch = to_batch([each.window for each in examples], rows, (8, 16))
    weights, _, frozen, optimizer = stepper.start(model.weights)
    inputs, targets = jax.device_put((batch.inputs, network.targets(batch, examples)), stepper.by_row)
    return stepper, (weights, optimizer, frozen, inputs, targets, 1.0, np.array([1, 2], np.uint32))


def stepped(model):
    stepper, arguments = step_arguments(model)
    step = stepper._step.lower(*arguments, stage="joint").compile()
    weights, _, loss = step(*arguments)
    return jax.device_get(weights), float(loss), sorted(set(EXCHANGES.findall(step.as_text())))


def extracted(model):
    """A long job's results on all devices and on one, and how many it used."""
    finder = model.finder(Thresholds(trigger=0.3, argument=0.3, relation=0.3), "float32", batch_tokens=1)
    texts = [ex.Document(text=each.text * 3) for each in documents_for(model)] * 60
    used, load = set(), Program.loaded_for

    def noting(program, weights, *arguments):
        used.add(next(iter(weights.values())).device)
        return load(program, weights, *arguments)

    with patch.object(Program, "loaded_for", noting):
        on_all = [each.to_dict() for each in finder(texts)]
    finder.replicas = finder.replicas[:1]
    return [on_all, [each.to_dict() for each in finder(texts)]], len(used)


def training(model):
    weights, loss, exchanges = stepped(model)
    with patch.object(jax, "devices", return_value=jax.devices()[:1]):
        alone, alone_loss, _ = stepped(model)
    return {
        "exchanges": exchanges,
        "losses": [loss, alone_loss],
        "difference": max(float(np.abs(weights[name] - each).max()) for name, each in alone.items()),
        "change": max(float(np.abs(model.weights[name] - each).max()) for name, each in alone.items()),
    }


if __name__ == "__main__":
    encoder = Path(sys.argv[1])
    trained = {name: training(tiny_model(name, encoder, dropout=0.1)) for name in NETWORKS}
    # With this much noise, untrained weights find events.
    found = {name: extracted(tiny_model(name, encoder, dropout=0.1, noise=0.5)) for name in ONE_OF_EACH_CLASS}
    print(json.dumps([trained, found]))
