"""The date of a report: its record's, or else that of the dateline at the head of its text."""

from datetime import date, datetime, timedelta

from eventx_jax.document import Document
from eventx_jax.text.language import is_foreign
from eventx_jax.times.dates import day_in_china, parse_date, written_date
from eventx_jax.times.languages import grammars_in
from eventx_jax.times.periods import iso_day, without_year

OPENING = 1000  # characters that tell the language of a report


def report_date(document: Document) -> str | None:
    """YYYY-MM-DD, or --MM-DD when all that is known is a dateline with no year."""
    day = report_day(document)
    return iso_day(day) if day else None


def report_day(document: Document) -> date | None:
    """The same, to count from. It lies in `periods.NO_YEAR` if its year is unknown."""
    if (written := written_date(document)) is not None and (moment := parse_date(written)):
        return _local_day(moment, document.text)
    return dateline_day(document.text)


def _local_day(moment: date, text: str) -> date:
    """English is written in every zone, so only a dateline can tell that a time in UTC fell on another day there."""
    if not (isinstance(moment, datetime) and moment.tzinfo and is_foreign(text[:OPENING])):
        return day_in_china(moment)
    day, written = moment.date(), dateline_day(text)
    for other in (day - timedelta(1), day + timedelta(1)):
        if written in (other, without_year(other.month, other.day)):
            return other
    return day


def dateline_day(text: str) -> date | None:
    reading = next(filter(None, (grammar.dateline(text) for grammar in grammars_in(text[:OPENING]))), None)
    if not reading or not reading.start.months or not reading.start.days:
        return None
    year, month, day = reading.start.year, reading.start.months[0], reading.start.days[0]
    try:
        return date(year, month, day) if year else without_year(month, day)
    except ValueError:
        return None
