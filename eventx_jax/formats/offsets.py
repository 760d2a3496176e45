"""Offsets as annotation tools count them. Those that run in a browser may count an emoji as two."""

import re
from bisect import bisect_left

from eventx_jax.document import Span
from eventx_jax.errors import EventXError

ASTRAL = re.compile("[\U00010000-\U0010ffff]")
LINE_BREAK = re.compile(r"(?:\r|\\r|\\n|\n)+")  # Label Studio quotes each CR or LF as a backslash and an n

Claim = tuple[int, int, str | None]  # a span's start, its end, and the text that it is said to have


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

    def fit(self, claims: list[Claim]) -> list[Span]:
        """Spans for the claims, counted in whichever way agrees with their quotes."""
        ways = [claims, [(self.from_utf16(start), self.from_utf16(end), quoted) for start, end, quoted in claims]]
        if "\r\n" in self.text:  # which a browser may count as one
            breaks = [match.start() - count for count, match in enumerate(re.finditer("\r\n", self.text))]
            shorter = Offsets(self.text.replace("\r\n", "\n"))
            for to_point in (int, shorter.from_utf16):
                points = [(to_point(start), to_point(end), quoted) for start, end, quoted in claims]
                ways.append([(a + bisect_left(breaks, a), b + bisect_left(breaks, b), quote) for a, b, quote in points])
        # One way for all, if one fits: a repeated word could match by chance in the wrong one.
        best = max(ways, key=lambda way: sum(self._agrees(*claim) for claim in way))
        spans = []
        for choices in zip(best, *ways, strict=True):
            if (chosen := next((claim for claim in choices if self._agrees(*claim)), None)) is None:
                start, end, quoted = choices[1]
                raise EventXError(
                    f"the span says {quoted!r}, but the text at {start}:{end} is {self.text[start:end]!r}"
                )
            spans.append(self.span(*chosen[:2]))
        return spans

    def _agrees(self, start: int, end: int, quoted: str | None) -> bool:
        return quoted is None or LINE_BREAK.sub("\n", quoted) == LINE_BREAK.sub("\n", self.text[start:end])
