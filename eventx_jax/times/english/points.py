"""Read one English date or time, such as "late on Monday night, March 3". Its parts may come in any order."""

import re

from eventx_jax.times.dates import parse_date
from eventx_jax.times.english import words
from eventx_jax.times.english.clocks import CLOCK, with_time
from eventx_jax.times.english.words import DAY_NUMBER, HEDGE, MONTH, PART_OF_DAY, SEASON, UNIT, WEEKDAY, YEAR
from eventx_jax.times.readings import Point, Run, Side
from eventx_jax.times.rules import Match, Rule, any_of, read_part, rule

NUMERIC_DATE = r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)\b"  # 2019-03-25, 25/3/19
TIME = re.compile(rf"(?:\b(?P<side>before|after) )?(?P<clock>{CLOCK})")  # after 3 p.m.
PART = re.compile(rf"\b({PART_OF_DAY})")
STAGE = re.compile(rf"\b({any_of(words.STAGES)})\b-?")  # the "mid-" of mid-March
FILLER = re.compile(rf"(?:[ ,.|@-]|(?:on|at|in|of|the|during|over|earlier|later)\b|{HEDGE})")
TEXT_SIDES: dict[int, Side] = {-1: "last", 0: "this", 1: "next"}
RULES: list[Rule] = []  # in the order in which they are tried


def _plus(point: Point, part: Point) -> Point:
    """A `ValueError` if both say the same kind of thing, as two months do."""
    added = {name: value for name, value in part._asdict().items() if value != Point._field_defaults[name]}
    if any(getattr(point, name) != Point._field_defaults[name] for name in added):
        raise ValueError("two dates")
    return point._replace(**added)


def _day(written: str) -> Run:
    day = int(written.rstrip("stndrh"))
    return day, day


def _month(name: str) -> Run:
    return words.MONTHS[name], words.MONTHS[name]


@rule(RULES, NUMERIC_DATE)
def _numeric_date(match: Match, point: Point) -> Point:
    if not (day := parse_date(match[0])):
        raise ValueError(f"not one date: {match[0]}")
    return _plus(point, Point(year=day.year, months=(day.month, day.month), days=(day.day, day.day)))


@rule(RULES, rf"({any_of(words.HOLIDAYS)})\b")  # boxing day
def _holiday(match: Match, point: Point) -> Point:
    return _plus(point, words.HOLIDAYS[match[1]])


@rule(RULES, rf"({any_of(words.DAY_STEPS)})\b")  # yesterday
def _day_from_report(match: Match, point: Point) -> Point:
    return _plus(point, Point("day", words.DAY_STEPS[match[1]]))


@rule(RULES, rf"({any_of(words.STEPS)}) (year|month|week)\b")  # last week
def _step_from_report(match: Match, point: Point) -> Point:
    return _plus(point, Point(words.UNITS[match[2]], words.STEPS[match[1]]))


@rule(RULES, r"(year|month|week) before last\b")
def _two_steps_back(match: Match, point: Point) -> Point:
    return _plus(point, Point(words.UNITS[match[1]], -2))


@rule(RULES, rf"(?:that (?=same))?({any_of(words.TEXT_STEPS)}) ({UNIT})\b")  # the previous day, that same year
def _step_from_text(match: Match, point: Point) -> Point:
    return _plus(point, Point(words.UNITS[match[2]], words.TEXT_STEPS[match[1]], "text"))


@rule(RULES, rf"(?:(\d{{1,3}}) )?({UNIT})s? ({any_of(words.DIRECTIONS)})\b")  # 2 days later, the day before
def _steps_from_text(match: Match, point: Point) -> Point:
    steps = int(match[1] or 1) * words.DIRECTIONS[match[3]]
    if match[1] and match[3] == "after":
        steps = -steps  # in "[a week after] a fire killed three", it is the fire's time
    return _plus(point, Point(words.UNITS[match[2]], steps, "text"))


@rule(RULES, rf"(\d{{1,3}}) ({UNIT})s? ago\b")  # the "3 years ago" of "3 years ago in May"
def _steps_back(match: Match, point: Point) -> Point:
    return _plus(point, Point(words.UNITS[match[2]], -int(match[1])))


@rule(RULES, rf"(?:this (?=past|coming|last))?({any_of(words.SIDES)})\b")  # the "last" of last Friday
def _side_of_report(match: Match, point: Point) -> Point:
    return _plus(point, Point(side=words.SIDES[match[1]]))


