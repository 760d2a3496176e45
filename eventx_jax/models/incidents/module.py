"""The incident network. `encode` proposes spans in each window, and `link` weighs a document's proposals together.

F is the number of fields that a span can fill, L the longest span, and S a row's slots: one for each proposed span.
"""

from typing import Any, NamedTuple

import flax.linen as nn
import jax.numpy as jnp
import numpy as np
from jax import Array, lax
from jax.typing import DTypeLike

from eventx_jax.incident import TOLLS
from eventx_jax.layers.blocks import IMPOSSIBLE, Dense, Norm, drop_tokens, dropout, normalize
from eventx_jax.layers.matmul import matmul
from eventx_jax.text.windows import CLAUSE, SENTENCE

FIELDS = ("mentions", "time", "place", "toll", "cause", "magnitude")
MENTION, TOLL = FIELDS.index("mentions"), FIELDS.index("toll")
SHARES = ("total", "part", "uncounted")  # what a toll's span is to its count
LONGEST = 32  # tokens in a span
HEADS = 4
NEVER = -20.0  # as a logit
GIST_SIZE, WORD_SIZE = 64, 48
WORD_SCALE = 4  # a word is seldom seen, so it must learn fast
# Between two spans, in tokens, clauses and sentences. Past the last edge all distances are alike.
DISTANCE_EDGES = ((3, 6, 10, 16, 25, 40, 70, 130, 260), (1, 2, 3, 5), (1, 2, 3, 5))


class Proposals(NamedTuple):
    states: Array  # [B, T, D] ending with each token's own word
    starts: Array  # [B, T, F] logits
    insides: Array  # [B, T, F] logits
    ends: Array  # [B, T, F] a span's term for its last token
    covered: Array  # [B, T, F] and for each of its tokens


class Slots(NamedTuple):
    states: Array  # [B, S, 3D] of the span's first, middle and last token
    fields: Array  # [B, S]
    places: Array  # [B, S, 3] the tokens, clauses and sentences before it in its document
    documents: Array  # [B, S] numbered from 1; 0 is an unused slot


class Verdicts(NamedTuple):
    """Logits."""

    real: Array  # [B, S] that the span belongs to some incident
    tolls: Array  # [B, S, TOLLS]
    shares: Array  # [B, S, SHARES]
    kinds: Array  # [B, S, kinds]
    countries: Array  # [B, S, 1 + countries], the first for any other
    fresh: Array  # [B, S] that its incident is of the report's own day, with no time named
    together: Array  # [B, S, S] that the span belongs to the incident of this other one, a mention


def _gist(values: Array, salience: Array, segments: Array) -> Array:
    """For each token, its segment's `values` [B, T, D], averaged by `salience`."""
    weights = jnp.exp(6 * jnp.tanh(salience / 6))
    rows, tokens = segments.shape
    windows = jnp.arange(rows)[:, None] * (tokens + 1) + segments
    terms = jnp.concatenate([weights * values, weights], -1)
    sums = jnp.zeros((rows * (tokens + 1), terms.shape[-1])).at[windows].add(terms)
    weighted, total = jnp.split(sums, [values.shape[-1]], -1)
    return (weighted / (total + 1e-3))[windows]


def _apart(places: Array) -> Array:
    """[B, S, 3] to features [B, S, S, N] of how far apart two spans lie, and which comes first."""
    gaps = places[:, None] - places[:, :, None]
    steps = jnp.concatenate(
        [jnp.abs(gaps[..., unit, None]) >= np.array(edges) for unit, edges in enumerate(DISTANCE_EDGES)], -1
    )
    follows = gaps[..., :1] > 0
    return jnp.concatenate([steps & follows, steps & ~follows, follows], -1).astype(jnp.float32)


def _alike(vectors: Array) -> Array:
    """[B, S, D] of unit length to a feature [B, S, S, 1]."""
    return 3 * jnp.matmul(vectors, vectors.mT, precision="highest")[..., None]


