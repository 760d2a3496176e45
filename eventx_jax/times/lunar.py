"""The Chinese calendar, from 1900 to 2100. Any other year, or a day that its month lacks, is a `ValueError`."""

from datetime import date, timedelta
from functools import cache


@cache
def lunar_day(year: int, month: int, day: int) -> date:
    """Day 0 is the eve of the month."""
    from borax.calendars.lunardate import LunarDate  # few texts need it

    return LunarDate(year, month, max(day, 1)).to_solar_date() - timedelta(1 if day == 0 else 0)


@cache
def solar_term_day(year: int, name: str) -> date:
    from borax.calendars.lunardate import TermUtils

    return TermUtils.nth_term_day(year, term_name=name)
