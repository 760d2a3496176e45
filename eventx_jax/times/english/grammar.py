"""Read an English time phrase. Every word must be understood, or there is no reading."""

import re
from functools import lru_cache

from eventx_jax.times.english.points import read_point
from eventx_jax.times.english.spelling import LINK, plain_phrase
from eventx_jax.times.english.words import HEDGE, SEASON, STAGES, STAGES_OF_DECADE, UNIT, UNITS
from eventx_jax.times.readings import Point, Reading, Unit
from eventx_jax.times.rules import Match, ago, any_of, past

LONGEST = 80  # characters in a phrase
FEW = 3  # days
EXACT = ("", "exactly", "precisely", "just", "only")  # before a count

OPENER = re.compile(r"(?:as (?:of|at)|by|until|till|from|between|back in) ")
_LEAD = r"(?:(?:in|over|during|for|within) )?(?:the |this )?"
_COUNT = r"(?:(?P<count>\d{1,3})|(?:a )?(?P<few>few|several))"
AGO = re.compile(rf"(?P<hedge>(?:(?:{HEDGE}|over|under) )*){_COUNT} (?P<unit>{UNIT})s? ago")  # nearly 2 years ago
# the past week, the last 3 days; but "last week" is a week of the calendar
PAST = re.compile(
    rf"{_LEAD}(?:past|(?<=the )last|(?:last|previous)(?= \d| few| several)) (?:{_COUNT} )?(?P<unit>{UNIT}|hour)s?"
)
AHEAD = re.compile(rf"{_LEAD}(?:next|coming) (\d{{1,3}}) (day|week)s")  # the next 10 days
# 2 hours later, moments earlier
SAME_DAY = re.compile(
    rf"(?:{HEDGE} )*(?:(?:\d\d?|(?:a )?few|several) )?(?:hour|minute|second|moment)s? "
    r"(?:later|earlier|before|after|(ago))"
)
DECADE = re.compile(rf"{_LEAD}(?:({any_of(STAGES)})(?: of the |[ -]))?((?:1[5-9]|20)\d0)s")  # the late 1990s
SO_FAR = re.compile(r"(?:earlier|so far) (?:in )?(this (?:year|month|week))|since (.+)")  # earlier this month
FROM_NOW = re.compile(r"later (?:in )?(this (?:year|month|week))")  # later this week
LINKS = re.compile(LINK)
# It gives no sure interval: a season depends on the hemisphere, and "a year later" names no day.
INEXACT = re.compile(rf"\b{SEASON}|\d (?:year|month|week)s? (?!ago)|{HEDGE} \d+ days|\d days? after")
# It counts from another time, and the date in it is that one's: "two days before the May 3 vote"
OFFSET = re.compile(rf"(?i)\b(?:{UNIT}s?\s+(?:before|after|ahead|prior)|eve\s+of)\s+\w")
WEEKS_AWAY = re.compile(r"\b(\d{1,3}) weeks?(?= (?:later|earlier|before|after|prior))")  # 2 weeks later


@lru_cache(maxsize=16384)
def _read(written: str) -> Reading | None:
    phrase = plain_phrase(written)
    is_between = phrase.startswith("between ")
    if opener := OPENER.match(phrase):
        phrase = phrase[opener.end() :]
    return _stretch(phrase) or _single(phrase) or _range(phrase.replace(" and ", " to ") if is_between else phrase)


def read(phrase: str) -> Reading | None:
    return _read(phrase) if len(phrase) <= LONGEST else None


def leading_date(phrase: str) -> Reading | None:
    """Its first words, if they name a year: "2011" of "2011 rainy season"."""
    if OFFSET.search(phrase):
        return Reading(Point("day"), rough=True, tells="nothing")
    words = phrase[:LONGEST].split()
    for length in range(len(words) - 1, 0, -1):
        reading = read(" ".join(words[:length]))
        if reading and (reading.start.year or reading.start.unit == "year"):
            return reading
    return None


def _stretch(phrase: str) -> Reading | None:
    """A phrase that counts, or that runs to or from the report."""
    if match := AGO.fullmatch(phrase) or PAST.fullmatch(phrase):
        return _counted(match)
    if match := AHEAD.fullmatch(phrase):
        days = int(match[1]) * (7 if match[2] == "week" else 1)
        return Reading(Point("day"), Point("day", days), tells="nothing")
    if match := SAME_DAY.fullmatch(phrase):
        return Reading(Point("day", origin="report" if match[1] else "text"), rough=True)
    if match := DECADE.fullmatch(phrase):
        first, last = (int(match[2]) + years for years in STAGES_OF_DECADE[STAGES.get(match[1])])
        is_century = match[2].endswith("00") and match[2] != "2000"
        return Reading(Point(year=first), Point(year=last), rough=is_century, tells="nothing")
    if (match := SO_FAR.fullmatch(phrase)) and (point := read_point(match[1] or match[2])):
        return Reading(point, since=True)
    if match := FROM_NOW.fullmatch(phrase):
        return Reading(Point("day"), read_point(match[1]), tells="nothing")
    return None


def _ago(hedge: str, count: int, unit: Unit, is_few: bool) -> Reading:
    """Just "a week ago" is that day, but "three weeks ago" and "about ten days ago" are any day near it."""
    reading = ago(count, unit)
    is_loose = is_few or hedge not in EXACT or (unit == "week" and count > 1)
    return reading._replace(rough=True, tells="month") if is_loose else reading


def _past(count: int, unit: str, is_few: bool) -> Reading:
    """An incident "in the past week" could be on any of its days, and one "in the past year" in either year."""
    reading = past(count, "hour" if unit == "hour" else UNITS[unit])
    if unit in ("month", "year"):
        return reading._replace(tells="nothing")
    if unit == "week" or (unit == "day" and count > 2):
        return reading._replace(rough=is_few, tells="month")
    return reading


def _counted(match: Match) -> Reading | None:
    unit, is_few = match["unit"], bool(match["few"])
    if is_few and unit not in ("day", "hour"):
        return None
    count = FEW if is_few else int(match["count"] or 1)
    return _ago(match["hedge"].strip(), count, UNITS[unit], is_few) if match.re is AGO else _past(count, unit, is_few)


def _single(phrase: str) -> Reading | None:
    in_days = WEEKS_AWAY.sub(lambda match: f"{7 * int(match[1])} days", phrase)
    if not (point := read_point(in_days)):
        return None
    return Reading(point, rough=bool(INEXACT.search(phrase)), tells="day" if in_days == phrase else "month")


def _range(phrase: str) -> Reading | None:
    """A list, such as "Monday and Wednesday", gives its first day but no interval."""
    for link in LINKS.finditer(phrase):
        start, end = read_point(phrase[: link.start()]), read_point(phrase[link.end() :])
        if start and end:
            start, end = _shared(start, end)
            is_list = link[0].strip() in ("and", "or", "&")
            return Reading(start, rough=True) if is_list else Reading(start, end)
    return None


def _shared(start: Point, end: Point) -> tuple[Point, Point]:
    """The end's year or day holds for the start too: "May 3 to June 5, 2011", "2 p.m. to 4 p.m. on Monday"."""
    if start.cycle == "day" and end.cycle != "day" and start.seconds and end.seconds and start.seconds < end.seconds:
        return end._replace(seconds=start.seconds, on_clock=start.on_clock), end
    if start.cycle == "year" and start.months and end.months and (end.year or end.unit == "year"):
        back = 1 if start.months > end.months else 0
        if end.year:
            return start._replace(year=end.year - back, side=None), end
        return start._replace(unit="year", steps=end.steps - back, origin=end.origin, side=None), end
    return start, end
