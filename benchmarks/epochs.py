"""A joint epoch of EventX's training, to be timed."""

from collections.abc import Callable, Sequence
from itertools import count

import jax

from eventx_jax.config import RunSettings
from eventx_jax.corpora.splits import LabelledSet
from eventx_jax.document import Document
from eventx_jax.models.neural.model import NeuralModel
from eventx_jax.training.setup import fill_in, gold_examples
from eventx_jax.training.step import Epoch, Stepper


def epoch_work(settings: RunSettings, model: NeuralModel, documents: Sequence[Document]) -> Callable[[], None]:
    network = model.network(settings.train.precision)
    plan = fill_in(settings.train, model, [each.text for each in documents])
    stepper, numbers = Stepper(network, plan), count(1)
    state = stepper.start(model.weights)
    examples = gold_examples([LabelledSet(list(documents), [])], network, settings.train)

    def run_epoch() -> None:
        nonlocal state
        for progress in stepper.run(state, examples, Epoch("joint", next(numbers), 100)):
            state = progress.state
        jax.block_until_ready(state)

    return run_epoch
