"""The span model behind the interface of a network."""

from collections.abc import Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array
from jax.typing import DTypeLike

from eventx_jax.devices import policy
from eventx_jax.document import Thresholds
from eventx_jax.errors import EventXError
from eventx_jax.layers.encoders.shape import EncoderShape
from eventx_jax.layers.weights import Weights, flat, nested
from eventx_jax.models.neural.network import ENCODER, EventNetwork, Found, Stage
from eventx_jax.models.span.decoding import (
    Pairing,
    Scored,
    Slots,
    assemble,
    find_spans,
    pair_chunks,
    to_slots,
    with_types,
    without_overlaps,
)
from eventx_jax.models.span.module import Encoded, SpanModule
from eventx_jax.models.span.picking import SpanLogits, passing_spans, with_shortlist
from eventx_jax.models.span.settings import SpanSettings
from eventx_jax.models.span.targets import (
    ARGUMENT,
    TRIGGER,
    SpanTargets,
    apart_loss,
    build_targets,
    event_loss,
    slot_counts,
    state_loss,
    token_loss,
)
from eventx_jax.programs import Program
from eventx_jax.text.batches import Batch, Inputs
from eventx_jax.text.examples import Example
from eventx_jax.text.schema import Schema
from eventx_jax.text.tokens import Tokenizer
from eventx_jax.text.windows import Window, Windower

STATE_WEIGHT = 1.5
PUNCTUATION = "，。：；、！？,.:;!?"  # never a trigger by itself


def _heads(weights: Weights) -> Weights:
    return {name: each for name, each in weights.items() if not name.startswith(ENCODER)}


def _slot_width(inputs: Inputs) -> int:
    return inputs.ids.shape[1] * 3 // 4  # predictions are sparser than gold, and pairs cost the square


