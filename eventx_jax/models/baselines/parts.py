"""What the baselines have in common. Each tags B/I/O, and those with arguments classify P pairs in each row."""

import operator
from typing import NamedTuple

import flax.linen as nn
import jax
from jax import Array

from eventx_jax.layers.blocks import Dense, dropout
from eventx_jax.layers.characters import Sizes, transitions
from eventx_jax.layers.crf import Transitions

TAGS = 3


class Chain(NamedTuple):
    emissions: Array  # [B, T, TAGS]
    transitions: Transitions


class Encoding(NamedTuple):
    triggers: Chain
    mentions: Chain | None = None  # spans that may be arguments, without roles
    states: Array | None = None  # [B, T, D] whatever the role classifier needs
    trigger_memory: Array | None = None  # [TAGS] JRNN's: added to the emissions once the sentence has had a trigger


class Pairs(NamedTuple):
    """A trigger and a mention of one window each, in the order of their triggers."""

    spans: Array  # [B, P, 2, 2] the first and last token of the trigger, and of the mention
    used: Array  # [B, P]


class Tagger(nn.Module):
    sizes: Sizes
    crf: bool = True

    @nn.compact
    def __call__(self, states: Array) -> Chain:
        emissions = Dense(TAGS, self.sizes.dtype, name="tags")(dropout(self, states, self.sizes.dropout))
        return Chain(emissions, transitions(self, "crf", TAGS, self.crf))


def at(states: Array, tokens: Array) -> Array:
    """`states` [B, T, D] at `tokens` [B, ...], as [B, ..., D]."""
    return jax.vmap(operator.getitem)(states, tokens)
