"""Group accounts into stories.

The most telling accounts go first, and each joins at most one earlier story. No account joins two stories together,
so a vague report cannot bridge two incidents.
"""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter, itemgetter

from eventx_jax.merging.accounts import Account
from eventx_jax.merging.evidence import evidence
from eventx_jax.merging.index import Index, keys_of
from eventx_jax.merging.story import Story, summary_of

ROUNDS = 2  # in the later ones whole stories join, on what their accounts say together
LEAD = 1.0  # the points by which the best story must beat a distinct one


def group(accounts: Iterable[Account]) -> list[list[Account]]:
    """The same stories in the same order, whatever the order of `accounts`."""
    ordered = sorted(accounts, key=attrgetter("key"))
    stories = [Story(list(copies)) for _, copies in groupby(ordered, attrgetter("key"))]
    for _ in range(ROUNDS):
        stories = _round(stories)
    return [story.accounts for story in stories]


def _round(stories: list[Story]) -> list[Story]:
    index, kept = Index(), []
    stories.sort(key=_turn, reverse=True)
    while stories:  # lets go of each story that is absorbed
        story = stories.pop()
        own, further = keys_of(story)
        if home := _home(story, index.candidates(own + further)):
            home.absorb(story)
        else:
            kept.append(story)
        index.add(home or story, own)
    for story in kept:
        if story.summary.size < len(story.accounts):
            story.summary = summary_of(story.accounts)
    return kept


def _turn(story: Story) -> tuple[int, int, bytes]:
    """The vaguest last, and otherwise by date, so that the index holds the stories that are near in time."""
    summary = story.summary
    day = summary.happened if summary.happened and summary.happened.is_day else None
    is_placed = bool(summary.location.city or summary.place_wordings)
    when = day or summary.reported
    return 2 * (not is_placed) + (not day), when.first if when else 1 << 30, story.accounts[0].key


def _home(story: Story, candidates: list[Story]) -> Story | None:
    """None too if it fits two distinct incidents about as well: a duplicate row is better than a guess."""
    fitting = [(points, each) for each in candidates if (points := evidence(story, each)) > 0]
    if not fitting:
        return None
    most, best = max(fitting, key=itemgetter(0))
    rivals = (each for points, each in fitting if each is not best and points > most - LEAD)
    return None if any(evidence(best, each) <= 0 for each in rivals) else best
