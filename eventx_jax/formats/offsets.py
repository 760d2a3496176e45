"""Offsets as annotation tools count them. Those that run in a browser may count an emoji as two."""

import re
from bisect import bisect_left

from eventx_jax.document import Span
from eventx_jax.errors import EventXError

ASTRAL = re.compile("[\U00010000-\U0010ffff]")


class Offsets:
    def __init__(self, text: str) -> None:
        self.text = text
        self._points = [match.start() for match in ASTRAL.finditer(text)]
        self._units = [point + count for count, point in enumerate(self._points)]

    def to_utf16(self, point: int) -> int:
        return point + bisect_left(self._points, point)

    def from_utf16(self, unit: int) -> int:
        return unit - bisect_left(self._units, unit)

    def span(self, start: int, end: int) -> Span:
        if not 0 <= start < end <= len(self.text):
            raise EventXError(f"a span at {start}:{end} is empty, or outside the text's {len(self.text)} characters")
        return Span(start, end, self.text[start:end])

    def fit(self, claims: list[tuple[int, int, str | None]]) -> list[Span]:
        """Spans for (start, end, quoted text), counted in whichever way agrees with the quotes."""
        as_units = [(self.from_utf16(start), self.from_utf16(end), quoted) for start, end, quoted in claims]
        # One way for all, if one fits: a repeated word could match by chance in the wrong one.
        choices = max(claims, as_units, key=lambda each: sum(self._agrees(*claim) for claim in each))
        spans = []
        for ways in zip(choices, claims, as_units, strict=True):
            if (chosen := next((way for way in ways if self._agrees(*way)), None)) is None:
                start, end, quoted = ways[1]
                raise EventXError(
                    f"the span says {quoted!r}, but the text at {start}:{end} is {self.text[start:end]!r}"
                )
            spans.append(self.span(*chosen[:2]))
        return spans

    def _agrees(self, start: int, end: int, quoted: str | None) -> bool:
        # Label Studio quotes a line break as a backslash and an n.
        return quoted is None or quoted in (self.text[start:end], self.text[start:end].replace("\n", "\\n"))
