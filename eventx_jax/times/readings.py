"""What a time phrase says, in no particular language, before it is tied to a date."""

from typing import Literal, NamedTuple

Unit = Literal["year", "month", "week", "day"]
# What a phrase counts from: the report's date ("yesterday"), the last date in the text ("the next day"), or the date
# on which its sentence says that someone spoke, if it gives one ("said on the 5th that in the past day").
Origin = Literal["report", "text", "speech"]
# Which of the times that come round is meant: "last Friday", "this Friday" or "next Friday".
Side = Literal["last", "this", "next"]
Run = tuple[int, int]  # the first and the last
HOUR = 3600
DAY = 24 * HOUR


class Point(NamedTuple):
    """The parts that are written. "May last year" is `Point(unit="year", steps=-1, months=(5, 5))`."""

    unit: Unit | None = None  # with `steps`, a move from the origin: yesterday is "day" and -1
    steps: int = 0
    origin: Origin = "report"
    side: Side | None = None
    year: int | None = None
    months: Run | None = None
    days: Run | None = None
    weekdays: Run | None = None  # Monday is 0
    lunar: bool = False  # then day 0 is the eve of day 1
    solar_term: str | None = None
    after_easter: int | None = None  # days
    seconds: Run | None = None  # since the day began, so "1 o'clock last night" is 25 hours
    on_clock: bool = False  # `seconds` is a clock time, and not just a part of the day
    either_half: bool = False  # a clock time that could be morning or evening

    @property
    def cycle(self) -> Unit | None:
        """How often it comes round, if it does not say which one is meant. "The 12th" comes each month."""
        if self.unit or self.year:
            return None
        if self.months or self.solar_term or self.after_easter is not None:
            return "year"
        if self.days:
            return "month"
        return "week" if self.weekdays else "day"


class Reading(NamedTuple):
    start: Point
    end: Point | None = None
    since: bool = False  # it runs up to the report
    rough: bool = False  # it gives a first day or month, but no sure interval: "from the 10th", "two years ago"
    is_name: bool = False  # an event's name, such as "9/11", which stays in use for years
    # The most that it tells of one incident: "two weeks ago" its month, and "the 1990s" nothing.
    tells: Literal["day", "month", "nothing"] = "day"


class Mention(NamedTuple):
    """A time that a text names."""

    start: int
    end: int
    reading: Reading | None  # None if it is not understood
    is_aside: bool = False  # the story does not move to it: "the worst since 2011", "police said on Monday"
