"""Give each incident the date on which it happened."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from eventx_jax.document import Document, Span
from eventx_jax.incident import Incident, incidents_of, with_incidents
from eventx_jax.times import chinese
from eventx_jax.times.datelines import report_day
from eventx_jax.times.periods import Period, has_year, iso_day, without_year
from eventx_jax.times.readings import Reading
from eventx_jax.times.timeline import CUE, Phrase, Timeline

RECENT_NAME = 183  # days; an event named by an earlier date than that could be of any year
LONGEST = 30  # characters of a span in which to look for a time


class Candidate(NamedTuple):
    date: str
    is_day: bool
    is_inferred: bool  # its day comes from elsewhere in the text, as that of "2 p.m." does


def with_incident_dates(document: Document) -> Document:
    """A stage of extraction. An incident with no `time` span gets no `date`."""
    if not (incidents := incidents_of(document)):
        return document
    timeline = Timeline(document.text, report_day(document))
    for incident in incidents:
        incident.date = _date(incident, timeline)
    return with_incidents(document, incidents)


def _date(incident: Incident, timeline: Timeline) -> str | None:
    """The most exact date that its spans give; then the most plainly written, the commonest, and the first."""
    found = [candidate for span in incident.time if (candidate := _candidate(span, timeline))]
    if written := tuple({each.date for each in found if not each.is_inferred and not each.date.startswith("-")}):
        found = [each for each in found if not each.is_inferred or each.date.startswith(written)]
    votes = Counter(each.date for each in found)
    best = max(
        found, key=lambda each: (each.is_day, len(each.date), not each.is_inferred, votes[each.date]), default=None
    )
    return best.date if best else None


def _candidate(span: Span, timeline: Timeline) -> Candidate | None:
    if not (phrase := _repaired(span, timeline)):
        return None
    reading, start, end = phrase
    if chinese.AS_OF.search(timeline.text, max(start - CUE, 0), start + 2):
        return None
    point, report = reading.start, timeline.report
    if point.origin == "text" and point.unit == "day" and not point.steps and not timeline.has_mention_before(start):
        reading = reading._replace(start=point._replace(origin="report"))  # "that day", at the head of a report
    period = timeline.resolve(reading, start, end, "past")
    if not period or (report and has_year(report) and period.day > report):
        return None
    found = iso_day(_day(reading, period, timeline)) if period.grain == "day" else period.iso_date
    is_inferred = reading.is_name or point.origin == "text" or point.cycle == "day"
    return Candidate(found, period.grain == "day", is_inferred) if found else None


def _day(reading: Reading, period: Period, timeline: Timeline) -> date:
    """A month and day take the year with which the text writes them elsewhere."""
    day, report = period.day, timeline.report
    if has_year(day) and not reading.is_name:
        return day
    if len(written := timeline.years_written(day)) == 1:
        return min(written)
    if report and (report - day).days > RECENT_NAME:
        return without_year(day.month, day.day)
    return day


def _repaired(span: Span, timeline: Timeline) -> Phrase | None:
    """A model's span may cut a phrase short, or run past it."""
    reading, start, end = chinese.read(span.text), span.start, span.end
    mention = timeline.mention_at(start, end)
    if mention and (mention.start < start or (mention.start == start and mention.end > end)):
        return mention
    if reading := reading or _leading_date(span.text):
        return Phrase(reading, start, end)
    # The hour alone of "one night last spring" would be taken for today's.
    return mention if mention and mention.reading.start.cycle != "day" else None


def _leading_date(text: str) -> Reading | None:
    """The longest start of `text` that names a year or a month: "last year" of "last year's rainy season"."""
    for length in range(min(len(text), LONGEST), 1, -1):
        reading = chinese.read(text[:length])
        if reading and (reading.start.year or reading.start.months or reading.start.unit == "year"):
            return reading
    return None
