"""What a run starts with: its examples, and the settings that were left to suit its model."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from eventx_jax.corpora.splits import LabelledSet
from eventx_jax.document import Document
from eventx_jax.models.neural.model import NeuralModel
from eventx_jax.models.neural.network import Network
from eventx_jax.settings import TrainSettings
from eventx_jax.text.examples import Example
from eventx_jax.text.folding import fold
from eventx_jax.training.background import background_set
from eventx_jax.training.clauses import lone_clauses
from eventx_jax.training.step import Examples
from eventx_jax.training.swaps import Swapper


class Start(NamedTuple):
    model: NeuralModel
    network: Network
    examples: Examples


def gold_examples(
    sets: Sequence[LabelledSet],
    network: Network,
    settings: TrainSettings,
    more_arguments: Iterable[tuple[str, str]] = (),
) -> Examples:
    events = (event for each in sets for document in each.train for event in document.events)
    known = ((argument.role, argument.text) for event in events for argument in event.arguments)
    swap = Swapper(chain(known, more_arguments), settings.swap_rate) if settings.swap_rate else None
    if settings.background_rate:
        sets = [*sets, background_set([document for each in sets for document in each.train], settings.background_rate)]

    def examples(rng: np.random.Generator) -> Iterator[Example]:
        for each in sets:
            for document in _sampled(each, rng):
                copies = [swap(document, rng) if swap else document]
                for copy in chain(copies, lone_clauses(document, settings.clause_rate, rng)):
                    yield from network.examples(copy, each.coverage, rng)

    return lambda rng: list(examples(rng))


def _sampled(labelled: LabelledSet, rng: np.random.Generator) -> list[Document]:
    """One epoch's documents. At a weight of 1.5, that is all of them and then a random half."""
    whole, share = divmod(labelled.weight, 1)
    some = [document for document in labelled.train if rng.random() < share] if share else []
    return labelled.train * int(whole) + some


def fill_in(settings: TrainSettings, model: NeuralModel, texts: Sequence[str]) -> TrainSettings:
    """Replace the zeros that mean "whatever suits the model", for epochs over `texts`."""
    pace, epochs = model.pace, settings.epochs
    if not epochs:
        tokens = sum(len(model.tokenizer(fold(text)[0]).ids) for text in texts)
        epochs = min(max(round(pace.tokens / tokens), pace.fewest_epochs), pace.most_epochs)
    return replace(settings, encoder_learning_rate=settings.encoder_learning_rate or pace.encoder_rate, epochs=epochs)
