"""Points for when it happened."""

from eventx_jax.merging.evidence import CONFLICT
from eventx_jax.merging.evidence.figures import STRONG
from eventx_jax.merging.kinds import Habit
from eventx_jax.merging.periods import days_after
from eventx_jax.merging.story import Summary


def by_date(one: Summary, two: Summary, habit: Habit) -> float:
    if one.happened and two.happened:
        gap = abs(days_after(one.happened, two.happened))
        if one.happened.is_day and two.happened.is_day:
            points = _days_apart(gap, habit, one.happened.has_year and two.happened.has_year)
            if gap == 1 and one.is_spaced != two.is_spaced and not habit.is_daily:
                return max(points, 1.0)  # Chinese news often gives the day in Beijing
            may_be_misdated = not habit.is_daily and (_is_sequel(one, two) or _is_sequel(two, one))
            return max(points, -1.5) if may_be_misdated else points
        # "In recent days", written on the 2nd, is taken for that month but may mean the last.
        if gap > 5 + habit.days:
            return -7.0
        if one.when and two.when and one.when.is_day and two.when.is_day:
            follows = _follows(one, two, habit)
            return min(follows, 0.5) if gap or habit.is_daily else max(follows, 0.5)
        return -1.0 if gap else 1.0
    for dated, undated in (one, two), (two, one):
        if dated.happened and undated.reported and days_after(undated.reported, dated.happened) < -1 - habit.days:
            # It was written before the incident, unless a year is unknown.
            return -7.0 if undated.reported.has_year and dated.happened.has_year else CONFLICT
    return _follows(one, two, habit)


def _days_apart(gap: int, habit: Habit, have_years: bool) -> float:
    if gap == 0:
        return 2.5 if have_years else 2.0
    if gap <= habit.days:
        return 1.5
    if gap <= 3 * habit.days:
        return -0.5
    if gap == 1:  # midnight, or a time zone
        return -1.0
    return -4.0 if gap <= 7 + 3 * habit.days else -7.0


def _is_sequel(late: Summary, big: Summary) -> bool:
    """Whether it may be a follow-up to a big story, with the day of a count or a rescue taken for the incident's."""
    if big.size < 4 * late.size or not (late.happened and big.happened):
        return False
    return (
        0 < days_after(late.happened, big.happened) <= 10
        and days_after(late.reported or late.happened, late.happened) <= 3
    )


def _follows(one: Summary, two: Summary, habit: Habit) -> float:
    """By the days between them, where a report's day stands in for the incident's."""
    if not (one.when and two.when):
        return 0.0
    days = abs(days_after(one.when, two.when))
    if days <= 45 and not (one.when.is_day and two.when.is_day):
        return 0.0
    if habit.is_daily:
        return 1.0 if days <= 2 else -3.0
    if days <= 3:
        return 1.5
    if days <= 14:
        return 1.0
    if days <= 45:
        return 0.0
    if habit.days and days > 45 + 3 * habit.days:  # weather comes back each season
        return -3.0
    if days <= 365:
        return -1.0
    # Years later, a report can only be recalling an incident. Two that give no time are rather of two.
    return -1.0 if one.happened or two.happened else -3.0


def by_minute(one: Summary, two: Summary) -> float:
    if one.minute is None or two.minute is None:
        return 0.0
    difference = abs(one.minute - two.minute)
    if not difference:
        return 1.5 if one.minute % 10 else 0.5
    if min(difference, 60 - difference) <= 1:
        return 0.0
    if one.is_spaced != two.is_spaced and not difference % 15:  # India and Nepal are no whole hours from Beijing
        return 0.0
    # A tremor's time is measured, and is all that tells it from the next. Other times are rough, or of the rescue.
    is_tremor = any(each.strength and each.strength < STRONG for each in (one, two))
    return -4.0 if is_tremor else -1.0
