"""Points for tolls and magnitudes."""

from bisect import bisect_left
from itertools import repeat
from math import log

from eventx_jax.merging.evidence import CONFLICT
from eventx_jax.merging.kinds import Habit
from eventx_jax.merging.story import Summary

HARMFUL, STRONG = 5.0, 5.5  # magnitudes
GRAVE = 10  # a toll that few incidents reach
TELLING = 3.0  # the points for a large toll that is the same


def by_magnitude(one: Summary, two: Summary) -> float:
    if one.strength is None or two.strength is None:
        measured, other = (two, one) if one.strength is None else (one, two)
        if measured.strength is None or measured.strength >= HARMFUL:
            return 0.0
        # A tremor makes news by its magnitude. A report without one, and above all with many dead, is of another.
        return -6.0 if other.dead >= GRAVE > measured.dead else -1.5
    difference = round(abs(one.strength - two.strength), 1)
    is_strong = min(one.strength, two.strength) >= STRONG
    if not difference:
        return 3.0 if is_strong else 1.0
    if one.minute and one.minute == two.minute and difference <= 1:  # a first estimate, and then the final one
        return -1.0
    if difference > 0.5:
        return -6.0
    # Agencies differ over a strong quake. Weak ones are many, and in each language one agency reports them.
    return 0.0 if is_strong else -1.0 if one.is_spaced != two.is_spaced else -6.0


def by_tolls(one: Summary, two: Summary, habit: Habit) -> float:
    dead, injured, missing = map(_toll, one.tolls, two.tolls, repeat(habit))
    return min(dead + 0.7 * injured + 0.5 * max(missing, 0.0), 4.5)


def _toll(ours: tuple[int, ...], theirs: tuple[int, ...], habit: Habit) -> float:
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
        return min(0.9 * log(1 + low), TELLING)
    if habit.is_daily:
        return 0.0 if high <= 1.2 * low else CONFLICT
    if low >= GRAVE:
        return 1.0 if high <= 1.5 * low else 0.0
    return -0.5 if high <= 2 * low else -1.0
