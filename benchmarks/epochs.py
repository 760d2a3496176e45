"""A joint epoch of EventX's training, to be timed."""

from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path

import jax

from eventx_jax.bundle import Bundle, build_network
from eventx_jax.config import RunSettings
from eventx_jax.document import Document
from eventx_jax.training.setup import fill_in, gold_examples
from eventx_jax.training.step import Epoch, Stepper


def epoch_work(settings: RunSettings, model: Path, documents: Sequence[Document]) -> Callable[[], None]:
    bundle = Bundle.load(model)
    network = build_network(bundle.metadata, bundle.tokenizer, settings.train.precision)
    stepper, numbers = Stepper(network, fill_in(settings.train, bundle, documents)), count(1)
    state, examples = stepper.start(bundle.weights), gold_examples(documents, network.windower, settings.train)

    def run_epoch() -> None:
        nonlocal state
        for progress in stepper.run(state, examples, Epoch("joint", next(numbers), 100)):
            state = progress.state
        jax.block_until_ready(state)

    return run_epoch
