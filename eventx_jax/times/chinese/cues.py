"""What the text around a Chinese time phrase says of it."""

import re
from collections.abc import Iterator

from eventx_jax.times.chinese.grammar import read
from eventx_jax.times.chinese.words import PARTS_OF_DAY, N
from eventx_jax.times.readings import Mention, Reading
from eventx_jax.times.rules import any_of

CUE = 12  # characters before a phrase in which to look for "will" or "as of"
HEAD = 200  # characters, enough for a headline and a byline

_YEAR = rf"(?:民国{N}{{2,3}}年|{N}{{4}}年|[今去前同]年)"  # 2008年, 去年
_DAY = (
    rf"(?:{_YEAR} ?)?(?:{N}{{1,2}} ?|[本上同])月 ?{N}{{1,3}} ?[日号]"  # 去年5月12日
    rf"|(?<!{N})(?<![月第])(?:{N}{{1,3}}日(?![内元本均游])|\d\d?号(?=[凌早上中下晚]))"  # 12日, but not 3日内 or 5号楼
    r"|\d{4}-\d\d?-\d\d?"  # 2024-01-02
    r"|(?:[今昨]|(?<![说表声证查发文黎聪])明)(?:[天日]|(?=[晚晨早夜午]))"  # 昨晚, but not 说明天气
    r"|(?<![目日此之提以年月天])前天"  # 前天, but not 目前天气
    r"|[上本下]?(?<![一两四每])(?:周|星期)[一二三四五六日]|[次翌]日|第二天|当[天日]|当(?=[晚夜])"  # 周五, 次日
)
_PART = any_of(word for word in PARTS_OF_DAY if len(word) > 1)
_CLOCK = rf"{N}{{1,3}}[时点](?:\d\d?分|半)?|\d\d?:\d\d"  # 6时10分, 6:10

# A day or an hour that later phrases may count from. The first look spares most characters the rest of the pattern.
MENTION = re.compile(
    rf"(?={N}|[近日民今去前同本上昨明下周星次翌第当凌清黎拂早中正午傍黄白晚夜深半])"
    rf"(?:(?:{_DAY})(?:{_PART}|[晚夜早晨午])?(?:{_CLOCK})?"  # 昨晚11点
    rf"|(?:{_PART})(?:{_CLOCK})?"  # 凌晨1时
    r"|(?<![\d:])(?:1[3-9]|2[0-3])时"  # 23时
    # After these the day is unknown.
    rf"|(?<![^。，,；: \n]){_YEAR}{N}{{1,2}}月"  # 去年4月, where it opens a clause
    rf"|(?<![附靠接临])近日|(?<!{N})日前|前不久)"  # 近日
)

# These read untouched text, so they name traditional characters too.
DATELINE = re.compile(
    rf"(?:(?:\d|{N}){{4}}年)?(?:\d|{N}){{1,2}}月(?:\d|{N}){{1,3}}日"
    r"(?=\s?(?:[专專]?[电電](?![力话話视視影梯动動路网網池器信站厂廠线線缆纜商])|[讯訊](?![问問])|[消信]息\s?[(（:：]))"
)  # 中新网12月14日电, but not 12月14日电力中断
AS_OF = re.compile(r"截[至止][^，,。；\n]{0,8}$")  # 截至当地时间, up to the date
PLANNED_BEFORE = re.compile(r"(?:[将將]|预计|預計|计划|計劃|[拟擬]|定[于於])[^，,。；]{0,6}$")  # 将于, up to the phrase
PLANNED_AFTER = re.compile("[将將]")  # the 将 of 9日将举行


def mentions(folded: str) -> Iterator[Mention]:
    return (Mention(*match.span(), read(match[0])) for match in MENTION.finditer(folded))


def dateline(text: str) -> Reading | None:
    match = DATELINE.search(text, 0, HEAD)
    return read(match[0]) if match else None


def is_as_of(text: str, start: int, end: int) -> bool:
    return bool(AS_OF.search(text, max(start - CUE, 0), start + 2))


def is_planned(text: str, start: int, end: int) -> bool:
    return bool(PLANNED_BEFORE.search(text, max(start - CUE, 0), start) or PLANNED_AFTER.match(text, end))
