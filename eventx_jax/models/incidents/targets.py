"""What the incident network should say, and its loss."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

from eventx_jax.document import Document, Span
from eventx_jax.incident import TOLLS, Incident, Toll, incidents_of
from eventx_jax.layers.blocks import IMPOSSIBLE, binary_cross_entropy
from eventx_jax.models.incidents.module import (
    FIELDS,
    LONGEST,
    MENTION,
    SHARES,
    TOLL,
    Proposals,
    Slots,
    Verdicts,
    length_logits,
    places_in_row,
    span_states,
)
from eventx_jax.text.batches import Batch, Inputs
from eventx_jax.text.counts import read_count
from eventx_jax.text.examples import Example, Locator, TokenSpan
from eventx_jax.text.schema import Schema
from eventx_jax.text.windows import Window
from eventx_jax.times.datelines import report_date

PROPOSED = -3.5  # a span whose start has this logit or more is put to the linker
OWNER_BITS = 31
# Of the losses, beside that of a span's start.
INSIDE_WEIGHT, TOLL_WEIGHT, COUNTRY_WEIGHT, FRESH_WEIGHT, PAIR_WEIGHT = 0.15, 1.5, 0.1, 0.5, 2.0
KIND_WEIGHT, ANY_KIND_WEIGHT = 0.6, 0.2  # for a mention, and for every span of an incident


class GoldSpan(NamedTuple):
    tokens: TokenSpan
    name: str  # of its field in the incident
    owner: int  # the incident's number
    incident: Incident
    share: str


@dataclass
class IncidentExample(Example):
    spans: list[GoldSpan] = field(default_factory=list)
    day: str | None = None  # of the report


class IncidentTargets(NamedTuple):
    """A token has the labels of the span that covers it, so that a proposal with other ends finds them too."""

    lengths: np.ndarray  # [B, T, F] of the span that starts here; 0 for none
    owners: np.ndarray  # [B, T, F] a bit for each incident
    kinds: np.ndarray  # [B, T, F]
    countries: np.ndarray  # [B, T, F]
    fresh: np.ndarray  # [B, T, F] 1 or -1, as in `Verdicts`; 0 if the report has no date
    tolls: np.ndarray  # [B, T, TOLLS]
    shares: np.ndarray  # [B, T]


def align_incidents(document: Document, windows: Sequence[Window]) -> list[Example]:
    day = report_date(document)
    examples = [IncidentExample(window, day=day) for window in windows]
    locate = Locator(windows)
    for owner, incident in enumerate(incidents_of(document)):
        for name, span in incident.spans():
            share = _share(span, incident.tolls[name]) if name in TOLLS else "uncounted"
            for index, tokens in locate(span).items():
                examples[index].spans.append(GoldSpan(tokens, name, owner, incident, share))
    return list(examples)


def _share(span: Span, toll: Toll) -> str:
    count = read_count(span.text)
    if count is None or toll.count is None or count > toll.count:
        return "uncounted"
    return "total" if count == toll.count else "part"


def build_targets(batch: Batch, examples: Sequence[IncidentExample], schema: Schema) -> IncidentTargets:
    shape = batch.inputs.ids.shape
    lengths, owners, kinds, countries, fresh = np.zeros((5, *shape, len(FIELDS)), np.int32)
    tolls, shares = np.zeros((*shape, len(TOLLS)), np.float32), np.zeros(shape, np.int32)
    for number, row, offset in batch.places:
        for tokens, name, owner, incident, share in examples[number].spans:
            column = TOLL if name in TOLLS else FIELDS.index(name)
            covered = slice(offset + tokens.first, offset + tokens.last + 1)
            lengths[row, covered.start, column] = min(covered.stop - covered.start, LONGEST)
            owners[row, covered, column] |= 1 << (owner % OWNER_BITS)
            kinds[row, covered, column] = schema.types.index(incident.kind)
            if incident.country in schema.countries:
                countries[row, covered, column] = 1 + schema.countries.index(incident.country)
            if day := examples[number].day:
                fresh[row, covered, column] = 1 if incident.date == day and not incident.time else -1
            if name in TOLLS:
                tolls[row, covered, TOLLS.index(name)] = 1
                shares[row, covered] = SHARES.index(share)
    return IncidentTargets(lengths, owners, kinds, countries, fresh, tolls, shares)


def proposal_loss(proposals: Proposals, targets: IncidentTargets, is_text: Array) -> Array:
    is_start, is_inside = targets.lengths > 0, targets.owners > 0
    tags = binary_cross_entropy(proposals.starts, is_start)
    tags += INSIDE_WEIGHT * binary_cross_entropy(proposals.insides, is_inside)
    return jnp.where(is_text, tags.sum(-1), 0).sum()


def training_slots(
    proposals: Proposals, inputs: Inputs, targets: IncidentTargets, tokens_for_a_slot: int
) -> tuple[Slots, Array, Array]:
    """The gold spans and the likeliest others; for each, a token whose labels it takes; and the loss of lengths."""
    rows, tokens = inputs.ids.shape
    row = jnp.arange(rows)[:, None]
    urgency = jnp.where(targets.lengths > 0, 100, jax.lax.stop_gradient(proposals.starts)).reshape(rows, -1)
    best, chosen = jax.lax.top_k(urgency, max(tokens // tokens_for_a_slot, min(tokens, 32)))
    first, fields = jnp.divmod(chosen, len(FIELDS))
    gold_length = targets.lengths[row, first, fields]
    lengths = jax.nn.log_softmax(length_logits(proposals, inputs, row, first, fields))
    last = first + jnp.where(gold_length > 0, gold_length - 1, lengths.argmax(-1))
    is_gold = np.arange(1, LONGEST + 1) == gold_length[..., None]
    loss = -jnp.where(is_gold & (lengths > IMPOSSIBLE / 2), lengths, 0).sum()  # a gold span may cross a sentence's end
    slots = Slots(
        span_states(proposals.states, row, first, last),
        fields,
        places_in_row(inputs.breaks)[row, first],
        jnp.where(best >= PROPOSED, inputs.segments[row, first], 0),
    )
    # Half of a toll is another number, while half of a place or a cause is nearly right.
    return slots, jnp.where((targets.owners[row, first, fields] > 0) | (fields == TOLL), first, last), loss


def link_loss(verdicts: Verdicts, slots: Slots, tokens: Array, targets: IncidentTargets) -> Array:
    import optax  # slow to import, and only for training

    row = jnp.arange(len(tokens))[:, None]
    cell = row, tokens, slots.fields
    owners, is_used = targets.owners[cell], slots.documents > 0
    is_real = is_used & (owners > 0)
    is_mention, is_toll = is_real & (slots.fields == MENTION), is_real & (slots.fields == TOLL)
    cross_entropy = optax.softmax_cross_entropy_with_integer_labels

    loss = is_used * binary_cross_entropy(verdicts.real, is_real)
    loss += is_toll * TOLL_WEIGHT * binary_cross_entropy(verdicts.tolls, targets.tolls[row, tokens]).sum(-1)
    loss += is_toll * cross_entropy(verdicts.shares, targets.shares[row, tokens])
    loss += (is_mention * KIND_WEIGHT + is_real * ANY_KIND_WEIGHT) * cross_entropy(verdicts.kinds, targets.kinds[cell])
    loss += is_mention * COUNTRY_WEIGHT * cross_entropy(verdicts.countries, targets.countries[cell])
    fresh = targets.fresh[cell]
    loss += (is_mention & (fresh != 0)) * FRESH_WEIGHT * binary_cross_entropy(verdicts.fresh, fresh > 0)

    # Each span weighs the same, however many mentions its document has.
    same_document = slots.documents[:, :, None] == slots.documents[:, None]
    pairs = same_document & is_real[:, :, None] & is_mention[:, None] & ~np.eye(tokens.shape[1], dtype=bool)
    pair_losses = pairs * binary_cross_entropy(verdicts.together, (owners[:, :, None] & owners[:, None]) > 0)
    return (loss + PAIR_WEIGHT * pair_losses.sum(-1) / jnp.maximum(pairs.sum(-1), 1)).sum()
