"""All the points for a pair of stories."""

from math import log, log2, sqrt

from eventx_jax.merging.evidence import CONFLICT
from eventx_jax.merging.evidence.figures import GRAVE, TELLING, by_magnitude, by_tolls
from eventx_jax.merging.evidence.places import by_place
from eventx_jax.merging.evidence.times import by_date, by_minute
from eventx_jax.merging.evidence.words import by_name, by_place_wording, by_wording
from eventx_jax.merging.kinds import CONFUSED, HABITS, ORDINARY, Habit
from eventx_jax.merging.story import SAMPLES, Story, Summary

# Most pairs are far apart, and are dropped once the clues that remain could hardly make up for it.
MOST_FROM_REST, MOST_FROM_WORDS = 10.0, 9.0
HOPELESS = -100.0
SAME_PLACE = 2.5  # the points for one town or region


def evidence(story: Story, other: Story) -> float:
    """Above 0 if they are more likely one incident than two, by enough to risk losing one."""
    one, two = story.summary, other.summary
    habit = HABITS.get(one.kind, ORDINARY)
    if one.kind != two.kind:
        habit = max(habit, HABITS.get(two.kind, ORDINARY))
    time, place = by_date(one, two, habit), by_place(one, two, habit)
    if one.name and one.name == two.name:  # a storm travels
        place = max(place, 0.0)
    points = _kind(one, two) - habit.doubt
    if points + time + place < -MOST_FROM_REST:
        return HOPELESS
    tolls = by_tolls(one, two, habit)
    clues = (time, place, tolls, by_magnitude(one, two), by_minute(one, two), by_name(one, two))
    points += sum(clues)
    if one.is_spaced != two.is_spaced and place >= SAME_PLACE:
        points += _across_languages(one, two)
    if points < -MOST_FROM_WORDS:
        return HOPELESS
    wording, place_wording = by_wording(one, two), by_place_wording(one, two, habit)
    together = len(story.texts & other.texts)
    # Bulletins are written to a pattern, and the incidents of one document share its sentences.
    if min(clues) <= CONFLICT or together > 0.5 * min(len(story.texts), len(other.texts)):
        wording = min(wording, 0.0)
    # Otherwise a big story would draw in reports of other times and places.
    fits_time = time > CONFLICT or tolls >= TELLING
    is_vague = not (one.is_placed and two.is_placed)
    fits_place = is_vague or place_wording > 0.5 or (place > 0 and place_wording > -0.75)
    if fits_time and fits_place:
        points += _fame(one, two, habit)
    return points + wording + place_wording + _told_apart(story, other, together)


def _kind(one: Summary, two: Summary) -> float:
    if one.kind == two.kind:
        return 0.0
    return -1.5 if (one.kind, two.kind) in CONFUSED else -5.0


def _across_languages(one: Summary, two: Summary) -> float:
    """The doubt of a frequent kind allows for wording. With none to compare, one day, place and toll are enough."""
    is_same_day = one.happened and one.happened.is_day and one.happened == two.happened
    return 1.5 if is_same_day and one.dead == two.dead > 1 else 0.0


def _fame(one: Summary, two: Summary, habit: Habit) -> float:
    """A report is more likely to be of an incident that has many reports, or many dead."""
    points = 0.4 * log2(max(one.size, two.size))
    dead = [figures[-1] for figures in (one.tolls[0], two.tolls[0]) if figures]
    if dead and min(dead) >= GRAVE and not habit.is_daily:
        points += 0.3 * log(min(dead))
    # A lasting disaster has more, and more local, stories around it that are not its own.
    return min(points, 3.0 if habit.is_wide and not habit.days else 2.0)


def _told_apart(story: Story, other: Story, documents: int) -> float:
    """For this many documents that tell of both. A few among many may have split one incident by mistake."""
    one, two = story.summary, other.summary
    if documents and one.kind == two.kind and (one.is_bare or two.is_bare):
        return 3.0  # nothing marks it as another incident, so it is a mention that was split off
    if documents and _same_day_and_phrase(story, other):
        return 3.0
    share = documents / min(len(story.texts), len(other.texts))
    return -min(4.0 * documents, 8.0) * sqrt(share)


def _same_day_and_phrase(story: Story, other: Story) -> bool:
    """Whether no reader could tell their rows apart by day, place or toll."""
    one, two = story.summary, other.summary
    if not (one.happened and one.happened.is_day and one.happened == two.happened):
        return False
    tolls = zip(one.tolls, two.tolls, strict=True)
    # Between documents a toll may simply have risen.
    if story.texts == other.texts and any(ours and theirs and set(ours).isdisjoint(theirs) for ours, theirs in tolls):
        return False
    ours, theirs = ({each.place.lower() for each in side.accounts[:SAMPLES] if each.place} for side in (story, other))
    return not ours.isdisjoint(theirs)
