"""Resolve a phrase where it stands in its text. Events and incidents both come here."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from functools import cached_property
from heapq import merge
from typing import NamedTuple

import numpy as np

from eventx_jax.text.folding import fold
from eventx_jax.text.sentences import SENTENCE_END
from eventx_jax.times.anchoring import NEAR, Earlier, Tense, needs_earlier, resolve
from eventx_jax.times.languages import grammar_at, grammars_in
from eventx_jax.times.periods import Period, has_year
from eventx_jax.times.readings import Point, Reading


class Phrase(NamedTuple):
    reading: Reading
    start: int
    end: int


class Entry(NamedTuple):
    """A mention and its period. Offsets are into the folded text."""

    start: int
    end: int
    reading: Reading | None
    period: Period | None


class Timeline:
    """The times that a text mentions. It is read once, and only as far as some phrase needs."""

    def __init__(self, text: str, report: date | None) -> None:
        self.text = text
        self.report = report
        self._mentions: list[Entry] = []
        self._story: list[Entry] = []  # those that are no asides
        self._resolved: list[Entry] = []  # those of the story that have a period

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

    def has_time_before(self, point: Point, start: int) -> bool:
        """Whether the text mentions any that `point` could count from."""
        position = int(self._folded[1].searchsorted(np.int32(start)))
        self._read_to(position)
        return self._earlier(point, position) is not None

    def whole_phrase(self, reading: Reading | None, start: int, end: int) -> Phrase | None:
        """The longer phrase that these offsets cut short, if there is one: "3 p.m." in "3 p.m. on Monday"."""
        if not (mention := self.mention_at(start, end)):
            return None
        lacks_day = reading is not None and reading.start.cycle == "day"
        goes_on = mention.end > end and (mention.start == start or lacks_day)
        return mention if mention.start < start or goes_on else None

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
    def _unread(self) -> Iterator[Entry]:
        """Each is entered as it is read."""
        text = self._folded[0]
        found = merge(*(grammar.mentions(text) for grammar in grammars_in(text)), key=lambda each: each.start)
        for start, end, reading, is_aside in found:
            if self._mentions and start < self._mentions[-1].end:
                continue  # both grammars read 2024-01-02
            period = reading and resolve(
                reading, self.report, self._earlier(reading.start, start), _tense(text, start, end)
            )
            self._mentions.append(entry := Entry(start, end, reading, period))
            if not is_aside:
                self._story.append(entry)
                if period:
                    self._resolved.append(entry)
            yield entry

    def _read_to(self, position: int) -> None:
        while not self._mentions or self._mentions[-1].end < position:
            if next(self._unread, None) is None:
                return

    def _earlier(self, point: Point, position: int) -> Earlier | None:
        # After "recently", "that night" is unknown, but "the 13th" is still in the month that was named before.
        if point.cycle in ("year", "month", "week") and point.origin != "text":
            return self._last(self._resolved, position)
        last = self._last(self._mentions, position)
        if last is None or last.same_sentence or (point.unit == "year" and not point.steps):
            return last
        return self._last(self._story, position)  # beyond its own sentence, only "that year" goes back to an aside

    def _last(self, entries: list[Entry], position: int) -> Earlier | None:
        index = bisect_right(entries, position, key=lambda each: each.end)
        if not index:
            return None
        last = entries[index - 1]
        distance = position - last.end
        # The phrase's first letter shows that the full stop before it ends a sentence.
        same_sentence = distance < NEAR and not SENTENCE_END.search(self._folded[0], last.end, position + 1)
        return Earlier(last.period, distance, same_sentence)


def _tense(text: str, start: int, end: int) -> Tense:
    return "planned" if grammar_at(text, start, end).is_planned(text, start, end) else "unknown"
