"""A story's tolls: the latest dated report's, and among reports of one day, or if none is dated, the highest."""

from collections.abc import Sequence

from eventx_jax.merging.accounts import Account
from eventx_jax.merging.periods import Period, in_nearest_year, period_of

UNDATED = 0  # before every day
MONTHS_AFTER = 150  # days; the year centred here starts a month before the incident


def report_days(accounts: Sequence[Account], happened: Period | None) -> list[int]:
    """When each was written, as numbers to order them by.

    A dateline with no year is read as following the incident, or else as near the other reports. So --01-02 comes
    after both --12-30 and 2023-12-30.
    """
    days = [period_of(each.reported) for each in accounts]
    known = sorted(day.first for day in days if day and day.has_year) or sorted(day.first for day in days if day)
    if not known:
        return [UNDATED] * len(days)
    near = known[len(known) // 2]
    if happened and happened.has_year and not any(day and day.has_year for day in days):
        near = happened.first + MONTHS_AFTER
    return [(day if day.has_year else in_nearest_year(day, near)).first if day else UNDATED for day in days]


def toll_giver(accounts: Sequence[Account], days: Sequence[int], toll: int) -> Account | None:
    """The account whose figure stands, for the toll of that position in `TOLLS`."""
    given = [(day, count, -number) for number, day in enumerate(days) if (count := accounts[number].tolls[toll])]
    return accounts[-max(given)[2]] if given else None
