"""Dates of any precision as runs of days, so that they can be compared."""

import re
from calendar import monthrange
from datetime import date
from functools import lru_cache
from typing import NamedTuple

DATE = re.compile(r"(\d{4}|-)(?:-(\d\d)(?:-(\d\d))?)?")  # 2023-12-18, 2023-12, 2023 or --12-18
LEAP_YEAR = 2000  # stands in for an unknown year, so that --02-29 is a day


class Period(NamedTuple):
    first: int  # as `date.toordinal` counts days
    last: int
    has_year: bool = True

    @property
    def is_day(self) -> bool:
        return self.first == self.last


@lru_cache(maxsize=1 << 16)
def period_of(written: str | None) -> Period | None:
    """None for anything but YYYY-MM-DD, YYYY-MM, YYYY or --MM-DD."""
    match = DATE.fullmatch(written or "")
    if not match or (match[1] == "-" and not match[3]):
        return None
    has_year = match[1] != "-"
    year = int(match[1]) if has_year else LEAP_YEAR
    try:
        first = date(year, int(match[2] or 1), int(match[3] or 1))
        month = int(match[2] or 12)
        last = first if match[3] else date(year, month, monthrange(year, month)[1])
    except ValueError:
        return None
    return Period(first.toordinal(), last.toordinal(), has_year)


def days_after(period: Period, other: Period) -> int:
    """How long after `other` it lies: negative if before, and 0 if they overlap. An unknown year is the nearest."""
    if not period.has_year:
        period = in_nearest_year(period, (other.first + other.last) // 2)
    elif not other.has_year:
        other = in_nearest_year(other, (period.first + period.last) // 2)
    if period.first > other.last:
        return period.first - other.last
    return min(period.last - other.first, 0)


@lru_cache(maxsize=1 << 16)
def in_nearest_year(day: Period, near: int) -> Period:
    """A yearless day, in the year that brings it closest to the day `near`."""
    written, year = date.fromordinal(day.first), date.fromordinal(near).year
    options = [
        date(each, written.month, min(written.day, monthrange(each, written.month)[1])).toordinal()
        for each in (year - 1, year, year + 1)
        if date.min.year <= each <= date.max.year
    ]
    closest = min(options, key=lambda each: abs(each - near))
    return Period(closest, closest)


@lru_cache(maxsize=1 << 16)
def day_of_year(day: Period) -> int:
    """From 0 to 365, and the same for a month and day in any year."""
    return date.fromordinal(day.first).replace(LEAP_YEAR).toordinal() - date(LEAP_YEAR, 1, 1).toordinal()
