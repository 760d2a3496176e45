"""Targets, loss and decoding for Wang and Ren's model."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array
from jax.typing import DTypeLike

from eventx_jax.document import Argument, Event, Thresholds
from eventx_jax.layers import crf
from eventx_jax.layers.blocks import binary_cross_entropy, same_window
from eventx_jax.layers.weights import Weights, flat, nested
from eventx_jax.models.match.module import MatchModule, MatchScores
from eventx_jax.models.match.settings import MatchSettings
from eventx_jax.models.neural.network import CharacterNetwork, Found, Stage
from eventx_jax.models.neural.tags import Tagged, only_legal, read_spans, write_span
from eventx_jax.programs import Program
from eventx_jax.text.batches import Batch, Inputs
from eventx_jax.text.examples import Example
from eventx_jax.text.schema import Schema
from eventx_jax.text.tokens import Tokenizer
from eventx_jax.text.windows import Window, Windower


class MatchTargets(NamedTuple):
    triggers: np.ndarray  # [B, T] tags
    arguments: np.ndarray  # [B, T] tags
    links: np.ndarray  # [B, T, T]


class Decoded(NamedTuple):
    triggers: Any  # [B, T] tags
    trigger_scores: Any  # [B, T] the probability of each chosen tag
    arguments: Any  # [B, T] tags
    links: Any  # [B, T, T] probabilities


class MatchNetwork(CharacterNetwork):
    stages = ("trigger", "argument", "joint")
    cpu_rows = 64

    def __init__(self, settings: MatchSettings, schema: Schema, tokenizer: Tokenizer, dtype: DTypeLike) -> None:
        self.settings, self.dtype = settings, dtype
        self.roles = schema.roles
        self.binary = settings.trigger_tags == "binary"
        self.windower = Windower(tokenizer, settings.window, joins_sentences=False)
        self.fixed_thresholds = Thresholds(argument=settings.threshold)
        self.model = MatchModule(
            vocabulary_size=tokenizer.size,
            trigger_tags=2 if self.binary else 3,
            argument_tags=1 + 2 * len(schema.roles),
            embedding_size=settings.embedding_size,
            hidden_size=settings.hidden_size,
            attention_size=settings.attention_size,
            match_size=settings.match_size,
            dilation=settings.dilation,
            rotary=settings.rotary,
            trigger_crf=settings.trigger_crf,
            dropout=settings.dropout,
            token_dropout=settings.token_dropout,
            mask_id=tokenizer.mask_id,
            dtype=dtype,
        )
        self._decode = Program(self.decode, (self.model, settings))

    def initialize(self, key: Array) -> Weights:
        row = jnp.zeros((1, 2), jnp.int32)
        weights = flat(self.model.init(key, row, row, row))
        if self.settings.initializer == "scaled":
            return weights
        keys = jax.random.split(key, len(weights))
        return {name: jax.random.normal(key, weights[name].shape) for name, key in zip(weights, keys, strict=True)}

    def targets(self, batch: Batch, examples: Sequence[Example]) -> MatchTargets:
        rows, width = batch.inputs.ids.shape
        triggers, arguments = np.zeros((2, rows, width), np.int32)
        links = np.zeros((rows, width, width), bool)
        for number, row, offset in batch.places:
            window_links = links[row, offset:, offset:]
            for event in examples[number].events:
                trigger = event.trigger
                write_span(triggers[row, offset:], trigger.first, trigger.last, 0)
                for span, role, shared in event.arguments:
                    if not shared and write_span(
                        arguments[row, offset:], span.first, span.last, self.roles.index(role)
                    ):
                        window_links[trigger.first : trigger.last + 1, span.first : span.last + 1] = True
        return MatchTargets(np.minimum(triggers, 1) if self.binary else triggers, arguments, links)

    def scores(self, weights: Weights, inputs: Inputs, key: Array | None = None) -> MatchScores:
        rngs = None if key is None else {"dropout": key}
        scores: Any = self.model.apply(nested(weights), inputs.ids, inputs.segments, inputs.positions, rngs=rngs)
        return scores

    def loss(self, weights: Weights, inputs: Inputs, targets: MatchTargets, stage: Stage, key: Array) -> Array:
        scores, segments = self.scores(weights, inputs, key), jnp.asarray(inputs.segments)
        trigger_tags, argument_tags = jnp.asarray(targets.triggers), jnp.asarray(targets.arguments)
        trigger = crf.negative_log_likelihood(scores.triggers, scores.trigger_transitions, segments, trigger_tags).sum()
        argument = crf.negative_log_likelihood(
            scores.arguments, scores.argument_transitions, segments, argument_tags
        ).sum()
        match = binary_cross_entropy(scores.links, targets.links).sum(where=same_window(segments))
        joint = match + self.settings.trigger_weight * trigger + self.settings.argument_weight * argument
        # The compiler drops whatever the stage's loss does not use.
        return {"trigger": trigger, "argument": argument, "joint": joint}[stage]

    def decode(self, weights: Weights, inputs: Inputs) -> Decoded:
        scores, segments = self.scores(weights, inputs), jnp.asarray(inputs.segments)
        trigger_steps, argument_steps = scores.trigger_transitions, scores.argument_transitions
        if self.settings.legal_paths:
            trigger_steps, argument_steps = only_legal(trigger_steps), only_legal(argument_steps)
        triggers = crf.viterbi(scores.triggers, trigger_steps, segments)
        chances = crf.marginals(scores.triggers, trigger_steps, segments)
        return Decoded(
            2 * triggers if self.binary else triggers,  # as I tags, so that a run of ones is one span
            jnp.take_along_axis(chances, triggers[..., None], -1)[..., 0],
            crf.viterbi(scores.arguments, argument_steps, segments),
            jax.nn.sigmoid(scores.links),
        )

    def predict(self, weights: Weights, batch: Batch, windows: Sequence[Window], thresholds: Thresholds) -> list[Found]:
        return self.to_events(jax.device_get(self._decode(weights, batch.inputs)), batch, windows, thresholds)

    def compile(self, weights: Weights, inputs: Inputs) -> None:
        self._decode(weights, inputs)

    def to_events(
        self, decoded: Decoded, batch: Batch, windows: Sequence[Window], thresholds: Thresholds
    ) -> list[Found]:
        """Link a trigger and an argument when the mean score of their token pairs passes the threshold."""
        segments = batch.inputs.segments
        triggers, arguments = read_spans(decoded.triggers, segments), read_spans(decoded.arguments, segments)
        trigger_means, trigger_slots = _averagers(triggers, segments.shape)
        argument_means, argument_slots = _averagers(arguments, segments.shape)
        trigger_scores = (trigger_means @ decoded.trigger_scores[..., None])[triggers.rows, trigger_slots, 0]
        links = trigger_means @ decoded.links @ argument_means.mT

        trigger_places, argument_places = (batch.places_at(each.rows, each.firsts) for each in (triggers, arguments))
        candidates: list[list[tuple[int, int, int, int]]] = [[] for _ in batch.places]
        for place, *argument in np.stack([argument_places, argument_slots, *arguments[1:]], 1).tolist():
            candidates[place].append(tuple(argument))

        found = [Found([], []) for _ in batch.places]
        spans = np.stack([trigger_places, triggers.firsts, triggers.stops], 1).tolist()
        link_scores = links[triggers.rows, trigger_slots].tolist()
        for (place, first, stop), score, row in zip(spans, trigger_scores.tolist(), link_scores, strict=True):
            number, _, offset = batch.places[place]
            window = windows[number]
            event = Event(trigger=window.span(first - offset, stop - 1 - offset), score=round(score, 4))
            for slot, first, stop, label in candidates[place]:
                if row[slot] >= thresholds.argument:
                    span = window.span(first - offset, stop - 1 - offset)
                    event.arguments.append(
                        Argument(span.start, span.end, span.text, self.roles[label], round(row[slot], 4))
                    )
            if score >= thresholds.trigger:
                found[place].events.append(event)
        return found


def _averagers(spans: Tagged, shape: tuple[int, ...]) -> tuple[np.ndarray, np.ndarray]:
    """Matrices [B, S, T] that average over each span's tokens, and each span's slot along S."""
    slots = np.arange(len(spans.rows)) - spans.rows.searchsorted(spans.rows)
    tokens = np.arange(shape[1])
    inside = (spans.firsts[:, None] <= tokens) & (tokens < spans.stops[:, None])
    means = np.zeros((shape[0], slots.max(initial=0) + 1, shape[1]), np.float32)
    means[spans.rows, slots] = inside / (spans.stops - spans.firsts)[:, None]
    return means, slots
