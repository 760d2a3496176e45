"""What the grammars of all languages are built from."""

import re
from collections.abc import Callable, Iterable
from typing import Literal

from eventx_jax.times.readings import HOUR, Point, Reading, Run, Unit

CALENDAR_YEARS = range(1500, 2200)  # 5000 is no year

Match = re.Match[str]
Builder = Callable[[Match, Point], Point]
Rule = tuple[re.Pattern[str], Builder]


def any_of(words: Iterable[str]) -> str:
    """A pattern that tries the longest first."""
    return "|".join(sorted(words, key=len, reverse=True))


def rule(rules: list[Rule], pattern: str) -> Callable[[Builder], Builder]:
    """The function under it gets the match and the parts read so far, and adds its own."""

    def add(build: Builder) -> Builder:
        rules.append((re.compile(pattern), build))
        return build

    return add


def read_part(rules: list[Rule], phrase: str, point: Point, position: int) -> tuple[Point, int]:
    """By the first rule that fits, if any does."""
    for pattern, build in rules:
        if match := pattern.match(phrase, position):
            return build(match, point), match.end()
    return point, position


def seconds_of(hours: Run) -> Run:
    return hours[0] * HOUR, (hours[1] + 1) * HOUR - 1


def hour_of_day(hour: int, part: Run | None) -> int:
    """By the hours of the part of the day that is named. From 24 up, it is after midnight: "1 at night" is 25."""
    if part is None or hour > 12:
        return hour
    first, last = part
    if first >= 18:
        return hour + 24 if hour < 5 else hour + 12
    if last < 10:
        return hour % 12  # 凌晨12点
    if first == 12:
        return hour + 12 if hour < 10 else hour  # 中午1点, but not 中午11点
    return hour % 12 + 12 if first > 12 else hour


def ago(count: int, unit: Unit) -> Reading:
    if unit == "week":
        return Reading(Point("day", -7 * count), rough=True)
    return Reading(Point(unit, -count), rough=unit != "day")


def past(count: int, unit: Unit | Literal["hour"]) -> Reading:
    """The stretch that ends with the report: "the past 7 days"."""
    # These count from an hour that is not known.
    if unit == "hour":
        return Reading(Point("day", -(count // 24), "speech"), since=True, rough=True)
    if (count, unit) == (1, "day"):
        return Reading(Point("day", -1, "speech"), since=True, rough=True)
    if unit in ("day", "week"):
        days = count * (7 if unit == "week" else 1)
        return Reading(Point("day", 1 - days, "speech"), since=True)
    return Reading(Point(unit, -count), since=True, rough=True)
