"""HNN, DMCNN and JRNN, as one kind."""

from typing import Any

from jax.typing import DTypeLike

from eventx_jax.models.baselines.network import BaselineNetwork
from eventx_jax.models.baselines.settings import BaselineSettings
from eventx_jax.models.neural.model import NeuralModel
from eventx_jax.text.schema import Schema


class BaselineModel(NeuralModel):
    def build(self, dtype: DTypeLike) -> BaselineNetwork:
        settings: Any = self.metadata.settings
        return BaselineNetwork(settings, self.metadata.schema, self.tokenizer, dtype)

    @classmethod
    def learnable(cls, settings: BaselineSettings, schema: Schema) -> Schema:
        return Schema() if settings.kind == "hnn" else Schema(roles=schema.roles)
