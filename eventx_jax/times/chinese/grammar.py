"""Read a Chinese time phrase. Every character must be understood, or there is no reading."""

import re
from functools import lru_cache

from eventx_jax.text.folding import fold
from eventx_jax.text.numerals import plain_number
from eventx_jax.times.chinese.points import read_point
from eventx_jax.times.chinese.words import FESTIVALS, N
from eventx_jax.times.readings import Point, Reading, Unit
from eventx_jax.times.rules import ago, any_of, past

LONGEST = 40  # characters in a phrase
LONGEST_LEAD = 30  # characters of a span in which to look for a date
UNITS: dict[str, Unit] = {"年": "year", "个月": "month", "周": "week", "个星期": "week", "天": "day"}

# Applied in order, to leave just the words that tell the time.
REWRITES = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"^(\d{4})[-/.](\d\d?)[-/.](\d\d?)T?", r"\1年\2月\3日"),  # 2024-01-02
        (r'[\s,，"]|^\D*当地时间(?=.)|当地时间|北京时间|^(?:事故发生|事发|案发)(?=当)', ""),  # 当地时间2日, 事发当天
        (r"^(?:截[至止]到?|直?[至到]|[在于自从])+|(?:记者)?发稿[时前]$", ""),  # 截至2日记者发稿时
        (r"^[今昨前明][(（](\d+)[)）]日?", r"\1日"),  # 今（30）日
        (r"^[^\d(（]*?([晚夜早晨午]?)[(（]([^)）]*\d[日号])[)）]", r"\2\1"),  # 昨晚（7月17日）
        (r"[(（][^)）]*[)）]", ""),  # 2日（周二）
        (r"(?<=[日号])(?:当天|本?(?:周|星期)[一二三四五六日])", ""),  # 17日周四
        (
            r"大?约|大概|[接临将]近(?=.)|(?<=[午晚上晨])近|刚刚?过去的(?:这个)?(?=周末)|的|(?<=月)份|[早晚稍]些时候$",
            "",
        ),  # 下午约2时
        (r"(?:左右|许|前后|之?间(?<![晚夜早午期]间)|刚?过|多?钟|多|时[分份]|整)+(?=$|[至到])", ""),  # 6时许
        (rf"(?<!{N})({N}{{1,4}})([至到~-]{N}{{1,4}}([年月日号时点]))(?<!-\d\d\d\d[日号])", r"\1\3\2"),  # 3至5日
    )
]
SINCE = re.compile(r"(.+?)(?:以来|(?:起|开始)?(?:至今|到现在|到目前))")  # 10日以来
ONWARDS = re.compile(r"(.+?)(?:起|开始)")  # 10日起
RANGE = re.compile(r"(.+?)起?(?:(?<!冬)至|(?<!不)到|[~-]+|([和及、]))(.+)")  # 3日至5日, or the list 3日和5日
HOLIDAY = re.compile(any_of(FESTIVALS))  # 春节
PAST = re.compile(rf"(?:过去|最近|近)({N}+)({any_of(UNITS)}|个?小时)[来内里]?")  # 过去7天
AGO = re.compile(rf"({N}+)({any_of(UNITS)})[以之]?前")  # 三天前
LATER = re.compile(rf"(?:[近数几半多]|{N})+个?[多半]?(?:小时|分钟)[以之]?后|({N}+)天[以之]?后")  # 两小时后, 三天后
NAMED = re.compile(r"(.*年)?(\d\d?)[·•・‧.](\d\d?)")  # 2008年5·12


@lru_cache(maxsize=16384)
def _read(written: str) -> Reading | None:
    phrase = fold(written)[0]
    for pattern, plain in REWRITES:
        phrase = pattern.sub(plain, phrase)
    try:
        return _reading(phrase)
    except ValueError:  # a number that is none, such as 三十二十
        return None


def read(phrase: str) -> Reading | None:
    return _read(phrase) if len(phrase) <= LONGEST else None


def leading_date(phrase: str) -> Reading | None:
    """Its longest start that names a year or a month: 去年 of 去年汛期."""
    for length in range(min(len(phrase), LONGEST_LEAD), 1, -1):
        reading = read(phrase[:length])
        if reading and (reading.start.year or reading.start.months or reading.start.unit == "year"):
            return reading
    return None


def _reading(phrase: str) -> Reading | None:
    during = phrase.endswith("期间")
    phrase = phrase.removesuffix("期间")
    if point := read_point(phrase):
        return Reading(point, rough=during and bool(HOLIDAY.search(phrase)))  # a holiday outlasts its day
    if (match := SINCE.fullmatch(phrase)) and (point := read_point(match[1])):
        return Reading(point, since=True)
    if (match := ONWARDS.fullmatch(phrase)) and (point := read_point(match[1])):
        return Reading(point, rough=True)
    if (match := RANGE.fullmatch(phrase)) and (point := read_point(match[1])):
        end = None if match[2] else read_point(match[3])
        return Reading(point, end, rough=end is None)
    if match := PAST.fullmatch(phrase):
        return past(plain_number(match[1]), "hour" if match[2].endswith("小时") else UNITS[match[2]])
    if match := AGO.fullmatch(phrase):
        return ago(plain_number(match[1]), UNITS[match[2]])
    if match := LATER.fullmatch(phrase):
        return Reading(Point("day", plain_number(match[1] or "0"), "text"), rough=True)
    if (match := NAMED.fullmatch(phrase)) and (point := read_point(f"{match[1] or ''}{match[2]}月{match[3]}日")):
        return Reading(point, rough=not match[1], is_name=not match[1])
    return None