def _roots(logits: Array) -> Array:
    """The roots of their chances, which make a vector of unit length."""
    return lax.stop_gradient(jnp.exp(nn.log_softmax(logits) / 2))


class LinkerLayer(nn.Module):
    """Attention among a document's spans, by what they say and how far apart they lie."""

    dropout: float
    dtype: DTypeLike

    @nn.compact
    def __call__(self, states: Array, between: Array, visible: Array) -> Array:
        rows, slots, width = states.shape
        projected = Dense(3 * width, self.dtype, name="projection")(normalize(states))
        queries, keys, values = projected.reshape(rows, slots, 3, HEADS, -1).transpose(2, 0, 3, 1, 4)
        scores = matmul(queries * (width / HEADS) ** -0.5, keys, self.dtype, transpose=True)
        by_distance = Dense(HEADS, self.dtype, nn.initializers.constant(-0.03), None, name="distance")(4 * between)
        weights = nn.softmax(jnp.where(visible[:, None], scores + by_distance.transpose(0, 3, 1, 2), IMPOSSIBLE))
        gathered = matmul(weights, values, self.dtype).swapaxes(1, 2).reshape(states.shape)
        small = nn.initializers.normal(0.3 * width**-0.5)
        states += dropout(self, Dense(width, self.dtype, small, name="attended")(gathered), self.dropout)
        inner = nn.relu(Dense(2 * width, self.dtype, name="inner")(normalize(states)))
        return states + dropout(self, Dense(width, self.dtype, small, name="output")(inner), self.dropout)


