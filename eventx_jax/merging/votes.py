"""The values on which a story's accounts agree most, so that one report's error does not reach the row."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

from eventx_jax.merging.accounts import Account
from eventx_jax.merging.locations import COUNTRY, Location, Point
from eventx_jax.merging.periods import Period, days_after, period_of

T = TypeVar("T")
FEWEST_CAUSES = 0.08  # as a share of the accounts
MOST_DATES = 20  # the commonest stand for election


def commonest(values: Iterable[T | None]) -> T | None:
    """The first wins a tie. None is no vote."""
    given = [each for each in values if each is not None]
    if len(given) <= 2:
        return given[0] if given else None
    return Counter(given).most_common(1)[0][0]


def voted_date(accounts: Sequence[Account]) -> str | None:
    """A vaguer date also votes for those within it: 2023-12 and --12-18 for 2023-12-18.

    A tie goes to the more precise, and then to the earlier, since a later date is often that of a count.
    """
    if len(accounts) == 1:
        return accounts[0].date
    votes = Counter(each.date for each in accounts if each.date).most_common(MOST_DATES)
    periods = [(written, period, count) for written, count in votes if (period := period_of(written))]

    def standing(written: str, period: Period) -> tuple[int, int, bool, int, str]:
        support = sum(count for _, other, count in periods if _lies_within(period, other))
        return -support, period.last - period.first, not period.has_year, period.first, written

    return min(standing(written, period) for written, period, _ in periods)[-1] if periods else None


def _lies_within(period: Period, other: Period) -> bool:
    if other.has_year and not period.has_year:
        return False
    return period.last - period.first <= other.last - other.first and not days_after(period, other)


def voted_location(accounts: Sequence[Account]) -> tuple[Location, Sequence[Account]]:
    """Each division is chosen by those who gave the wider ones. Also gives the accounts that name all of them."""
    if len(accounts) == 1:
        return accounts[0].location, accounts
    chosen = []
    for level in range(len(Location._fields)):
        division = commonest(each.location[level] for each in accounts)
        accounts = [each for each in accounts if each.location[level] == division]
        chosen.append(division)
    return Location(*chosen), accounts


def voted_point(accounts: Sequence[Account]) -> Point | None:
    """The country's centre only if none gives a place within it."""
    points = [each.point for each in accounts if each.point]
    return commonest(each for each in points if each.breadth < COUNTRY) or commonest(points)


def voted_cause(accounts: Sequence[Account]) -> str | None:
    """None if nearly all are silent and the few that give one disagree: those are likely to be misreadings."""
    votes = Counter(each.cause for each in accounts if each.cause)
    if not votes:
        return None
    cause, count = votes.most_common(1)[0]
    return cause if count > 1 or FEWEST_CAUSES * len(accounts) <= votes.total() else None