class SpanNetwork(EventNetwork):
    masks_unlabelled_heads = True

    def __init__(
        self,
        settings: SpanSettings,
        schema: Schema,
        tokenizer: Tokenizer,
        shape: EncoderShape,
        dtype: DTypeLike,
        imitated_size: int = 0,
    ) -> None:
        if (longest := shape.most_tokens()) and settings.window > longest:
            raise EventXError(
                f"config.model.window is {settings.window}, but the encoder reads at most {longest} tokens"
            )
        self.settings, self.schema, self.shape, self.dtype = settings, schema, shape, dtype
        self.fewest_rows = shape.fewest_rows
        self.cpu_rows = max(shape.batch_tokens // settings.window, shape.fewest_rows)
        self.windower = Windower(tokenizer, settings.window, joins_sentences=True)
        self.splits_events = settings.splits_events and schema.several_events
        self.model = SpanModule(
            encoder=shape.module(settings.encoder_dropout, dtype),
            types=len(schema.types),
            attributes=len(schema.attributes),
            roles=len(schema.roles),
            relations=len(schema.relations),
            splits_events=self.splits_events,
            head_size=settings.head_size,
            boundary_size=settings.boundary_size,
            context_size=settings.context_size,
            imitated_size=imitated_size,
            dropout=settings.dropout,
            token_dropout=settings.token_dropout,
            mask_id=tokenizer.mask_id,
            dtype=dtype,
        )
        self._encode, self._describe, self._link = (
            Program(each, self.model) for each in (self.encode, self.describe, self.link)
        )

    def initialize(self, key: Array) -> Weights:
        row = jnp.zeros((1, 2), jnp.int32)
        return flat(self.model.init(key, row, row, row, row, row > 0))

    def depth(self, name: str) -> int | None:
        return self.shape.depth(name.removeprefix(ENCODER)) if name.startswith(ENCODER) else None

    def is_frozen(self, name: str) -> bool:
        return name.startswith(ENCODER) and self.shape.is_frozen(name.removeprefix(ENCODER), self.settings.frozen_share)

    def targets(self, batch: Batch, examples: Sequence[Example]) -> SpanTargets:
        return build_targets(batch, examples, self.schema, self.model.imitated_size)

    def loss(self, weights: Weights, inputs: Inputs, targets: SpanTargets, stage: Stage, key: Array) -> Array:
        model = self.model.bind(nested(weights), rngs={"dropout": key})
        encoded, tokens = model.encode(*map(jnp.asarray, inputs))
        triggers, types, arguments = map(jnp.asarray, (targets.triggers, targets.types, targets.arguments))
        event_labels = model.describe(encoded, triggers)
        roles, relations, *apart = model.link(encoded, triggers, types, arguments)
        loss = token_loss(tokens, targets, inputs.is_text)
        label_weights = [1.0] * len(self.schema.types) + [self.settings.attribute_weight] * len(self.schema.attributes)
        loss += event_loss(event_labels, roles, relations, targets, label_weights, self.settings.relation_weight)
        if self.splits_events:
            loss += apart_loss(apart[0], targets)
        if self.model.imitated_size:
            loss += STATE_WEIGHT * state_loss(model.imitate(encoded), targets)
        return loss

    def encode(self, weights: Weights, inputs: Inputs) -> tuple[Encoded, SpanLogits, Array]:
        encoded, tokens = self.model.bind(nested(weights)).encode(*map(jnp.asarray, inputs))
        spans = SpanLogits(tokens.spans) if policy().shares_host_memory else with_shortlist(tokens.spans)
        return encoded, spans, tokens.trims.argmax(-1)

    def describe(self, weights: Weights, encoded: Encoded, triggers: Array) -> Array:
        return jax.nn.sigmoid(self.model.bind(nested(weights)).describe(encoded, triggers))

    def link(self, weights: Weights, encoded: Encoded, *slots_and_pairs: Any) -> Any:
        return jax.tree.map(jax.nn.sigmoid, self.model.bind(nested(weights)).link(encoded, *slots_and_pairs))

    def compile(self, weights: Weights, inputs: Inputs) -> None:
        encoded, heads, (rows, tokens) = self._encode(weights, inputs)[0], _heads(weights), inputs.ids.shape
        # A window gives at most a span for each token.
        for sizes in {slot_counts(count, 0, _slot_width(inputs)) for count in range(tokens + 1)}:
            events, arguments = (to_slots([[]] * rows, size) for size in sizes)
            self._describe.loaded_for(heads, encoded, events.spans)
            pairs = next(pair_chunks(self._pairings(events, arguments)))
            self._link.loaded_for(heads, encoded, events.spans, events.types, arguments.spans, pairs)

    def predict(self, weights: Weights, batch: Batch, windows: Sequence[Window], thresholds: Thresholds) -> list[Found]:
        return assemble(self.score(weights, batch, windows, thresholds), self.schema, thresholds, len(batch.places))

    def score(
        self,
        weights: Weights,
        batch: Batch,
        windows: Sequence[Window],
        thresholds: Thresholds,
        raw: bool = False,
    ) -> Scored:
        """The host lays out spans between the device's three steps, so no cap on their number cuts a dense text short.

        `raw` keeps the triggers that decoding would rule out.
        """
        encoded, logits, trims = self._encode(weights, batch.inputs)
        triggers, arguments = (
            find_spans(passing_spans(logits, kind, threshold), np.asarray(trims), batch, windows)
            for kind, threshold in ((TRIGGER, thresholds.trigger), (ARGUMENT, thresholds.argument))
        )
        if not raw:
            triggers = [[each for each in row if each.span.text.strip(PUNCTUATION)] for row in triggers]
        if not (raw or self.schema.overlapping_triggers):
            triggers = [without_overlaps(row) for row in triggers]

        heads, width = _heads(weights), _slot_width(batch.inputs)
        size, _ = slot_counts(max(map(len, triggers)), 0, width)
        probabilities = np.asarray(self._describe(heads, encoded, to_slots(triggers, size).spans))
        events = with_types(triggers, probabilities, self.schema, thresholds.trigger)

        sizes = slot_counts(max(map(len, events)), max(map(len, arguments)), width)
        slots = to_slots(events, sizes[0]), to_slots(arguments, sizes[1])
        roles, relations, *apart = self._pair_chances(heads, encoded, *slots)
        return Scored(events, arguments, slots, roles, relations, apart[0] if apart else None, encoded.states)

    def _pairings(self, events: Slots, arguments: Slots) -> list[Pairing]:
        """In the order of `SpanModule.link`'s results."""
        pairings = [
            Pairing(events, arguments, max(self.model.roles, 1)),
            Pairing(events, events, max(self.model.relations, 1)),
        ]
        if self.splits_events:
            pairings.append(Pairing(arguments, arguments, 1))
        return pairings

    def _pair_chances(self, heads: Weights, encoded: Encoded, events: Slots, arguments: Slots) -> list[np.ndarray]:
        """[B, S, S', labels] for each pairing."""
        pairings = self._pairings(events, arguments)
        grids = [
            np.zeros((*left.types.shape, right.types.shape[1], labels), np.float32) for left, right, labels in pairings
        ]
        for pairs in pair_chunks(pairings):
            chances = self._link(heads, encoded, events.spans, events.types, arguments.spans, pairs)
            for grid, chosen, values in zip(grids, pairs, jax.device_get(chances), strict=True):
                grid[*chosen] = values
        return grids
