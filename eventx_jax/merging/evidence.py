"""How strongly two stories' values and wording say that they are one incident.

Each clue gives points for or against, roughly the logarithm of its odds. A clue that either side lacks gives none.
"""

from bisect import bisect_left
from math import cos, hypot, log, log2, radians, sqrt

from eventx_jax.merging.kinds import CONFUSED, HABITS, ORDINARY, Habit
from eventx_jax.merging.periods import days_after
from eventx_jax.merging.story import Story, Summary
from eventx_jax.merging.wording import shared_terms

CONFLICT = -2.0  # a clue this much against is a contradiction
HOPELESS = -100.0
MOST_FROM_WORDS = 9.0


def evidence(story: Story, other: Story) -> float:
    """Above 0 if they are more likely one incident than two, by enough to risk losing one."""
    one, two = story.summary, other.summary
    habit = HABITS.get(one.kind, ORDINARY)
    if one.kind != two.kind:
        habit = max(habit, HABITS.get(two.kind, ORDINARY))
    clues = (_time(one, two, habit), _place(one, two, habit), _magnitude(one, two), _minute(one, two), _name(one, two))
    points = sum(clues) + _kind(one, two) + _tolls(one, two) - habit.doubt
    if points < -MOST_FROM_WORDS:
        return HOPELESS
    wording = _wording(one, two)
    # Bulletins are written to a pattern, and the incidents of one document share its sentences.
    together = _told_together(story, other)
    if together or min(clues) <= CONFLICT:
        wording = min(wording, 0.0)
    return points + wording + _place_wording(one, two, habit) + _fame(one, two) - 4.0 * together


def _told_together(story: Story, other: Story) -> float:
    """The share of the smaller one's documents that tell of both as distinct."""
    return len(story.texts & other.texts) / min(len(story.texts), len(other.texts))


def _fame(one: Summary, two: Summary) -> float:
    """A report is more likely to be of an incident that has many."""
    return min(0.4 * log2(max(one.size, two.size)), 2.0)


def _kind(one: Summary, two: Summary) -> float:
    if one.kind == two.kind:
        return 0.0
    return -1.5 if (one.kind, two.kind) in CONFUSED else -5.0


def _time(one: Summary, two: Summary, habit: Habit) -> float:
    if one.happened and two.happened:
        gap = abs(days_after(one.happened, two.happened))
        if one.happened.is_day and two.happened.is_day:
            return _days_apart(gap, habit, one.happened.has_year and two.happened.has_year)
        # "In recent days", written on the 2nd, is taken for that month but may mean the last.
        if gap > 5 + habit.days:
            return -7.0
        return max(_reports_apart(one, two), 1.0) - (1.0 if gap else 0.0)
    dated, undated = (one, two) if one.happened else (two, one)
    if dated.happened and undated.reported:
        delay = days_after(undated.reported, dated.happened)
        if delay < -1 - habit.days:
            return -7.0 if undated.reported.has_year and dated.happened.has_year else -2.0
        return max(_delay(delay) if dated.happened.is_day else -1.0, _reports_apart(one, two) - 0.5)
    return _reports_apart(one, two)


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


def _reports_apart(one: Summary, two: Summary) -> float:
    return _delay(abs(days_after(one.reported, two.reported))) if one.reported and two.reported else 0.0


def _delay(days: int) -> float:
    """For a report with no time, this long after the incident."""
    if days <= 3:
        return 1.5
    if days <= 14:
        return 1.0
    if days <= 45:
        return 0.0
    return -1.0 if days <= 365 else -2.0


def _place(one: Summary, two: Summary, habit: Habit) -> float:
    country, *divisions = zip(one.location, two.location, strict=True)
    if all(country) and country[0] != country[1]:
        return -2.0 if habit.is_wide else -4.0
    # A country that comes with its divisions is a large one, or the pile's own, and so says little.
    points = 1.0 if all(country) and not (one.location.province or two.location.province) else 0.0
    for (ours, theirs), worth in zip(divisions, (1.75, 1.0, 1.0), strict=True):
        if ours and theirs and ours != theirs:
            if not habit.is_wide:
                return points - 5.0
            return max(points - 1.0, 0.0) if _kilometres(one, two) < 300 else points - 2.0
        if ours and theirs:
            points += worth
    return points


def _kilometres(one: Summary, two: Summary) -> float:
    if not (one.point and two.point):
        return float("inf")
    north, east = one.point[0] - two.point[0], one.point[1] - two.point[1]
    return 111 * hypot(north, east * cos(radians(one.point[0])))


def _magnitude(one: Summary, two: Summary) -> float:
    if one.strength is None or two.strength is None:
        return 0.0
    difference = round(abs(one.strength - two.strength), 1)
    is_strong = min(one.strength, two.strength) >= 5.5
    if not difference:
        return 3.0 if is_strong else 1.0
    # Agencies differ over a strong quake. Weak ones are many, and one agency reports them.
    return 0.0 if is_strong and difference <= 0.5 else -6.0


def _minute(one: Summary, two: Summary) -> float:
    if one.minute is None or two.minute is None:
        return 0.0
    difference = abs(one.minute - two.minute)
    if not difference:
        return 1.5 if one.minute % 10 else 0.5
    if min(difference, 60 - difference) <= 1:
        return 0.0
    return -4.0 if one.kind == "earthquake" else -1.0  # only a quake's time is measured


def _name(one: Summary, two: Summary) -> float:
    if not (one.name and two.name) or one.name.isascii() != two.name.isascii():
        return 0.0
    return 5.0 if one.name == two.name else -5.0


def _tolls(one: Summary, two: Summary) -> float:
    dead, injured, missing = map(_toll, one.tolls, two.tolls)
    return min(dead + 0.7 * injured + 0.5 * max(missing, 0.0), 4.5)


def _toll(ours: tuple[int, ...], theirs: tuple[int, ...]) -> float:
    """By the closest figures: tolls rise, so unequal ones say less against than equal ones say for."""
    if not (ours and theirs):
        return 0.0
    if len(ours) > len(theirs):
        ours, theirs = theirs, ours
    figure = ours[-1]
    position = bisect_left(theirs, figure)
    closest = min(theirs[max(position - 1, 0) : position + 1], key=lambda each: abs(each - figure))
    low, high = min(figure, closest), max(figure, closest)
    if low == high:
        return min(0.9 * log(1 + low), 3.0)
    if low >= 10:  # few incidents are so grave
        return 1.0 if high <= 1.5 * low else 0.0
    return -0.5 if high <= 2 * low else -1.0


def _wording(one: Summary, two: Summary) -> float:
    likeness = [
        shared_terms(ours, theirs) / sqrt(max(ours.size, 12) * max(theirs.size, 12))
        for ours in one.wordings
        for theirs in two.wordings
        if ours.is_unspaced == theirs.is_unspaced
    ]
    return min(10 * (max(likeness) - 0.12), 6.0) if likeness else 0.0


def _place_wording(one: Summary, two: Summary, habit: Habit) -> float:
    best = None
    for ours in one.place_wordings:
        for theirs in two.place_wordings:
            if ours.is_unspaced != theirs.is_unspaced:
                continue
            # A word says about as much as two pairs of characters.
            unit = 2 if ours.is_unspaced else 1
            shared, fewer = shared_terms(ours, theirs) / unit, min(ours.size, theirs.size) / unit
            points = min(shared, 3.0) * shared / fewer
            if not habit.is_wide:
                points -= min(0.5 * (fewer - shared), 2.0) * (1 - shared / fewer)
            best = points if best is None else max(best, points)
    return best or 0.0
