"""A report's date, as people, spreadsheets and crawlers write it."""

import re
import unicodedata
from datetime import UTC, date, datetime, timedelta, timezone
from functools import lru_cache

from msgspec.structs import replace

from eventx_jax import keys
from eventx_jax.document import Document
from eventx_jax.text.numerals import plain_number

LONGEST = 100  # characters; anything longer is prose
CHINA = timezone(timedelta(hours=8))
EXCEL_EPOCH = datetime(1899, 12, 30)

# 2024-01-02, 2024年1月2日 or 20240102, perhaps after a label such as 发布时间
YEAR_FIRST = re.compile(r"\D*([12]\d{3})(?:\s*[-/.年]\s*(\d\d?)\s*[-/.月]\s*(\d\d?)|(\d\d)(\d\d))(?=\D|$|\d\d:)")
DIGITS_ONLY = re.compile(r"((?:19|20)\d{6})[T ]?(\d{4}(?:\d\d)?)(Z?)")  # 202401020800 or 20240102T080000Z
SERIAL = re.compile(r"[2-7]\d{4}(?:\.\d+)?")  # 45293, Excel's count of days
UNIX_TIME = re.compile(r"(1\d{9})(?:\d{3}|\d{6}|\d{9})?(?:\.\d+)?")  # 1704153600, in seconds or finer
SHORT = re.compile(r"\D*(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d?)(?![\d/.-])")  # 1/2/2024 or 24/1/2
MONTH = "(?<![a-z])(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
MONTH_NAME = re.compile(f"(?i){MONTH}")  # Tue, 02 Jan 2024
# March 3rd, 2019 or 3 Mar 2019
NAMED_DATE = (
    rf"(?i)(?:{MONTH}[a-z]*\.? \d\d?(?:st|nd|rd|th)?|(?<![\d:.-])\d\d?(?:st|nd|rd|th)? {MONTH}[a-z]*\.?),? \d{{4}}\b"
)
CLOCK = re.compile(r"(?<![\d+:])(\d\d?)[:时点](\d\d)(?:[:分](\d\d))?")  # 8:00 or 8时30分
AFTERNOON = re.compile(r"(?i)下午|晚|中午\s*0?[12](?!\d)|(?<![a-z])p\.?m(?![a-z])")
MORNING = re.compile(r"(?i)上午|凌晨|(?<![a-z])a\.?m(?![a-z])")
IN_UTC = re.compile(r"(?:\dZ|UTC|GMT|[+-]00:?00)(?: \d{4})?$")  # Twitter puts the year last
CHINESE_NUMBER = re.compile("[〇○零一二三四五六七八九十]+(?=[年月日号])")  # 二〇二四 in 二〇二四年


def parse_date(written: object) -> date | None:
    """A `datetime` if it has a time of day, with a zone only if that is UTC. None unless it has just one reading."""
    found = set(readings(written).values())
    return found.pop() if len(found) == 1 else None


def readings(written: object) -> dict[str, date]:
    """By the order of its parts, where that is open: 1/2/2024 has a "day first" and a "month first" reading."""
    return _readings(str(written)) if len(str(written)) <= LONGEST else {}


@lru_cache(maxsize=4096)
def _readings(written: str) -> dict[str, date]:
    text = CHINESE_NUMBER.sub(_in_digits, unicodedata.normalize("NFKC", written).strip())
    if match := SHORT.match(text):
        return _short_readings(match[1], match[2], match[3], text[match.end() :])
    try:
        found = _unambiguous(text)
    except (ValueError, OverflowError):
        return {}
    return {"": found} if found else {}


def _in_digits(number: re.Match[str]) -> str:
    try:
        return f"{plain_number(number[0]):02}"
    except ValueError:
        return number[0]


def _unambiguous(text: str) -> date | None:
    if match := DIGITS_ONLY.fullmatch(text):
        moment = datetime.strptime(match[1] + match[2].ljust(6, "0"), "%Y%m%d%H%M%S")
        return moment.replace(tzinfo=UTC if match[3] else None)
    if match := UNIX_TIME.fullmatch(text):
        return datetime.fromtimestamp(int(match[1]), UTC)
    if SERIAL.fullmatch(text):
        moment = EXCEL_EPOCH + timedelta(seconds=round(float(text) * 86400))
        return moment.date() if float(text).is_integer() else moment
    if match := YEAR_FIRST.match(text):
        return _with_clock(date(*(int(part) for part in match.groups() if part)), text[match.end() :])
    return _in_english(text) if MONTH_NAME.search(text) else None


def _short_readings(first: str, second: str, last: str, rest: str) -> dict[str, date]:
    orders: dict[str, tuple[str, str, str]] = {}
    if len(last) > 1:
        orders |= {"day first": (last, second, first), "month first": (last, first, second)}
    if len(first) == 2 and len(last) < 4:
        orders["year first"] = (first, second, last)
    found = {}
    for order, parts in orders.items():
        try:
            day = datetime.strptime(" ".join(parts), "%Y %m %d" if len(parts[0]) == 4 else "%y %m %d").date()
        except ValueError:
            continue
        found[order] = _with_clock(day, rest)
    return found


def _in_english(text: str) -> date | None:
    from dateutil import parser  # slow to import

    # A time such as 9.39pm or 0230 GMT would be taken for a part of the date.
    day = match[0] if (match := re.search(NAMED_DATE, text)) else text
    # The library fills in a missing part from its default, which two different defaults bring to light.
    defaults = datetime(2000, 1, 1), datetime(2004, 3, 3)
    days = {parser.parse(day, default=each, ignoretz=True, fuzzy=True).date() for each in defaults}
    return _with_clock(days.pop(), text) if len(days) == 1 else None


def _with_clock(day: date, rest: str) -> date:
    if not (match := CLOCK.search(rest)):
        return day
    hour, minute, second = (int(part or 0) for part in match.groups())
    if hour == 12 and "晚" in rest:  # midnight, at the end of the day that is written
        return day
    if hour < 12 and AFTERNOON.search(rest):
        hour += 12
    elif hour == 12 and MORNING.search(rest):
        hour = 0
    if hour > 23 or minute > 59 or second > 59:
        return day
    return datetime(day.year, day.month, day.day, hour, minute, second, tzinfo=UTC if IN_UTC.search(rest) else None)


def day_in_china(moment: date) -> date:
    """The day that a Chinese report's 今天 means. A time in UTC comes from a machine; any other is the writer's own."""
    if not isinstance(moment, datetime):
        return moment
    return (moment.astimezone(CHINA) if moment.tzinfo else moment).date()


def date_key(document: Document) -> str | None:
    """The field with the report's date: the likeliest that holds one, or else the likeliest that holds anything."""
    fields = document.fields
    filled = [key for key in keys.find_keys(fields, keys.DATE) if fields[key] and str(fields[key]).strip()]
    return next((key for key in filled if key == "date" or readings(fields[key])), filled[0] if filled else None)


def written_date(document: Document) -> object:
    key = date_key(document)
    return document.fields[key] if key else None


def with_date(document: Document, written: object) -> Document:
    """With `written` as its `date`. Whatever stood there moves to `date_1`."""
    fields = dict(document.fields)
    if fields.get("date") not in (None, "", written):
        fields[keys.free_key("date", fields)] = fields["date"]
    return replace(document, fields=fields | {"date": written})


def with_default_date(document: Document, default: str | None) -> Document:
    """With `default` as its date, unless it has its own. A `time` column of mere hours is no date."""
    key = date_key(document)
    if not default or (key and (keys.plain_name(key) not in keys.VAGUE_DATE or readings(document.fields[key]))):
        return document
    return with_date(document, default)
