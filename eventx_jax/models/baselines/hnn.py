"""HNN (Feng et al. 2016): a BiLSTM beside convolutions of width 2 and 3. It finds triggers only."""

import flax.linen as nn
import jax.numpy as jnp
from jax import Array

from eventx_jax.layers.characters import CONVOLUTION_TAPS, Characters, Sizes
from eventx_jax.models.baselines.parts import Encoding, Tagger


class HNN(nn.Module):
    sizes: Sizes
    crf: bool

    @nn.compact
    def encode(self, ids: Array, segments: Array) -> Encoding:
        characters = Characters(self, self.sizes, ids, segments)
        chunks = [nn.relu(characters.convolve(taps)) for taps in CONVOLUTION_TAPS]
        return Encoding(
            Tagger(self.sizes, self.crf, name="triggers")(jnp.concatenate([characters.bilstm(), *chunks], -1))
        )
