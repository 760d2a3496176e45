"""Read one Chinese date or time of day, such as 去年5月12日下午2点, from its largest part to its smallest."""

import re

from eventx_jax.text.numerals import plain_number
from eventx_jax.times.chinese import words
from eventx_jax.times.chinese.words import N
from eventx_jax.times.readings import HOUR, Point, Run
from eventx_jax.times.rules import CALENDAR_YEARS, Match, Rule, any_of, hour_of_day, read_part, rule, seconds_of

REPUBLIC_ERA = 1911  # year 1 of Taiwan's count is 1912
DAY_WORD = r"(?:[天日]|(?=[晚夜早晨午凌]))"  # the 天 of 昨天, which 昨晚 leaves out

# The rules for each part, in the order in which they are tried.
RELATIVE: list[Rule] = []
YEARS: list[Rule] = []
MONTHS: list[Rule] = []
DAYS: list[Rule] = []


def _only(written: str) -> Run:
    return plain_number(written), plain_number(written)


@rule(RELATIVE, rf"({any_of(words.STEPS)})个?月")  # 上个月
def _month_from_report(match: Match, point: Point) -> Point:
    return Point("month", words.STEPS[match[1]])


@rule(RELATIVE, "[同当]月(?=.)")  # the 同月 of 同月27日
def _month_from_text(match: Match, point: Point) -> Point:
    return Point("month", origin="text")


@rule(RELATIVE, rf"({any_of(words.STEPS)})个?(?:周|星期|礼拜)({any_of(words.WEEKDAYS)})?")  # 上周五
def _week_from_report(match: Match, point: Point) -> Point:
    return Point("week", words.STEPS[match[1]], weekdays=words.WEEKDAYS.get(match[2]))


@rule(RELATIVE, rf"(?:周|星期|礼拜)({any_of(words.WEEKDAYS)})")  # 周五
def _weekday(match: Match, point: Point) -> Point:
    return Point(weekdays=words.WEEKDAYS[match[1]])


@rule(RELATIVE, rf"({any_of(words.TEXT_DAY_STEPS)}){DAY_WORD}")  # 次日, 当晚
def _day_from_text(match: Match, point: Point) -> Point:
    return Point("day", words.TEXT_DAY_STEPS[match[1]], "text")


@rule(RELATIVE, rf"({any_of(words.DAY_STEPS)}){DAY_WORD}|([今昨])$")  # 昨天, 今晨, 昨
def _day_from_report(match: Match, point: Point) -> Point:
    return Point("day", words.DAY_STEPS[match[1] or match[2]])


@rule(YEARS, rf"({N}{{4}})(?:年度?|(?=农历))")  # 2024年
def _year(match: Match, point: Point) -> Point:
    if (year := plain_number(match[1])) not in CALENDAR_YEARS:
        raise ValueError(f"a length of time: {match[0]}")
    return Point(year=year)


@rule(YEARS, rf"(?:中华)?民国({N}{{1,3}})年|(1[01]\d)年(?=\d+月)")  # 民国114年, the 114年 of 114年11月
def _republic_year(match: Match, point: Point) -> Point:
    return Point(year=REPUBLIC_ERA + plain_number(match[1] or match[2]))


@rule(YEARS, any_of(words.YEAR_STEPS))  # 去年
def _year_from_report(match: Match, point: Point) -> Point:
    return Point("year", words.YEAR_STEPS[match[0]])


@rule(YEARS, rf"({N}{{1,3}})年前(?={N}+月)")  # the 五年前 of 五年前4月16日
def _years_ago(match: Match, point: Point) -> Point:
    return Point("year", -plain_number(match[1]))


@rule(YEARS, rf"({any_of(words.TEXT_YEAR_STEPS)})(?=.)")  # the 同年 of 同年9月
def _year_from_text(match: Match, point: Point) -> Point:
    return Point("year", words.TEXT_YEAR_STEPS[match[1]], "text")


