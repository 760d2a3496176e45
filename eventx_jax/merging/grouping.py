"""Group accounts into stories.

The most telling accounts go first, and each joins at most one earlier story. No account joins two stories together,
so a vague report cannot bridge two incidents.
"""

import sys
from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter, itemgetter

from eventx_jax.merging.accounts import Account
from eventx_jax.merging.evidence.total import evidence
from eventx_jax.merging.index import Index, keys_of
from eventx_jax.merging.locations import TOWN
from eventx_jax.merging.story import Story, summary_of

ROUNDS = 3  # in the later ones whole stories join, on what their accounts say together
LEAD = 1.0  # the points by which the best story must beat a distinct one
DISTINCT = -1.0  # stories with more evidence than this between them may be halves of one, and are no rivals
DWARFED = 10  # nor is a story that has this many times fewer accounts


def group(accounts: Iterable[Account]) -> list[list[Account]]:
    """The same stories in the same order, whatever the order of `accounts`."""
    ordered = sorted(accounts, key=attrgetter("key"))
    stories = [Story.of(list(copies)) for _, copies in groupby(ordered, attrgetter("key"))]
    grown = None
    for _ in range(ROUNDS):
        stories, grown = _round(stories, grown)
    return [story.accounts for story in stories]


def _round(stories: list[Story], fresh: set[Story] | None) -> tuple[list[Story], set[Story]]:
    """The stories that are left, and those of them that grew. `fresh` is those that grew in the round before."""
    index, kept, grown = Index(), [], set()
    stories.sort(key=_turn, reverse=True)
    while stories:  # lets go of each story that is absorbed
        story = stories.pop()
        own, further = keys_of(story)
        candidates = index.candidates(own + further)
        # Two stories that were kept apart, and have not changed since, need no second look.
        if fresh is not None and story not in fresh:
            changed = (each for each in candidates if each in fresh or each in grown)
            candidates = candidates if any(evidence(story, each) > 0 for each in changed) else []
        if home := _home(story, candidates):
            home.absorb(story)
            grown.add(home)
        else:
            kept.append(story)
        index.add(home or story, own)
    for story in grown:
        if story.summary.size < len(story.accounts):
            story.summary = summary_of(story.accounts)
    return kept, grown


def _turn(story: Story) -> tuple[int, int, bytes]:
    """The vaguest last, and otherwise by date, so that the index holds the stories that are near in time."""
    summary = story.summary
    is_dated = summary.happened and summary.happened.is_day
    is_local = summary.location.city or summary.place_wordings or (summary.point and summary.point.breadth == TOWN)
    day = summary.when.first if summary.when else sys.maxsize
    return 2 * (not is_local) + (not is_dated), day, story.accounts[0].key


def _home(story: Story, candidates: list[Story]) -> Story | None:
    """None too if it fits two distinct incidents about as well: a duplicate row is better than a guess."""
    fitting = [(points, each) for each in candidates if (points := evidence(story, each)) > 0]
    if not fitting:
        return None
    most, best = max(fitting, key=itemgetter(0))
    close = (each for points, each in fitting if each is not best and points > most - LEAD)
    rivals = (each for each in close if DWARFED * each.summary.size > best.summary.size)
    return None if any(evidence(best, each) < DISTINCT for each in rivals) else best
