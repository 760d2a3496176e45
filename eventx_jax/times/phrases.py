"""Give Chinese time arguments an ISO interval. JioNLP reads a phrase; this decides what it is counted from."""

import contextlib
import logging
import re
import sys
import threading
from bisect import bisect_right
from collections.abc import Callable
from datetime import date, datetime, timedelta
from functools import cache, lru_cache
from typing import Any, NamedTuple

from eventx_jax.document import Document
from eventx_jax.text.folding import fold
from eventx_jax.text.language import HAN_RUN
from eventx_jax.text.sentences import SENTENCE_END
from eventx_jax.times.dates import day_in_china, parse_date, written_date

NEEDS_EXTRA = "time arguments get values only with the times extra: pip install 'eventx-jax[times]'"
TIME_ROLE = re.compile(r"(?i)^(time|date)\b|时间|日期")
LONGEST = 40  # characters in a phrase

N = r"[\d〇零一二三四五六七八九十两]"
DAY_MENTION = re.compile(
    rf"(?:{N}{{4}}年|[今去前]年)?(?:{N}{{1,2}}|[本上])月{N}{{1,3}}[日号]"  # 去年5月12日
    rf"|(?<!{N}){N}{{1,3}}日(?![内元])|\d{{4}}-\d\d?-\d\d?"  # 12日, but not 3日内; 2024-01-02
    r"|[今昨][天日晚晨早夜]|(?<![目日此之])前天|[上本]?(?:周|星期)[一二三四五六日]|[次翌]日|第二天"  # 昨晚, 周五
)
# JioNLP drops what it does not know, and would read 昨晨6点 as today's. So it gets its own words, read strictly.
REWRITES = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"\s|[，,]|^\D*当地时间|北京时间|^(?:事故发生|事发|案发)(?=当)", ""),  # 当地时间2日, 事发当天
        (r"^(?:[今昨前][天日])?[(（]([^)）]+)[)）]", r"\1"),  # 昨日（1月1日）
        (r"[(（][^)）]*[)）]", ""),  # 2日（周二）
        (r"^(?:截[至止]到?|直?[至到]|[在于]|大?约)+", ""),  # 截至2日
        (r"(?:左右|许|前后|期间|过|多钟?|时分|整)+$", ""),  # 6时许
        (r"(?<=[今昨明当])[晚夜]", "天晚上"),  # 昨晚
        (r"(?<=[今昨明当])[晨早](?![晨上])", "天早晨"),  # 今晨
        (r"(?<=[日天])晨", "早晨"),  # 2日晨
        (r"(?<=晚上)[上间]|(?<=秒)\D*$|\.\d+(?=秒)", ""),  # 昨晚间, 3.5秒
        (r"翌日|第二天", "次日"),
        (r"同日", "当日"),
    )
]
FROM_LAST_DATE = re.compile(r"当[天日]|次日")
CLOCK_ONLY = re.compile(rf"[上下中]午|午|凌晨|清晨|早|傍晚|晚|深?夜|{N}+[点时:]")  # 下午2点
# Counted from a moment that the text does not date, or misread by JioNLP.
FROM_UNKNOWN = re.compile(
    r"[后内]$|^[当同次][年月]|^[此现初]"  # 三天后, 同年, 此时
    rf"|^{N}*多?个?(?:小时|分钟|秒|[年月天]+来)"  # 5分钟, 三年来
    r"|^[去前明]年.*[节夕]|不到|[三四五六七八]{2}[时点]"  # 去年春节, 不到8点, 七八点
)
MORNING_HOUR = re.compile(r"(?:[1-9]|1[01]|[一二三四五六七八九十两]|十一)[点时:]")  # 6时
PART_OF_DAY = re.compile(r"(下午|晚|夜)|上午|晨|早|中午|日|天")  # the group matches after noon
PLANNED = re.compile(r"(?:将|预计|计划|拟|定于)[^，。；]{0,6}$")  # 将于, just before a phrase


class Cycle(NamedTuple):
    """A phrase that leaves out its year, month or week could lie in any."""

    phrase: re.Pattern[str]
    neighbours: Callable[[date], list[date]]
    lead: int  # days by which it may follow the report with no word of a plan


def _months(day: date) -> list[date]:
    middle = day.replace(day=15)
    return [middle + timedelta(30 * step) for step in (-1, 0, 1)]


CYCLES = (
    Cycle(re.compile(rf"[自从]?(?:{N}{{1,2}}月|第?{N}季度|[上下]半年|\D{{1,3}}节|元旦|除夕)"),
          lambda day: [date(day.year + step, 7, 1) for step in (-1, 0, 1)], 31),
    Cycle(re.compile(rf"[自从]?{N}{{1,3}}[日号]"), _months, 1),
    Cycle(re.compile(r"周|星期|礼拜"), lambda day: [day + timedelta(7 * step) for step in (-1, 0, 1)], 0),
)  # fmt: skip

