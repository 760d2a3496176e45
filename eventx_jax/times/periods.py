"""Lay a phrase's parts on the calendar, counting from a given day."""

from calendar import monthrange
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from eventx_jax.times.lunar import lunar_day, solar_term_day
from eventx_jax.times.readings import DAY, Point, Unit

# A date with no known year is put in this one, which no news tells of. The year before it has a 29 February.
NO_YEAR = 401


class Period(NamedTuple):
    start: datetime
    end: datetime  # its last second
    grain: Unit  # how finely its start is known

    @property
    def day(self) -> date:
        return self.start.date()

    @property
    def iso_date(self) -> str | None:
        """YYYY-MM-DD, YYYY-MM, YYYY or --MM-DD."""
        if self.grain == "day":
            return iso_day(self.day)
        if not has_year(self.day):
            return None
        return f"{self.day:%Y}" if self.grain == "year" else f"{self.day:%Y-%m}"


def has_year(day: date) -> bool:
    return day.year > 2 * NO_YEAR


def without_year(month: int, day: int) -> date:
    return date(NO_YEAR - 1 if (month, day) == (2, 29) else NO_YEAR, month, day)


def iso_day(day: date) -> str:
    return day.isoformat() if has_year(day) else f"--{day.month:02}-{day.day:02}"


@lru_cache(maxsize=16384)
def period(point: Point, base: date, turns: int = 0) -> Period | None:
    """None if there is no such date. A point that comes round is taken `turns` cycles on from `base`."""
    try:
        if point.unit:
            base = _moved(base, point.unit, point.steps)
        elif point.cycle:
            base = _moved(base, point.cycle, turns)
        first, last, grain = _days(point, base)
        start, end = point.seconds if point.seconds and first == last else (0, DAY - 1)
        return Period(_moment(first, start), _moment(last, end), grain)
    except (ValueError, OverflowError):
        return None


def nearby_periods(point: Point, base: date) -> list[Period]:
    """The times that it comes round just before, at and after `base`."""
    # A lunar year ends in the next solar one, and the 31st skips a month.
    return [found for turns in (-2, -1, 0, 1) if (found := period(point, base, turns))]


def _moment(day: date, seconds: int) -> datetime:
    return datetime(day.year, day.month, day.day) + timedelta(seconds=seconds)


def _moved(day: date, unit: Unit, steps: int) -> date:
    if unit in ("day", "week"):
        return day + timedelta(steps * (7 if unit == "week" else 1))
    year, month = divmod(12 * day.year + day.month - 1 + steps * (12 if unit == "year" else 1), 12)
    return date(year, month + 1, 1)


def _easter(year: int) -> date:
    from dateutil.easter import easter  # few texts need it

    if not has_year(day := easter(year)):
        raise ValueError("Easter depends on the year")
    return day


def _days(point: Point, base: date) -> tuple[date, date, Unit]:
    year = point.year or base.year
    if point.solar_term:
        day = solar_term_day(year, point.solar_term)
        return day, day, "day"
    if point.after_easter is not None:
        day = _easter(year) + timedelta(point.after_easter)
        return day, day, "day"
    if point.lunar and point.months and point.days:
        day = lunar_day(year, point.months[0], point.days[0])
        return day, day, "day"
    if point.days:
        month = point.months[0] if point.months else base.month
        first, last = point.days
        grain: Unit = "day" if first == last else "month"
        return date(year, month, first), date(year, month, min(last, monthrange(year, month)[1])), grain
    if point.months or point.year or point.unit == "year":
        first, last = point.months or (1, 12)
        grain = "month" if first == last else "year"
        return date(year, first, 1), date(year, last, monthrange(year, last)[1]), grain
    if point.unit == "month":
        return base, base.replace(day=monthrange(year, base.month)[1]), "month"
    if point.weekdays or point.unit == "week":
        if not has_year(base):
            raise ValueError("weekdays depend on the year")
        first, last = point.weekdays or (0, 6)
        monday = base - timedelta(base.weekday())
        return monday + timedelta(first), monday + timedelta(last), "day" if point.weekdays else "week"
    return base, base, "day"
