"""Decide which day a phrase counts from: the report's, or the last that the text mentioned."""

from datetime import date, datetime, time, timedelta
from typing import Literal, NamedTuple

from eventx_jax.times.lunar import lunar_day
from eventx_jax.times.periods import NO_YEAR, Period, has_year, nearby_periods, period
from eventx_jax.times.readings import DAY, HOUR, Point, Reading

Tense = Literal["past", "planned", "unknown"]

LEAD = {"year": 31, "month": 1, "week": 0}  # days by which a date may follow the report with no word of a plan
LAG = {"year": 92, "month": 3, "week": 0}  # days by which a planned date may have passed already
OLD = 31  # days before the report, from which on a date belongs to an account of earlier events
FRESH = 3  # days before the report, within which a date is its news
NEAR = 200  # characters
ANY_DAY = date(NO_YEAR, 12, 31)
GRAINS = ("day", "week", "month", "year")


class Earlier(NamedTuple):
    """The last time that the text mentions before a phrase."""

    period: Period | None  # None if it could not be resolved
    distance: int  # in characters
    same_sentence: bool


def needs_earlier(point: Point) -> bool:
    return point.origin != "report" or point.cycle is not None


def resolve(reading: Reading, report: date | None, earlier: Earlier | None, tense: Tense) -> Period | None:
    if reading.start.origin == "speech" and earlier and earlier.same_sentence:
        report = _day_of_speech(earlier.period, report)
    start = _anchored(reading.start, report, earlier, "past" if reading.since else tense)
    end: datetime | None
    if start and reading.since and report:
        end = datetime.combine(report, time(23, 59, 59))
    elif start and reading.end:
        end = _range_end(reading.end, start, report)
    else:
        return None if reading.since and tense != "past" else start
    return start._replace(end=end) if end and end >= start.start else None


def _day_of_speech(said: Period | None, report: date | None) -> date | None:
    is_news = said and said.grain == "day" and (not report or 0 <= (report - said.day).days <= FRESH)
    return said.day if said and is_news else report


def _anchored(point: Point, report: date | None, earlier: Earlier | None, tense: Tense) -> Period | None:
    if point.year:
        return period(point, ANY_DAY)
    if point.origin == "text":
        return _from_text(point, earlier.period, tense) if earlier and earlier.period else None
    if point.unit:
        return period(point, report) if report and not _is_year_unclear(point, report) else None
    if point.cycle == "day":
        return _time_of_day(point, report, earlier, tense)
    by_report = _by_report(point, report, tense) if report else None
    if point.side or (point.cycle == "week" and report and has_year(report)):
        return by_report  # news names a weekday only if it is near
    if by_text := _by_text(point, report, earlier, by_report):
        return by_text
    return by_report if report or point.cycle != "year" else _by_report(point, ANY_DAY, "past")


def _from_text(point: Point, last: Period, tense: Tense) -> Period | None:
    """A step of a day needs a day to count from, and a step of a year just a year."""
    step = point.unit or ("month" if point.cycle == "year" else "day")
    if GRAINS.index(last.grain) > GRAINS.index(step):
        return None
    return _by_report(point, last.day, tense) if point.side else period(point, last.day)


def _is_year_unclear(point: Point, report: date) -> bool:
    """Between the two New Years, "last year" may be either calendar's."""
    try:
        return point.lunar and report < lunar_day(report.year, 1, 1)
    except ValueError:
        return True


def _time_of_day(point: Point, report: date | None, earlier: Earlier | None, tense: Tense) -> Period | None:
    # "2 o'clock at night" is in the night that has passed, when the report or the text is already on the next day.
    is_after_midnight = point.seconds is not None and point.seconds[1] >= DAY and tense != "planned"
    if earlier is None:
        return period(point, report, -1 if is_after_midnight else 0) if report else None
    if earlier.period is None or earlier.period.grain != "day":
        return None
    last = earlier.period
    if point.either_half and last.start.hour >= 12 and earlier.distance < NEAR and tense != "past":
        return None  # after 6 p.m., "6:10" may be that evening or the next morning
    if is_after_midnight and (last.day == report or (last.end.date() == last.day and last.end.hour < 6)):
        return period(point, last.day, -1)
    is_small_hours = point.seconds is not None and point.seconds[0] < 6 * HOUR and not point.either_half
    passes_midnight = is_small_hours and last.start.hour >= 18 and last.day != report
    return period(point, last.day, 1 if passes_midnight else 0)


def _by_report(point: Point, report: date, tense: Tense) -> Period | None:
    found, cycle = nearby_periods(point, report), point.cycle or "week"
    if point.side == "last":
        return max((each for each in found if each.end.date() < report), default=None)
    if point.side == "next":
        return min((each for each in found if each.day > report), default=None)
    if point.side == "this" and tense == "unknown":
        return min(found, key=lambda each: max(each.day - report, report - each.end.date()), default=None)
    if tense == "planned":
        return min((each for each in found if (report - each.end.date()).days <= LAG[cycle]), default=None)
    lead = 0 if tense == "past" else LEAD[cycle]
    latest = max((each for each in found if (each.day - report).days <= lead), default=None)
    if latest and point.lunar and tense == "unknown" and (report - latest.day).days > 270:
        return None  # in December, the Spring Festival is as likely to be the coming one
    return latest


def _by_text(point: Point, report: date | None, earlier: Earlier | None, by_report: Period | None) -> Period | None:
    """In an account of earlier events, or with no report's date, a date goes with the one before it."""
    if not earlier or not earlier.period:
        return None
    last = earlier.period.day
    if earlier.period.grain == "year":
        return period(point, last) if earlier.same_sentence and point.cycle == "year" else None
    found = min(nearby_periods(point, last), key=lambda each: abs(each.day - last), default=None)
    if found is None:
        return None
    gap = (found.day - last).days
    if report is None:
        return found if earlier.same_sentence or abs(gap) <= OLD else None
    if abs((report - last).days) <= OLD or earlier.distance >= NEAR:
        return None
    age = abs((report - by_report.day).days) if by_report else OLD + 1
    if earlier.same_sentence and has_year(last) and age > FRESH:
        return found
    # The text may be back in the present. The account goes on only if that is the shorter step.
    return found if 0 <= gap < min(age, OLD) else None


def _range_end(point: Point, start: Period, report: date | None) -> datetime | None:
    """The first such time after the start."""
    if point.cycle:
        found = nearby_periods(point, start.day)
        if point.either_half and point.cycle == "day":
            found += [each._replace(start=each.start + timedelta(hours=12)) for each in found]
        end = min((each for each in found if each.start >= start.start), default=None)
    else:
        end = _anchored(point, report, Earlier(start, 0, True), "unknown")
    if end is None:
        return None
    return end.start if point.on_clock else end.end
