"""From positions in a list of tokens to offsets in a text."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Self

from eventx_jax.document import Span
from eventx_jax.errors import EventXError

# What Penn Treebank tokenizers write, and what the text may have had there.
REWRITTEN = {
    "``": '"“', "''": '"”', "`": "'‘", "'": "’‘", '"': "“”",
    "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}",
}  # fmt: skip


def unspaced(text: str) -> str:
    return "".join(text.split())


@dataclass(frozen=True)
class Tokenized:
    """A text and its tokens, which are matched by their characters other than white space."""

    text: str
    tokens: Sequence[str]
    edges: list[int]  # how many such characters lie before each token, and before the end
    offsets: list[int]  # of each such character in the text

    @classmethod
    def within(cls, text: str, tokens: Sequence[str]) -> Self | None:
        """None unless the text begins with those tokens, in that order."""
        characters, edges = unspaced(text), [0]
        for token in tokens:
            spellings = (unspaced(token), *REWRITTEN.get(token, ""))
            found = next((each for each in spellings if characters.startswith(each, edges[-1])), None)
            if found is None:
                return None
            edges.append(edges[-1] + len(found))
        return cls(text, tokens, edges, _visible(text))

    @classmethod
    def joined(cls, tokens: Sequence[str]) -> Self:
        """For tokens that came with no text."""
        text = _join(tokens)
        return cls(text, tokens, [0, *accumulate(len(unspaced(token)) for token in tokens)], _visible(text))

    def span(self, first: int, end: int, quoted: str | None = None) -> Span:
        """Of the tokens from `first` up to `end`, which must be the `quoted` words but for white space."""
        if not 0 <= first < end <= len(self.tokens) or self.edges[first] == self.edges[end]:
            name = "a span" if quoted is None else f"the span {quoted!r}"
            raise EventXError(f"{name} at tokens {first}:{end} is blank, or outside the {len(self.tokens)} tokens")
        start, stop = self.offsets[self.edges[first]], self.offsets[self.edges[end] - 1] + 1
        found = self.text[start:stop]
        if quoted is not None and unspaced(quoted) not in (unspaced(found), unspaced("".join(self.tokens[first:end]))):
            raise EventXError(
                f"the span says {quoted!r}, but tokens {first}:{end} are {found!r}; "
                "offsets count tokens from 0 and exclude the end"
            )
        return Span(start, stop, found)


def _visible(text: str) -> list[int]:
    return [offset for offset, character in enumerate(text) if not character.isspace()]


def _join(tokens: Sequence[str]) -> str:
    """With spaces, but in Chinese only between two Latin words. Letters and digits given one by one are no words."""
    from eventx_jax.text.language import HAN_RUN, is_foreign  # it loads NumPy, which would slow `--help`

    spaced = " ".join(tokens)
    if not HAN_RUN.search(spaced):
        return spaced
    if all(len(token) <= 1 for token in tokens):
        return "".join(tokens)
    if is_foreign(spaced):
        return spaced
    pieces = [tokens[0]]
    for before, token in pairwise(tokens):
        touching = before[-1:] + token[:1]
        pieces.append(f" {token}" if len(touching) == 2 and touching.isascii() and touching.isalnum() else token)
    return "".join(pieces)
