"""The incident model behind the interface of a network."""

from collections.abc import Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array
from jax.typing import DTypeLike

from eventx_jax.document import Document
from eventx_jax.layers.encoders.shape import EncoderShape
from eventx_jax.layers.weights import Weights, flat, nested
from eventx_jax.models.incidents.module import IncidentModule, Proposals, Slots, Verdicts
from eventx_jax.models.incidents.settings import IncidentSettings
from eventx_jax.models.incidents.targets import (
    IncidentTargets,
    align_incidents,
    build_targets,
    link_loss,
    proposal_loss,
    training_slots,
)
from eventx_jax.models.neural.network import ENCODER, Network, Stage
from eventx_jax.programs import Program
from eventx_jax.text.batches import Batch, Inputs
from eventx_jax.text.coverage import Coverage
from eventx_jax.text.examples import Example
from eventx_jax.text.schema import Schema
from eventx_jax.text.tokens import Tokenizer
from eventx_jax.text.windows import Windower

TABLES = (f"{ENCODER}characters", f"{ENCODER}bigrams", f"{ENCODER}pieces")


class IncidentNetwork(Network):
    masks_unlabelled_heads = True

    def __init__(
        self, settings: IncidentSettings, schema: Schema, tokenizer: Tokenizer, shape: EncoderShape, dtype: DTypeLike
    ) -> None:
        self.settings, self.schema, self.shape, self.dtype = settings, schema, shape, dtype
        window = min(settings.window, shape.most_tokens() or settings.window)
        self.cpu_rows, self.fewest_rows = max(2 * shape.batch_tokens // window // 2 * 2, 2), shape.fewest_rows
        self.windower = Windower(tokenizer, window, joins_sentences=True, joins_lines=True)
        self.model = IncidentModule(
            encoder=shape.module(settings.encoder_dropout, dtype),
            vocabulary_size=tokenizer.size,
            kinds=len(schema.types),
            countries=len(schema.countries),
            head_size=settings.head_size,
            linker_layers=settings.linker_layers,
            reads_tense=settings.reads_tense,
            dropout=settings.dropout,
            token_dropout=settings.token_dropout,
            mask_id=tokenizer.mask_id,
            dtype=dtype,
        )
        self.propose, self.link = Program(self._propose, self.model), Program(self._link, self.model)

    def initialize(self, key: Array) -> Weights:
        row = jnp.zeros((1, 2), jnp.int32)
        return flat(self.model.init(key, row, row, row, row, row > 0))

    def depth(self, name: str) -> int | None:
        return self.shape.depth(name.removeprefix(ENCODER)) if name.startswith(ENCODER) else None

    def is_frozen(self, name: str) -> bool:
        if name in TABLES:
            return self.settings.frozen_tables
        return name.startswith(ENCODER) and self.shape.is_frozen(name.removeprefix(ENCODER), self.settings.frozen_share)

    def examples(self, document: Document, coverage: Coverage, rng: np.random.Generator) -> list[Example]:
        return align_incidents(document, self.windower(document.text))

    def targets(self, batch: Batch, examples: Sequence[Any]) -> IncidentTargets:
        return build_targets(batch, examples, self.schema)

    def loss(self, weights: Weights, inputs: Inputs, targets: IncidentTargets, stage: Stage, key: Array) -> Array:
        inputs, targets = jax.tree.map(jnp.asarray, (inputs, targets))
        model = self.model.bind(nested(weights), rngs={"dropout": key})
        proposals = model.encode(*inputs)
        slots, tokens, loss = training_slots(proposals, inputs, targets, self.settings.tokens_for_a_slot)
        loss += proposal_loss(proposals, targets, jnp.asarray(inputs.is_text))
        return loss + link_loss(model.link(slots), slots, tokens, targets)

    def _propose(self, weights: Weights, inputs: Inputs) -> Proposals:
        return self.model.bind(nested(weights)).encode(*map(jnp.asarray, inputs))

    def _link(self, weights: Weights, slots: Slots) -> Verdicts:
        return self.model.bind(nested(weights)).link(slots)
