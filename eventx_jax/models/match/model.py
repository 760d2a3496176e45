"""Wang and Ren's model, as a kind."""

from typing import Any

from jax.typing import DTypeLike

from eventx_jax.models.match.network import MatchNetwork
from eventx_jax.models.neural.model import NeuralModel


class MatchModel(NeuralModel):
    def build(self, dtype: DTypeLike) -> MatchNetwork:
        settings: Any = self.metadata.settings
        return MatchNetwork(settings, self.metadata.schema, self.tokenizer, dtype)