class IncidentModule(nn.Module):
    encoder: nn.Module
    vocabulary_size: int
    kinds: int
    countries: int
    head_size: int
    linker_layers: int
    reads_tense: bool
    dropout: float
    token_dropout: float
    mask_id: int
    dtype: DTypeLike

    def setup(self) -> None:
        zeros, size = nn.initializers.zeros, self.head_size
        self.gist = Dense(2 * GIST_SIZE, self.dtype)
        # An encoder trained on events makes all hazards look alike. Kinds and links need the words themselves.
        self.words = nn.Embed(self.vocabulary_size, WORD_SIZE, embedding_init=nn.initializers.normal(1 / WORD_SCALE))
        self.word_salience = Dense(2, self.dtype, zeros)
        self.tagger = Dense(size, self.dtype)
        self.tags = Dense(2 * len(FIELDS), self.dtype, zeros, nn.initializers.constant(-5))
        self.ends = Dense(2 * len(FIELDS), self.dtype, zeros)

        self.span = Dense(size, self.dtype)
        self.field_embedding = nn.Embed(len(FIELDS), size, embedding_init=nn.initializers.normal(0.5))
        self.layers = [LinkerLayer(self.dropout, self.dtype) for _ in range(self.linker_layers)]
        self.norm = Norm()
        self.marks = Dense(1 + len(TOLLS) + len(SHARES), self.dtype, zeros)
        self.kind_labels = Dense(self.kinds, self.dtype, zeros)
        self.plain_kinds = Dense(self.kinds, self.dtype, zeros, None)
        self.country_labels = Dense(1 + self.countries, self.dtype, zeros)
        self.tense = Dense(1, self.dtype, zeros)
        self.pair_sides = Dense(2 * size, self.dtype)
        self.pair = Dense(size // 2, self.dtype)
        self.pair_label = Dense(1, self.dtype, zeros)

    def __call__(self, ids: Array, segments: Array, positions: Array, breaks: Array, is_text: Array) -> None:
        """Touch every weight, for `init`."""
        states = self.encode(ids, segments, positions, breaks, is_text).states
        self.link(Slots(jnp.tile(states, 3), ids, jnp.stack([positions] * 3, -1), segments))

    def encode(self, ids: Array, segments: Array, positions: Array, breaks: Array, is_text: Array) -> Proposals:
        ids = drop_tokens(self, ids, is_text, self.token_dropout, self.mask_id)
        states = dropout(self, self.encoder(ids, segments, positions), self.dropout)
        values, salience = jnp.split(self.gist(states), 2, -1)
        gist = dropout(self, _gist(values, salience, segments), self.dropout)
        hidden = nn.gelu(self.tagger(jnp.concatenate([states, gist], -1)))
        words = WORD_SCALE * self.words(ids)
        salience = self.word_salience(jnp.concatenate([states, words], -1))
        sentences = jnp.where(segments > 0, 1 + places_in_row(breaks)[..., 2], 0)
        topics = [_gist(words, salience[..., :1], sentences), _gist(words, salience[..., 1:], segments)]
        states = jnp.concatenate([states, hidden], -1)
        starts, insides = jnp.split(self.tags(states), 2, -1)
        ends, covered = jnp.split(self.ends(states), 2, -1)
        states = jnp.concatenate([states, *topics, words], -1)
        return Proposals(states, jnp.where(is_text[..., None], starts, IMPOSSIBLE), insides, ends, covered)

    def link(self, slots: Slots) -> Verdicts:
        inputs = dropout(self, slots.states, self.dropout)
        plain_kinds = self.plain_kinds(inputs) / 2
        wording = normalize(slots.states.reshape(*slots.fields.shape, 3, -1)[..., -WORD_SIZE:].sum(-2)) / WORD_SIZE**0.5
        between = jnp.concatenate([_apart(slots.places), _alike(wording), _alike(_roots(plain_kinds))], -1)
        visible = slots.documents[:, :, None] == slots.documents[:, None]
        states = self.span(inputs) + self.field_embedding(slots.fields)
        for layer in self.layers:
            states = layer(states, between, visible)
        states = dropout(self, self.norm(states), self.dropout)

        kinds = self.kind_labels(states) + plain_kinds
        own, other, own_factor, other_factor = jnp.split(self.pair_sides(states), 4, -1)
        pairs = jnp.concatenate([own_factor[:, :, None] * other_factor[:, None], between, _alike(_roots(kinds))], -1)
        together = self.pair_label(nn.relu(own[:, :, None] + other[:, None] + self.pair(pairs)))
        real, tolls, shares = jnp.split(self.marks(states), [1, 1 + len(TOLLS)], -1)
        fresh = self.tense(states) if self.reads_tense else jnp.full_like(real, NEVER)
        countries = self.country_labels(states)
        return Verdicts(real[..., 0], tolls, shares, kinds, countries, fresh[..., 0], together[..., 0])


def places_in_row(breaks: Any) -> Any:
    """[..., T] to [..., T, 3]: the tokens, clauses and sentences before each token. For NumPy's arrays or JAX's."""
    ends = (breaks[..., None] >= np.array([0, CLAUSE, SENTENCE])).astype(np.int32)
    return ends.cumsum(-2, np.int32) - ends


def length_logits(proposals: Any, inputs: Any, rows: Any, first: Any, fields: Any) -> Any:
    """[..., L]: of each span's having 1, 2, 3… tokens, within its sentence. For NumPy's arrays or JAX's."""
    width = inputs.ids.shape[1]
    ahead = first[..., None] + np.arange(LONGEST)
    tokens = rows[..., None], ahead.clip(max=width - 1)
    is_stop = inputs.breaks[tokens] == SENTENCE
    is_outside = (is_stop.cumsum(-1) > is_stop) | ~inputs.is_text[tokens] | (ahead >= width)
    cells = *tokens, fields[..., None]
    return proposals.ends[cells] + proposals.covered[cells].cumsum(-1) + IMPOSSIBLE * is_outside


def span_states(states: Any, rows: Any, first: Any, last: Any) -> Any:
    """As `Slots.states`, for the spans from token `first` to `last`. For NumPy's arrays or JAX's."""
    tokens = first[..., None] + (last - first)[..., None] * np.arange(3) // 2
    return states[rows[..., None], tokens].reshape(*first.shape, 3 * states.shape[-1])
