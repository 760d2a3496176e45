"""Points for wording. Texts in different scripts give none, for or against."""

from math import sqrt

from eventx_jax.merging.kinds import Habit
from eventx_jax.merging.story import Summary
from eventx_jax.merging.wording import Sketch, shared_terms

UNRELATED = 0.12  # the likeness of two reports that share only their kind
# A shorter text counts as this long, so that a word or two in common cannot decide. English has shed its common words.
FEWEST_TERMS, FEWEST_WORDS = 12, 10


def by_wording(one: Summary, two: Summary) -> float:
    likeness = [
        shared_terms(ours, theirs) / sqrt(_length(ours) * _length(theirs))
        for ours in one.wordings
        for theirs in two.wordings
        if ours.is_spaced == theirs.is_spaced
    ]
    return min(10 * (max(likeness) - UNRELATED), 6.0) if likeness else 0.0


def _length(wording: Sketch) -> int:
    return max(wording.size, FEWEST_WORDS if wording.is_spaced else FEWEST_TERMS)


def by_place_wording(one: Summary, two: Summary, habit: Habit) -> float:
    best = None
    for ours in one.place_wordings:
        for theirs in two.place_wordings:
            if ours.is_spaced != theirs.is_spaced:
                continue
            # A word says about as much as two pairs of characters.
            unit = 1 if ours.is_spaced else 2
            shared, fewer = shared_terms(ours, theirs) / unit, min(ours.size, theirs.size) / unit
            points = min(shared, 3.0) * shared / fewer
            if not habit.is_wide:
                points -= min(0.5 * (fewer - shared), 2.0) * (1 - shared / fewer)
            best = points if best is None else max(best, points)
    return best or 0.0


def by_name(one: Summary, two: Summary) -> float:
    if not (one.name and two.name) or one.name.isascii() != two.name.isascii():
        return 0.0
    return 5.0 if one.name == two.name else -5.0