@rule(RULES, rf"({any_of(words.TEXT_STEPS)})\b")  # the "following" of the following Monday
def _side_of_text(match: Match, point: Point) -> Point:
    return _plus(point, Point(origin="text", side=TEXT_SIDES[words.TEXT_STEPS[match[1]]]))


@rule(RULES, rf"({DAY_NUMBER})(?: of |[ -])({MONTH})")  # 3rd of March
def _day_and_month(match: Match, point: Point) -> Point:
    return _plus(point, Point(months=_month(match[2]), days=_day(match[1])))


@rule(RULES, rf"({MONTH})(?:(?:\. ?| )(?:the )?({DAY_NUMBER}))?")  # Sept. 11, March
def _month_and_day(match: Match, point: Point) -> Point:
    return _plus(point, Point(months=_month(match[1]), days=_day(match[2]) if match[2] else None))


@rule(RULES, SEASON)
def _season(match: Match, point: Point) -> Point:
    return _plus(point, Point(months=words.SEASONS[match[0]]))


@rule(RULES, rf"({WEEKDAY})(?: (\d\d?)(?= ?$))?")  # Monday, Monday 3
def _weekday(match: Match, point: Point) -> Point:
    return _plus(point, Point(weekdays=words.WEEKDAYS[match[1]], days=_day(match[2]) if match[2] else None))


@rule(RULES, YEAR)
def _year(match: Match, point: Point) -> Point:
    return _plus(point, Point(year=int(match[0])))


@rule(RULES, r"\d\d?(?:st|nd|rd|th)\b")  # the 17th
def _day_of_month(match: Match, point: Point) -> Point:
    return _plus(point, Point(days=_day(match[0])))


def read_point(phrase: str) -> Point | None:
    """None unless every word is understood."""
    phrase, clock = _without(TIME, phrase)
    phrase, part = _without(PART, phrase)
    phrase, stage_word = _without(STAGE, phrase)
    stage = words.STAGES[stage_word[1]] if stage_word else None
    try:
        point = _coherent(_date_parts(phrase))
        if clock or part or (stage and is_one_day(point)):
            has_day = point == Point() or is_one_day(point)
            return with_time(point, clock, part[1] if part else None, stage) if has_day else None
    except ValueError:
        return None
    if point == Point():
        return None
    return _at_stage(point, stage) if stage else point


def _without(pattern: re.Pattern[str], phrase: str) -> tuple[str, Match | None]:
    match = pattern.search(phrase)
    return (f"{phrase[: match.start()]} {phrase[match.end() :]}" if match else phrase), match


def _date_parts(phrase: str) -> Point:
    point, position = Point(), 0
    while position < len(phrase):
        point, end = read_part(RULES, phrase, point, position)
        if end == position:
            if not (filler := FILLER.match(phrase, position)):
                raise ValueError(f"no word of time: {phrase[position:]}")
            end = filler.end()
        position = end
    return point


def _coherent(point: Point) -> Point:
    """A date outranks the "Monday" or "today" beside it. A `ValueError` for parts that make no date together."""
    if point.days and point.months and point.unit == "day":
        point = point._replace(unit=None, steps=0, origin="report")
    if point.days:
        point = point._replace(weekdays=None)
    has_month = bool(point.months) or point.after_easter is not None
    clashes = (
        point.side and point.cycle in (None, "day"),  # last 2011
        point.year and point.unit,
        point.weekdays and (has_month or point.year or point.unit not in (None, "week")),  # a Monday in March
        has_month and point.unit not in (None, "year"),
        point.days and not point.months and (point.year or point.unit not in (None, "month")),  # the 3rd, 2011
    )
    if any(clashes):
        raise ValueError("not one date")
    return point


def is_one_day(point: Point) -> bool:
    run = point.days or point.weekdays
    return point.unit == "day" or point.after_easter is not None or (run is not None and run[0] == run[1])


def _at_stage(point: Point, stage: str) -> Point:
    """As in "late May" or "early 2011". A week or a season is left whole."""
    if point.unit == "month" or (point.months and point.months[0] == point.months[1]):
        return point._replace(days=words.STAGES_OF_MONTH[stage])
    if not point.months and (point.year or point.unit == "year"):
        return point._replace(months=words.STAGES_OF_YEAR[stage])
    return point
