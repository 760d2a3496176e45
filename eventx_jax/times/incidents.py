"""Give each incident the date on which it happened."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from eventx_jax.document import Document, Span
from eventx_jax.incident import AS_REPORTED, Incident, incidents_of, with_incidents
from eventx_jax.times.anchoring import OLD
from eventx_jax.times.datelines import report_day
from eventx_jax.times.languages import grammar_at
from eventx_jax.times.periods import Period, has_year, iso_day, without_year
from eventx_jax.times.readings import Reading
from eventx_jax.times.timeline import Phrase, Timeline

RECENT_NAME = 183  # days; an event named by an earlier date than that could be of any year


class Candidate(NamedTuple):
    date: str
    is_day: bool
    is_inferred: bool  # its day comes from elsewhere in the text, as that of "2 p.m." does
    is_year: bool  # it is a year in digits, and no more
    lacks_year: bool  # it names its month, but not its year

    def in_year(self, year: str) -> "Candidate":
        """Another span may give the year: "the [September 11] attacks of [2001]"."""
        if not self.lacks_year or self.date.endswith("02-29"):
            return self
        return self._replace(date=year + self.date.replace("--", "0000-")[len("YYYY") :])


def with_incident_dates(document: Document) -> Document:
    """A stage of extraction. If its `time` spans give no date, an incident has none, unless it is `AS_REPORTED`."""
    if not (incidents := incidents_of(document)):
        return document
    timeline = Timeline(document.text, report_day(document))
    reported = iso_day(timeline.report) if timeline.report else None
    for incident in incidents:
        incident.date = _date(incident, timeline) or (reported if incident.date == AS_REPORTED else None)
    return with_incidents(document, incidents)


def _date(incident: Incident, timeline: Timeline) -> str | None:
    """The most exact date that its spans give; then the most plainly written, the commonest, and the first."""
    found = [candidate for span in incident.time if (candidate := _candidate(span, timeline))]
    if len(years := {each.date for each in found if each.is_year}) == 1:
        found = [each.in_year(min(years)) for each in found]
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
    grammar = grammar_at(timeline.text, start, end)
    if reading.tells == "nothing" or grammar.is_as_of(timeline.text, start, end):
        return None
    point, report = reading.start, timeline.report
    if point.origin == "text" and point.steps <= 0 and not timeline.has_time_before(point, start):
        reading = reading._replace(start=point._replace(origin="report"))  # "that day", at the head of a report
    period = timeline.resolve(reading, start, end, "past")
    if not period or (report and has_year(report) and period.day > report):
        return None
    if period.grain == "week" or (reading.tells == "month" and period.grain == "day"):
        period = _main_month(period, report)
    found = iso_day(_day(reading, period, timeline)) if period.grain == "day" else period.iso_date
    is_inferred = reading.is_name or point.origin == "text" or point.cycle == "day"
    is_year = bool(point.year and not point.months)
    lacks_year = point.cycle == "year" and bool(point.months) and not (point.side or point.lunar)
    return Candidate(found, period.grain == "day", is_inferred, is_year, lacks_year) if found else None


def _main_month(period: Period, report: date | None) -> Period:
    """A week that lies in two months is dated by the one that holds more of its days so far."""
    last = min(period.end.date(), report) if report and has_year(report) else period.end.date()
    return period._replace(start=period.start + (last - period.day) / 2, grain="month")


def _day(reading: Reading, period: Period, timeline: Timeline) -> date:
    """A month and day take the year with which the text writes them elsewhere."""
    day, report = period.day, timeline.report
    if reading.start.cycle == "day" and not reading.start.on_clock and not reading.end:
        day = period.end.date()  # "overnight" is dated by its morning
    is_long_ago = report and reading.start.cycle == "year" and not reading.start.side and (report - day).days > OLD
    if has_year(day) and not (reading.is_name or is_long_ago):
        return day
    if len(written := timeline.years_written(day)) == 1:
        return min(written)
    if report and (reading.is_name or not has_year(day)) and (report - day).days > RECENT_NAME:
        return without_year(day.month, day.day)
    return day


def _repaired(span: Span, timeline: Timeline) -> Phrase | None:
    """A model's span may cut a phrase short, or run past it."""
    start, end = span.bounds
    grammar = grammar_at(timeline.text, start, end)
    reading = grammar.read(span.text)
    if whole := timeline.whole_phrase(reading, start, end):
        return whole
    if reading := reading or grammar.leading_date(span.text):
        return Phrase(reading, start, end)
    # The hour alone of "one night last spring" would be taken for today's.
    mention = timeline.mention_at(start, end)
    return mention if mention and mention.reading.start.cycle != "day" else None
