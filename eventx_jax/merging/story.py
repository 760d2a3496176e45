"""The accounts of one real incident, and what they say together."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct

from eventx_jax.incident import TOLLS
from eventx_jax.merging.accounts import Account
from eventx_jax.merging.locations import COUNTRY, Location, Point
from eventx_jax.merging.periods import Period, days_after, period_of
from eventx_jax.merging.votes import commonest, voted_date, voted_location, voted_point
from eventx_jax.merging.wording import Sketch

SAMPLES = 5  # the accounts whose wording stands for a story's
LATELY = 14  # days
SMALL = 8  # accounts; a larger story is summed up again only when it has grown by half


class Summary(Struct, kw_only=True, gc=False):
    """What a story is compared by. Its values are voted, so a stray account cannot lead it to another incident."""

    size: int
    is_spaced: bool  # whether most of its reports are in English and not in Chinese
    kind: str
    happened: Period | None
    reported: Period | None  # the day of the earliest report
    when: Period | None  # the best guess, from those two
    location: Location
    provinces: tuple[str, ...]  # its own, or else those that its place names
    point: Point | None
    has_phrase: bool  # for its place
    strength: float | None
    minute: int | None
    name: str | None
    tolls: tuple[tuple[int, ...], ...]  # every figure given for each, in rising order
    wordings: tuple[Sketch, ...]
    place_wordings: tuple[Sketch, ...]

    @property
    def dead(self) -> int:
        """The most that any report gives."""
        return max(self.tolls[0], default=0)

    @property
    def is_bare(self) -> bool:
        """Whether it lacks every value that is read from a phrase of its own."""
        return not (self.happened or self.has_phrase or self.strength or self.name or any(self.tolls))

    @property
    def is_placed(self) -> bool:
        """Whether it says more of its place than the country."""
        return bool(self.location.province or self.place_wordings or (self.point and self.point.breadth < COUNTRY))


def summary_of(accounts: Sequence[Account]) -> Summary:
    location, located = voted_location(accounts)
    reports = [day for each in accounts if (day := period_of(each.reported))]
    reported = min(reports, key=lambda day: (not day.has_year, day.first), default=None)
    happened = period_of(voted_date(accounts))
    named = commonest(each.provinces or None for each in located) or ()
    return Summary(
        size=len(accounts),
        is_spaced=2 * sum(each.wording.is_spaced for each in accounts) > len(accounts),
        kind=commonest(each.kind for each in accounts) or accounts[0].kind,
        happened=happened,
        reported=reported,
        when=_likeliest_time(happened, reported),
        location=location,
        provinces=(location.province,) if location.province else named,
        point=voted_point(located),
        has_phrase=any(each.place for each in accounts),
        strength=commonest(each.strength for each in accounts),
        minute=commonest(each.minute for each in accounts),
        name=commonest(each.name for each in accounts),
        tolls=tuple(_figures(accounts, number) for number in range(len(TOLLS))),
        wordings=_spread([each.wording for each in accounts if each.wording.size]),
        place_wordings=_spread([each.place_wording for each in accounts if each.place_wording.size]),
    )


def _likeliest_time(happened: Period | None, reported: Period | None) -> Period | None:
    """A report written in or just after an incident's month or year is likely to be of the last few days."""
    if happened and reported and not happened.is_day and abs(days_after(reported, happened)) <= LATELY:
        return reported
    return happened or reported


def _figures(accounts: Sequence[Account], number: int) -> tuple[int, ...]:
    return tuple(sorted({count.number for each in accounts if (count := each.tolls[number])}))


def _spread(sketches: list[Sketch]) -> tuple[Sketch, ...]:
    return tuple(sketches[:: 1 + (len(sketches) - 1) // SAMPLES]) if sketches else ()


# With no cycles among them, these records can spare the collector, whose passes slow down as the pile grows.
class Story(Struct, eq=False, gc=False):
    accounts: list[Account]
    texts: set[bytes]  # the keys of their documents
    summary: Summary

    @classmethod
    def of(cls, copies: list[Account]) -> Self:
        return cls(copies, {copies[0].text_key}, summary_of(copies[:1]))

    def absorb(self, other: Self) -> None:
        self.accounts += other.accounts
        self.texts |= other.texts
        # Otherwise a story's cost would grow as the square of its size.
        if len(self.accounts) <= SMALL or len(self.accounts) >= 1.5 * self.summary.size:
            self.summary = summary_of(self.accounts)