@rule(MONTHS, rf"(?:农历)?({any_of(words.FESTIVALS)})节?(?:当天)?")  # 中秋节
def _festival(match: Match, point: Point) -> Point:
    return words.FESTIVALS[match[1]]._replace(unit=point.unit, steps=point.steps, origin=point.origin, year=point.year)


# 腊月二十八, 农历八月十五, 大年初一
@rule(MONTHS, rf"(?:(?:[农阴]历)?([正冬腊])月|[农阴]历({N}{{1,2}})月|(?:大|农历)?年(?=初))初?({N}{{1,3}})日?")
def _lunar_day(match: Match, point: Point) -> Point:
    name = match[1] or match[2] or "正"
    month = words.LUNAR_MONTHS.get(name) or plain_number(name)
    return point._replace(lunar=True, months=(month, month), days=_only(match[3]))


@rule(MONTHS, rf"({N}{{1,2}})月")  # 5月
def _month(match: Match, point: Point) -> Point:
    return point._replace(months=_only(match[1]))


# 夏天, 上半年, the 底 of 去年底
@rule(MONTHS, r"(?:([春夏秋])[天季]|第?([上下]半年|[一二三四]季度)|(?<=年)年?([初底末春夏秋]))$")
def _part_of_year(match: Match, point: Point) -> Point:
    return point._replace(months=words.PARTS_OF_YEAR[match[1] or match[2] or match[3]])


@rule(DAYS, rf"({N}{{1,3}})[日号]")  # 12日
def _day(match: Match, point: Point) -> Point:
    return point._replace(days=_only(match[1]))


@rule(DAYS, rf"(?<=月)月?({any_of(words.PARTS_OF_MONTH)})$")  # the 中旬 of 5月中旬
def _part_of_month(match: Match, point: Point) -> Point:
    return point._replace(days=words.PARTS_OF_MONTH[match[1]])


TIME_OF_DAY = re.compile(
    rf"(?P<part>{any_of(words.PARTS_OF_DAY)})?"  # 下午
    rf"(?:(?P<hour>{N}{{1,3}})(?:[时点]|:(?=\d))"  # 2点
    rf"(?:(?P<named>半|[一三]刻)|(?P<minute>{N}{{1,3}})多?[分:]?"  # 半, 28分
    rf"(?:(?<=[分:])(?P<second>{N}{{1,3}})(?:\.\d+)?秒?)?)?)?"  # 57.9秒
)
NAMED_MINUTES = {"一刻": 15, "半": 30, "三刻": 45}


def read_point(phrase: str) -> Point | None:
    point, position = read_part(RELATIVE, phrase, Point(), 0)
    if not position:
        point, position = read_part(YEARS, phrase, point, position)
        point, position = read_part(MONTHS, phrase, point, position)
    if not point.days and (not position or phrase[position - 1] == "月"):
        point, position = read_part(DAYS, phrase, point, position)
    if position == len(phrase):
        return point if position else None
    run = point.days or point.weekdays
    is_one_day = not position or point.unit == "day" or point.solar_term or (run and run[0] == run[1])
    match = TIME_OF_DAY.fullmatch(phrase, position)
    return _with_time(point, match) if match and is_one_day else None


def _with_time(point: Point, match: Match) -> Point | None:
    part = words.PARTS_OF_DAY.get(match["part"])
    if not match["hour"]:
        return point._replace(seconds=seconds_of(part)) if part else None
    if match.string in ("一时", "一点"):  # "for a while", "a little"
        return None
    hour = plain_number(match["hour"])
    minute = NAMED_MINUTES.get(match["named"]) or plain_number(match["minute"] or "0")
    second = plain_number(match["second"] or "0")
    if hour > 24 or minute > 59 or second > 59:
        return None
    start = hour_of_day(hour, part) * HOUR + minute * 60 + second
    length = 1 if match["second"] else 60 if match["minute"] or match["named"] else HOUR
    either_half = not part and 0 < hour < 12 and not match["hour"].startswith("0")
    return point._replace(seconds=(start, start + length - 1), on_clock=True, either_half=either_half)
