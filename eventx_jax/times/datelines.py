"""The date of a report: its record's, or else that of the dateline at the head of its text."""

from datetime import date

from eventx_jax.document import Document
from eventx_jax.times import chinese
from eventx_jax.times.dates import day_in_china, parse_date, written_date
from eventx_jax.times.periods import iso_day, without_year

HEAD = 200  # characters, enough for a headline and a byline


def report_date(document: Document) -> str | None:
    """YYYY-MM-DD, or --MM-DD when all that is known is a dateline with no year."""
    day = report_day(document)
    return iso_day(day) if day else None


def report_day(document: Document) -> date | None:
    """The same, to count from. It lies in `periods.NO_YEAR` if its year is unknown."""
    if (written := written_date(document)) is not None and (moment := parse_date(written)):
        return day_in_china(moment)
    return dateline_day(document.text)


def dateline_day(text: str) -> date | None:
    match = chinese.DATELINE.search(text, 0, HEAD)
    reading = chinese.read(match[0]) if match else None
    if not reading or not reading.start.months or not reading.start.days:
        return None
    year, month, day = reading.start.year, reading.start.months[0], reading.start.days[0]
    try:
        return date(year, month, day) if year else without_year(month, day)
    except ValueError:
        return None
