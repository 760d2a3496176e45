"""Cut a text of any length into windows that fit a network."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import ceil

import numpy as np

from eventx_jax.document import Span
from eventx_jax.text.folding import fold
from eventx_jax.text.sentences import CLAUSE_END, SENTENCE_END
from eventx_jax.text.tokens import Tokenizer

CLAUSE, SENTENCE = 1, 2
# A network sees no white space, so it would run a headline into what follows. Such a line ends its window.
BARE_LINE_END = re.compile(r"""(?<![。！？!?.；;:])(?<![。！？!?.]["')）])\n""")


@dataclass(frozen=True, eq=False)
class Window:
    """A run of tokens. Offsets are into the untouched `text`; special tokens have empty spans.

    Windows overlap inside a long sentence. An event then belongs to the one that `owns` its trigger's first character.
    """

    text: str
    ids: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    breaks: np.ndarray  # CLAUSE or SENTENCE on the last token of one
    owns: range

    def __len__(self) -> int:
        return len(self.ids)

    def span(self, first: int, last: int, skip: int = 0, drop: int = 0) -> Span:
        """Tokens `first` to `last`, less `skip` characters of the first and `drop` of the last where they have them."""
        start, end = int(self.starts[first]), int(self.ends[last])
        if skip and start + skip < self.ends[first]:
            start += skip
        if drop and end - drop > max(start, self.starts[last]):
            end -= drop
        return Span(start, end, self.text[start:end])


@dataclass(frozen=True)
class Windower:
    tokenizer: Tokenizer
    size: int
    joins_sentences: bool
    joins_lines: bool = False  # a headline too, with what follows it

    def __call__(self, text: str, rng: np.random.Generator | None = None) -> list[Window]:
        """With `rng`, sentences are grouped at random, so that training sees each in several contexts."""
        folded, origins = fold(text)
        ids, folded_starts, folded_ends = self.tokenizer(folded)
        if not len(ids):
            return []
        breaks = np.zeros(len(ids), np.int32)

        def tokens_before(pattern: re.Pattern[str]) -> np.ndarray:
            return np.searchsorted(folded_starts, [match.end() for match in pattern.finditer(folded)])

        breaks[tokens_before(CLAUSE_END) - 1] = CLAUSE
        breaks[tokens_before(SENTENCE_END) - 1] = SENTENCE
        breaks[-1] = SENTENCE
        starts, ends = origins[folded_starts], origins[folded_ends - 1] + 1
        before, after = self.tokenizer.frame

        def framed(values: np.ndarray, left: list[int], right: list[int]) -> np.ndarray:
            return np.concatenate([left, values, right]).astype(np.int32) if before else values

        room = self.size - len(before) - len(after)
        edges = [0, *(np.flatnonzero(breaks == SENTENCE) + 1).tolist()]
        if self.joins_sentences:
            firm = set() if self.joins_lines else set(tokens_before(BARE_LINE_END).tolist())
            edges = _join(edges, firm, room, rng)
        cuts = [cut for first, stop in pairwise(edges) for cut in _overlap(first, stop, room)]
        owned_edges = [0, *(int(starts[owned]) for _, _, owned in cuts[1:]), len(text)]
        return [
            Window(
                text,
                framed(ids[first:stop], before, after),
                framed(starts[first:stop], [starts[first]], [ends[stop - 1]]),
                framed(ends[first:stop], [starts[first]], [ends[stop - 1]]),
                framed(breaks[first:stop], [0], [0]),
                range(*owned),
            )
            for (first, stop, _), owned in zip(cuts, pairwise(owned_edges), strict=True)
        ]


def _join(edges: list[int], firm: set[int], room: int, rng: np.random.Generator | None) -> list[int]:
    """Of the sentence `edges`, the `firm` ones, and just enough others for each stretch to fit in `room`."""
    limit = room if rng is None or edges[-1] <= room else int(rng.integers(room // 3, room + 1))
    joined = [0]
    for previous, edge in pairwise(edges):
        if (previous in firm or edge - joined[-1] > limit) and previous > joined[-1]:
            joined.append(previous)
            limit = room
    return [*joined, edges[-1]]


def _overlap(first: int, stop: int, room: int) -> Iterator[tuple[int, int, int]]:
    """(First token, stop, first owned token) of windows that overlap by half or more, and meet in the middle."""
    spare = stop - first - room
    if spare <= 0:
        yield first, stop, first
        return
    steps = ceil(spare / (room // 2))
    yield first, first + room, first
    for previous, start in pairwise(first + spare * step // steps for step in range(steps + 1)):
        yield start, start + room, (start + previous + room) // 2
