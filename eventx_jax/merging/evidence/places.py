"""Points for where it happened."""

from math import inf

from eventx_jax.merging.evidence import CONFLICT
from eventx_jax.merging.kinds import Habit
from eventx_jax.merging.locations import COUNTRY, TOWN, are_nested
from eventx_jax.merging.story import Summary
from eventx_jax.places.gazetteer import kilometres

DIVIDED = "CN"  # its places come with divisions, so to share only this country says nothing


def by_place(one: Summary, two: Summary, habit: Habit) -> float:
    ours, theirs = one.location, two.location
    if ours.country and theirs.country and ours.country != theirs.country:
        if _kilometres(one, two) < 100:  # on a border
            return -1.0
        return CONFLICT if habit.is_wide else -4.0
    if DIVIDED in (ours.country, theirs.country) or ours.province or theirs.province:
        return _divisions(one, two, habit)
    return (1.0 if ours.country and theirs.country else 0.0) + _nearness(one, two, habit)


def _divisions(one: Summary, two: Summary, habit: Habit) -> float:
    if one.provinces and two.provinces and not (one.location.province and two.location.province):
        return -1.5 if set(one.provinces).isdisjoint(two.provinces) else 1.5
    points = 0.0
    for ours, theirs, worth in zip(one.location[1:], two.location[1:], (1.75, 1.25, 1.25), strict=True):
        if not (ours and theirs):
            continue
        if ours == theirs:
            points += worth
        elif not habit.is_wide:
            return points - 5.0
        else:
            return max(points - 1.0, 0.5) if _kilometres(one, two) < 300 else points + CONFLICT
    return points


def _nearness(one: Summary, two: Summary, habit: Habit) -> float:
    distance = _kilometres(one, two)
    if distance == inf or not (one.point and two.point):
        return 0.0
    are_towns = one.point.breadth == two.point.breadth == TOWN
    if distance < 25:
        return 2.0 if are_towns else 1.5
    if habit.is_wide:
        return 0.5 if distance < 300 else 0.0 if distance < 800 else -1.0
    if are_nested(one.point, two.point):
        return 0.5
    if distance >= (80 if are_towns else 600):
        return -3.0
    if habit.is_daily:
        return CONFLICT
    return -0.5 if distance < 80 else -1.5


def _kilometres(one: Summary, two: Summary) -> float:
    """Infinite unless both are placed within their countries."""
    if not (one.point and two.point) or COUNTRY in (one.point.breadth, two.point.breadth):
        return inf
    return kilometres(one.point[:2], two.point[:2])
