"""Read an English time of day: a clock time, a part of the day, or both."""

import re

from eventx_jax.times.english.words import NAMED_ZONE, PARTS_OF_DAY, STAGES_OF_DAY, ZONE
from eventx_jax.times.readings import DAY, HOUR, Point, Run
from eventx_jax.times.rules import Match, hour_of_day, seconds_of

MINUTE = 60
HALF = r" ?[ap]\.? ?m\b\.?"  # the " p.m." of 3 p.m.
CLOCK = (
    r"(?<![\d:])(?:"
    rf"\d\d?(?:[:.]\d\d){{0,2}}(?:{HALF}| o'?clock\b)"  # 3.30pm, 3 o'clock
    r"|\d\d?(?::\d\d){1,2}\b(?: ?(?:hours|hrs)\b)?"  # 19:50:07
    rf"|(?:[01]\d\.?|2[0-3]\.?|\d\.)[0-5]\d(?: ?(?:hours|hrs)\b|(?= ?{NAMED_ZONE}))"  # 0230 GMT, 1100 hours
    r"|\b(?:12 )?(?:noon|midday|midnight)\b"
    rf")(?: ?{ZONE})?"
)
FIGURES = re.compile(r"(\d\d?)(?:[:.]?(\d\d))?(?:[:.](\d\d))?(?!\d) ?(?:([ap])\.? ?m\b)?")  # 3:30:15 pm, 0230
NOON = re.compile("^(?:12 )?(?:noon|midday)")
ON_24_HOURS = re.compile(r"^0|^\d{4}|gmt|utc|hours|hrs")  # 08:00, 8:00 GMT


def with_time(point: Point, clock: Match | None, part: str | None, stage: str | None) -> Point:
    """`clock` has the groups `side` ("before" or "after") and `clock`. A `ValueError` if there is no such time."""
    hours = PARTS_OF_DAY[part] if part else None
    if clock is None:
        return point._replace(seconds=seconds_of(_narrowed(hours, stage)))
    is_night = hours is not None and hours[1] >= 23
    if "midnight" in clock["clock"]:
        return point._replace(seconds=_midnight(clock["side"], is_night), on_clock=True)
    figures = FIGURES.match(NOON.sub("12 pm", clock["clock"]))
    assert figures
    written, minute, second, half = figures.groups()
    hour = int(written)
    if hour > 24 or int(minute or 0) > 59 or int(second or 0) > 59:
        raise ValueError(f"no such time: {clock[0]}")
    if half and hour <= 12:
        hour = hour % 12 + (12 if half == "p" else 0)
    elif hours and not ON_24_HOURS.search(clock["clock"]):
        hour = hour % 12 if part == "morning" else hour_of_day(hour, (18, 23) if is_night else hours)
    elif 0 < hour < 12 and not ON_24_HOURS.search(clock["clock"]):
        return point._replace(seconds=(0, DAY - 1))  # "8:00" could be morning or evening
    if is_night and hour < 6:
        hour += 24
    start = hour * HOUR + int(minute or 0) * MINUTE + int(second or 0)
    length = 1 if second else MINUTE if minute else HOUR
    if clock["side"] == "before" and not minute:
        start = max(start - HOUR, 0)
    return point._replace(seconds=(start, start + length - 1), on_clock=True)


def _midnight(side: str | None, is_night: bool) -> Run:
    """News puts "after midnight on Monday" at the start of Monday, and any other midnight at its end."""
    if side == "after":
        return seconds_of((24, 24) if is_night else (0, 0))
    return seconds_of((23, 23)) if side == "before" else (DAY - MINUTE, DAY + MINUTE - 1)


def _narrowed(hours: Run | None, stage: str | None) -> Run:
    """The hours of "late evening", or of "late" alone."""
    if hours is None:
        return STAGES_OF_DAY[stage or "mid"]
    first, last = hours
    if stage is None or last - first < 5:
        return hours
    middle = 9 if hours == PARTS_OF_DAY["morning"] else first + 3
    return {"early": (first, middle - 1), "mid": (middle - 1, middle + 1), "late": (middle, last)}[stage]