Interval = tuple[datetime, datetime]

log = logging.getLogger(__name__)
_parser_lock = threading.Lock()  # JioNLP keeps each call's state on its one parser


class _MutedHere:
    """Standard output, less what this thread writes. Other threads may be printing results."""

    def __init__(self) -> None:
        self._stream, self._thread = sys.stdout, threading.get_ident()

    def write(self, text: str) -> int:
        return len(text) if threading.get_ident() == self._thread else self._stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@cache
def time_parser() -> Any:
    """None without the extra."""
    try:
        with _parser_lock, contextlib.redirect_stdout(_MutedHere()):  # it prints a banner
            from jionlp import parse_time
    except ImportError:
        return None
    # Its module calls `logging.error` with tracebacks that quote the phrase. A filter on the root logger would not do,
    # since that call also gives the root logger a handler, behind the application's back.
    silent = logging.Logger("jionlp")
    silent.disabled = True
    vars(sys.modules[parse_time.__module__])["logging"] = silent
    return parse_time


@cache
def _warn_once(message: str) -> None:
    log.warning("%s", message)


@lru_cache(maxsize=65536)
def _parse(phrase: str, base: date) -> Interval | None:
    parse = time_parser()
    try:
        with _parser_lock:
            found = parse(phrase, time_base=[base.year, base.month, base.day], strict=True)
        start, end = map(datetime.fromisoformat, found["time"])
    except Exception:  # it raises many kinds; a duration or an open end is no interval either
        return None
    return (start, end) if start <= end else None


def _resolve(phrase: str, report: date, last: date | None, near: bool, planned: bool) -> Interval | None:
    """`last` is the last date before the phrase in the text, and is `near` when in the same sentence."""
    for pattern, plain in REWRITES:
        phrase = pattern.sub(plain, phrase)
    if FROM_UNKNOWN.search(phrase):
        return None
    if FROM_LAST_DATE.match(phrase):
        return _parse(phrase, last) if last else None
    if CLOCK_ONLY.match(phrase):
        return _parse(phrase, last or report)
    cycle = next((each for each in CYCLES if each.phrase.match(phrase)), None)
    if cycle is None:
        return _parse(phrase, report)
    # In an account of an old event, a date is counted from the one just before it.
    base = last if last and near and abs((last - report).days) > 31 else report
    found = [interval for day in cycle.neighbours(base) if (interval := _parse(phrase, day))]
    if base != report:
        return min(found, key=lambda each: abs(each[0].date() - base), default=None)
    if planned:
        return min((each for each in found if each[1].date() >= report), default=None)
    return max((each for each in found if (each[0].date() - report).days <= cycle.lead), default=None)


class _Timeline:
    """The dates that a text mentions, in order."""

    def __init__(self, text: str, report: date) -> None:
        self.text, self.origins = fold(text)
        self.report = report
        self.ends: list[int] = []
        self.days: list[date | None] = []
        for mention in DAY_MENTION.finditer(self.text):
            interval = self._at(*mention.span())
            self.ends.append(mention.end())
            self.days.append(interval[0].date() if interval else None)

    def __call__(self, start: int, end: int) -> Interval | None:
        return self._at(*map(int, self.origins.searchsorted([start, end]))) if end - start <= LONGEST else None

    def _at(self, start: int, end: int) -> Interval | None:
        # After 下午6时, 6时10分 may be that evening or the next morning.
        if MORNING_HOUR.match(self.text, start) and any(
            PART_OF_DAY.findall(self.text, max(start - 200, 0), start)[-1:]
        ):
            return None
        index = bisect_right(self.ends, start) - 1
        last = self.days[index] if index >= 0 else None
        near = (
            last is not None
            and start - self.ends[index] < 200
            and not SENTENCE_END.search(self.text, self.ends[index], start)
        )
        planned = bool(PLANNED.search(self.text[max(start - 10, 0) : start]) or self.text.startswith("将", end))
        return _resolve(self.text[start:end], self.report, last, near, planned)


def with_time_values(document: Document) -> Document:
    """A stage of extraction. It does nothing unless the document has a date, and Chinese in it."""
    if (written := written_date(document)) is None or not HAN_RUN.search(document.text):
        return document
    times = [each for event in document.events for each in event.arguments if TIME_ROLE.search(each.role)]
    if not times:
        return document
    if (report := parse_date(written)) is None:
        _warn_once("some dates are unclear, so their documents' times get no value; write them as 2024-01-02")
    elif time_parser() is None:
        _warn_once(NEEDS_EXTRA)
    else:
        timeline = _Timeline(document.text, day_in_china(report))
        for argument in times:
            if interval := timeline(*argument.bounds):
                argument.value = {"from": interval[0].isoformat(), "to": interval[1].isoformat()}
    return document
