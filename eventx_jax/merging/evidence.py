"""How strongly two stories' values and wording say that they are one incident.

Each clue gives points for or against, roughly the logarithm of its odds. A clue that either side lacks gives none.
"""

from bisect import bisect_left
from itertools import repeat
from math import inf, log, log2, sqrt

from eventx_jax.merging.kinds import CONFUSED, HABITS, ORDINARY, Habit
from eventx_jax.merging.locations import COUNTRY, TOWN, kilometres
from eventx_jax.merging.periods import days_after
from eventx_jax.merging.story import Story, Summary
from eventx_jax.merging.wording import shared_terms

CONFLICT = -2.0  # a clue this much against is a contradiction
HOPELESS = -100.0
# Most pairs are far apart, and are dropped once the clues that remain could hardly make up for it.
MOST_FROM_REST, MOST_FROM_WORDS = 10.0, 9.0
DIVIDED = "CN"  # its places come with divisions, so to share only this country says nothing
GRAVE = 10  # a toll that few incidents reach


def evidence(story: Story, other: Story) -> float:
    """Above 0 if they are more likely one incident than two, by enough to risk losing one."""
    one, two = story.summary, other.summary
    habit = HABITS.get(one.kind, ORDINARY)
    if one.kind != two.kind:
        habit = max(habit, HABITS.get(two.kind, ORDINARY))
    time, place = _time(one, two, habit), _place(one, two, habit)
    points = _kind(one, two) - habit.doubt
    if points + time + place < -MOST_FROM_REST:
        return HOPELESS
    clues = (time, place, _magnitude(one, two), _minute(one, two), _name(one, two), _tolls(one, two, habit))
    points += sum(clues)
    if points < -MOST_FROM_WORDS:
        return HOPELESS
    wording, place_wording = _wording(one, two), _place_wording(one, two, habit)
    together = len(story.texts & other.texts)
    # Bulletins are written to a pattern, and the incidents of one document share its sentences.
    if min(clues) <= CONFLICT or together > 0.5 * min(len(story.texts), len(other.texts)):
        wording = min(wording, 0.0)
    if time > CONFLICT and (place > 0 or place_wording > 0.5 or not (one.is_placed and two.is_placed)):
        points += _fame(one, two, habit)
    return points + wording + place_wording + _told_apart(story, other, together)


def _told_apart(story: Story, other: Story, documents: int) -> float:
    """For this many documents that tell of both. A few among many may have split one incident by mistake."""
    one, two = story.summary, other.summary
    if documents and one.kind == two.kind and (one.is_bare or two.is_bare):
        return 3.0  # nothing marks it as another incident, so it is a mention that was split off
    share = documents / min(len(story.texts), len(other.texts))
    return -min(4.0 * documents, 8.0) * sqrt(share)


def _fame(one: Summary, two: Summary, habit: Habit) -> float:
    """A report is more likely to be of an incident that has many reports, or many dead."""
    points = 0.4 * log2(max(one.size, two.size))
    dead = [figures[-1] for figures in (one.tolls[0], two.tolls[0]) if figures]
    if dead and min(dead) >= GRAVE and not habit.is_daily:
        points += 0.3 * log(min(dead))
    return min(points, 2.0)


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
        if one.when and two.when and one.when.is_day and two.when.is_day:
            follows = _follows(one, two, habit)
            return min(follows, 0.5) if gap or habit.is_daily else max(follows, 0.5)
        return -1.0 if gap else 1.0
    for dated, undated in (one, two), (two, one):
        if dated.happened and undated.reported and days_after(undated.reported, dated.happened) < -1 - habit.days:
            # It was written before the incident, unless a year is unknown.
            return -7.0 if undated.reported.has_year and dated.happened.has_year else CONFLICT
    return _follows(one, two, habit)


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


def _place(one: Summary, two: Summary, habit: Habit) -> float:
    ours, theirs = one.location, two.location
    if ours.country and theirs.country and ours.country != theirs.country:
        if _kilometres(one, two) < 100:  # on a border
            return -1.0
        return CONFLICT if habit.is_wide else -4.0
    if DIVIDED in (ours.country, theirs.country) or ours.province or theirs.province:
        return _divisions(one, two, habit)
    return (1.0 if ours.country and theirs.country else 0.0) + _nearness(one, two, habit)


def _divisions(one: Summary, two: Summary, habit: Habit) -> float:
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
    if are_towns:
        return -0.5 if distance < 80 else -3.0
    return 0.5 if distance < 250 else 0.0 if distance < 600 else -3.0


def _kilometres(one: Summary, two: Summary) -> float:
    """Infinite unless both are placed within their countries."""
    if not (one.point and two.point) or COUNTRY in (one.point.breadth, two.point.breadth):
        return inf
    return kilometres(one.point, two.point)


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


def _tolls(one: Summary, two: Summary, habit: Habit) -> float:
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
        return min(0.9 * log(1 + low), 3.0)
    if habit.is_daily:
        return 0.0 if high <= 1.2 * low else CONFLICT
    if low >= GRAVE:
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
