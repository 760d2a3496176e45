"""Targets, loss and decoding for HNN, DMCNN and JRNN. No gold span is a candidate outside training."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array
from jax.typing import DTypeLike

from eventx_jax.document import Argument, Event, Thresholds
from eventx_jax.layers import crf
from eventx_jax.layers.characters import Sizes
from eventx_jax.layers.weights import Weights, flat, nested
from eventx_jax.models.baselines import jrnn
from eventx_jax.models.baselines.dmcnn import DMCNN
from eventx_jax.models.baselines.hnn import HNN
from eventx_jax.models.baselines.parts import Pairs
from eventx_jax.models.baselines.settings import BaselineSettings
from eventx_jax.models.neural.network import CharacterNetwork, Found, Stage
from eventx_jax.models.neural.tags import only_legal, read_spans, write_span
from eventx_jax.programs import Program
from eventx_jax.text.batches import Batch, Inputs
from eventx_jax.text.examples import Example
from eventx_jax.text.schema import Schema
from eventx_jax.text.tokens import Tokenizer
from eventx_jax.text.windows import Window, Windower

COMPILED_DOUBLINGS = 4  # ahead of need: up to six pairs a token, which no sentence of news has

Ends = tuple[int, int]  # a span's first and last token in its row
Pair = tuple[Ends, Ends, int]  # a trigger, a mention, and its role from 1


class BaselineTargets(NamedTuple):
    triggers: np.ndarray  # [B, T] tags
    mentions: np.ndarray  # [B, T] tags
    pairs: Pairs
    roles: np.ndarray  # [B, P]


def _to_slots(rows: Sequence[Sequence[Pair]], width: int) -> tuple[Pairs, np.ndarray]:
    size = width * 3 // 4  # enough for most batches of news; it doubles, so few shapes compile
    while size < max(map(len, rows)):
        size *= 2
    table = np.zeros((len(rows), size, 6), np.int32)
    for number, row in enumerate(rows):
        if row:
            table[number, : len(row)] = [(*trigger, *mention, role, 1) for trigger, mention, role in row]
    spans: Any = table[..., :4].reshape(len(rows), size, 2, 2)
    used: Any = table[..., 5] > 0
    return Pairs(spans, used), table[..., 4]


def _cross_entropy(logits: Array, labels: np.ndarray, mask: Array) -> Array:
    return -(jax.nn.log_softmax(logits) * jax.nn.one_hot(labels, logits.shape[-1])).sum(-1).sum(where=mask)


class BaselineNetwork(CharacterNetwork):
    fixed_thresholds = Thresholds()  # each decision is the likeliest class

    def __init__(self, settings: BaselineSettings, schema: Schema, tokenizer: Tokenizer, dtype: DTypeLike) -> None:
        self.roles, self.dtype = schema.roles, dtype
        self.cpu_rows = 16 if settings.kind == "dmcnn" else 64  # its pooling must stay in the CPU's cache
        self.windower = Windower(tokenizer, settings.window, joins_sentences=False)
        sizes = Sizes(
            tokenizer.size, settings.embedding_size, settings.hidden_size, settings.dropout, settings.token_dropout,
            tokenizer.mask_id, dtype,
        )  # fmt: skip
        self.model: Any = {
            "hnn": HNN(sizes, settings.trigger_crf),
            "dmcnn": DMCNN(sizes, settings.trigger_crf, len(self.roles)),
            "jrnn": jrnn.JRNN(sizes, len(self.roles)),
        }[settings.kind]
        self._tag, self._classify = (Program(each, (self.model, self.roles)) for each in (self.tag, self.classify))

    def initialize(self, key: Array) -> Weights:
        def touch_every_weight(model: Any) -> None:
            row = jnp.ones((1, 2), jnp.int32)
            states = model.encode(row, row).states
            if self.roles:
                model.classify(states, row, jax.tree.map(jnp.asarray, _to_slots([[]], 2)[0]))

        return flat(self.model.init(key, method=touch_every_weight))

    def targets(self, batch: Batch, examples: Sequence[Example]) -> BaselineTargets:
        triggers, mentions = np.zeros((2, *batch.inputs.ids.shape), np.int32)
        pairs: list[list[Pair]] = [[] for _ in triggers]
        for number, row, offset in batch.places:
            roles: dict[Ends, dict[Ends, int]] = {}
            for event in examples[number].events:
                trigger = offset + event.trigger.first, offset + event.trigger.last
                if not write_span(triggers[row], *trigger, 0):
                    continue
                own = roles.setdefault(trigger, {})
                for span, role, shared in event.arguments:
                    ends = offset + span.first, offset + span.last
                    if self.roles and not shared and write_span(mentions[row], *ends, 0):
                        own[ends] = self.roles.index(role) + 1
            spans = sorted({ends for own in roles.values() for ends in own})
            pairs[row] += [(each, ends, roles[each].get(ends, 0)) for each in sorted(roles) for ends in spans]
        return BaselineTargets(triggers, mentions, *_to_slots(pairs, triggers.shape[1]))

    def loss(self, weights: Weights, inputs: Inputs, targets: BaselineTargets, stage: Stage, key: Array) -> Array:
        model, segments = self.model.bind(nested(weights), rngs={"dropout": key}), jnp.asarray(inputs.segments)
        triggers, mentions, states, memory = model.encode(inputs.ids, segments)
        trigger_tags, mention_tags = jnp.asarray(targets.triggers), jnp.asarray(targets.mentions)
        if memory is None:
            loss = crf.negative_log_likelihood(triggers.emissions, triggers.transitions, segments, trigger_tags).sum()
        else:
            logits = jrnn.trigger_logits(triggers, memory, segments, trigger_tags)
            loss = _cross_entropy(logits, targets.triggers, segments > 0)
        if not self.roles:
            return loss
        loss += crf.negative_log_likelihood(mentions.emissions, mentions.transitions, segments, mention_tags).sum()
        logits = model.classify(states, segments, targets.pairs, targets.roles)
        return loss + _cross_entropy(logits, targets.roles, targets.pairs.used)

    def tag(self, weights: Weights, inputs: Inputs) -> tuple[Array, Array, Array, Array | None]:
        """Trigger tags and the chance of each, mention tags, and the states for `classify`."""
        segments = jnp.asarray(inputs.segments)
        triggers, mentions, states, memory = self.model.bind(nested(weights)).encode(inputs.ids, segments)
        steps = only_legal(triggers.transitions)
        if memory is None:
            tags, chances = (each(triggers.emissions, steps, segments) for each in (crf.viterbi, crf.marginals))
        else:
            chances = jax.nn.softmax(jrnn.decode_triggers(triggers._replace(transitions=steps), memory, segments))
            tags = jnp.where(segments > 0, chances.argmax(-1), 0)
        spans = jnp.zeros_like(tags)
        if self.roles:
            spans = crf.viterbi(mentions.emissions, only_legal(mentions.transitions), segments)
        return tags, jnp.take_along_axis(chances, tags[..., None], -1)[..., 0], spans, states

    def classify(self, weights: Weights, states: Array, segments: Array, pairs: Pairs) -> Array:
        return jax.nn.softmax(self.model.bind(nested(weights)).classify(states, segments, pairs))

    def compile(self, weights: Weights, inputs: Inputs) -> None:
        states, (rows, width) = self._tag(weights, inputs)[-1], inputs.ids.shape
        for count in (width * 3 // 4 << doubling for doubling in range(COMPILED_DOUBLINGS) if self.roles):
            slots, _ = _to_slots([[((0, 0), (0, 0), 0)] * count] * rows, width)
            self._classify.loaded_for(weights, states, inputs.segments, slots)

    def predict(self, weights: Weights, batch: Batch, windows: Sequence[Window], thresholds: Thresholds) -> list[Found]:
        *tagged, states = self._tag(weights, batch.inputs)
        trigger_tags, chances, mention_tags = map(np.asarray, tagged)
        triggers, mentions = _by_place(trigger_tags, batch), _by_place(mention_tags, batch)
        pairs: list[list[Pair]] = [[] for _ in trigger_tags]
        for place, own_triggers, own_mentions in zip(batch.places, triggers, mentions, strict=True):
            pairs[place.row] += [(trigger, mention, 0) for trigger in own_triggers for mention in own_mentions]
        decided: list[Any] = [()] * len(pairs)
        if self.roles:
            slots, _ = _to_slots(pairs, trigger_tags.shape[1])
            roles = np.asarray(self._classify(weights, states, batch.inputs.segments, slots))
            decided = list(map(zip, roles.argmax(-1).tolist(), roles.max(-1).tolist()))

        found = [Found([], []) for _ in batch.places]
        for (number, row, offset), own, own_triggers, own_mentions in zip(
            batch.places, found, triggers, mentions, strict=True
        ):
            spans = [windows[number].span(first - offset, last - offset) for first, last in own_mentions]
            for first, last in own_triggers:
                score = round(float(chances[row, first : last + 1].mean()), 4)
                event = Event(trigger=windows[number].span(first - offset, last - offset), score=score)
                # Each row's decisions come in the order in which its pairs were listed.
                for span, (role, chance) in zip(spans, decided[row], strict=False):
                    if role and chance >= thresholds.argument:
                        event.arguments.append(
                            Argument(*span.bounds, span.text, self.roles[role - 1], round(chance, 4))
                        )
                if score >= thresholds.trigger:
                    own.events.append(event)
        return found


def _by_place(tags: np.ndarray, batch: Batch) -> list[list[Ends]]:
    spans = read_spans(tags, batch.inputs.segments)
    grouped: list[list[Ends]] = [[] for _ in batch.places]
    for place, first, stop in np.stack(
        [batch.places_at(spans.rows, spans.firsts), spans.firsts, spans.stops], 1
    ).tolist():
        grouped[place].append((first, stop - 1))
    return grouped
