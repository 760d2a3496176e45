"""Resolve a phrase where it stands in its text. Events and incidents both come here."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from functools import cached_property
from typing import NamedTuple

import numpy as np

from eventx_jax.text.folding import fold
from eventx_jax.text.sentences import SENTENCE_END
from eventx_jax.times import chinese
from eventx_jax.times.anchoring import NEAR, Earlier, Tense, needs_earlier, resolve
from eventx_jax.times.periods import Period, has_year
from eventx_jax.times.readings import Point, Reading

CUE = 12  # characters before a phrase in which to look for "will" or "as of"


class Phrase(NamedTuple):
    reading: Reading
    start: int
    end: int


class Mention(NamedTuple):
    """Offsets are into the folded text."""

    start: int
    end: int
    reading: Reading | None
    period: Period | None


class Timeline:
    """The times that a text mentions. It is read once, and only as far as some phrase needs."""

    def __init__(self, text: str, report: date | None) -> None:
        self.text = text
        self.report = report
        self._mentions: list[Mention] = []
        self._resolved: list[Mention] = []

    def resolve(self, reading: Reading, start: int, end: int, tense: Tense | None = None) -> Period | None:
        """The period of the phrase at these offsets. With no `tense`, the words around it tell."""
        earlier = None
        if needs_earlier(reading.start):
            position = int(self._folded[1].searchsorted(np.int32(start)))
            self._read_to(position)
            earlier = self._earlier(reading.start, position)
        return resolve(reading, self.report, earlier, tense or _tense(self.text, start, end))

    def years_written(self, day: date) -> set[date]:
        """The dates with this month and day that the text gives with their year."""
        return self._days_with_years.get((day.month, day.day), set())

    def has_mention_before(self, position: int) -> bool:
        self._read_to(0)
        return bool(self._mentions) and self._folded[1][self._mentions[0].end - 1] < position

    def mention_at(self, start: int, end: int) -> Phrase | None:
        """The first that overlaps these offsets."""
        origins = self._folded[1]
        first, last = map(int, origins.searchsorted(np.array([start, end], np.int32)))
        self._read_to(last)
        index = bisect_right(self._mentions, first, key=lambda each: each.end)
        if index == len(self._mentions) or (found := self._mentions[index]).start >= last or not found.reading:
            return None
        return Phrase(found.reading, int(origins[found.start]), int(origins[found.end - 1]) + 1)

    @cached_property
    def _folded(self) -> tuple[str, np.ndarray]:
        return fold(self.text)

    @cached_property
    def _days_with_years(self) -> dict[tuple[int, int], set[date]]:
        self._read_to(len(self._folded[0]))
        days = defaultdict(set)
        for _, _, reading, found in self._mentions:
            is_written = reading and (reading.start.year or reading.start.unit == "year")
            if is_written and found and found.grain == "day" and has_year(found.day):
                days[found.day.month, found.day.day].add(found.day)
        return days

    @cached_property
    def _unread(self) -> Iterator[Mention]:
        text = self._folded[0]
        for match in chinese.MENTION.finditer(text):
            start, end = match.span()
            reading = chinese.read(match[0])
            found = (
                resolve(reading, self.report, self._earlier(reading.start, start), _tense(text, start, end))
                if reading
                else None
            )
            yield Mention(start, end, reading, found)

    def _read_to(self, position: int) -> None:
        while (not self._mentions or self._mentions[-1].end < position) and (mention := next(self._unread, None)):
            self._mentions.append(mention)
            if mention.period:
                self._resolved.append(mention)

    def _earlier(self, point: Point, position: int) -> Earlier | None:
        # After "recently", "that night" is unknown, but "the 13th" is still in the month that was named before.
        mentions = self._resolved if point.cycle in ("year", "month", "week") else self._mentions
        index = bisect_right(mentions, position, key=lambda each: each.end)
        if not index:
            return None
        last = mentions[index - 1]
        distance = position - last.end
        same_sentence = distance < NEAR and not SENTENCE_END.search(self._folded[0], last.end, position)
        return Earlier(last.period, distance, same_sentence)


def _tense(text: str, start: int, end: int) -> Tense:
    planned = chinese.PLANNED_BEFORE.search(text, max(start - CUE, 0), start) or chinese.PLANNED_AFTER.match(text, end)
    return "planned" if planned else "unknown"
