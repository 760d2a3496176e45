"""Find the few stories worth comparing with another, in a time that does not grow with the pile."""

from collections import Counter

from eventx_jax.merging.locations import COUNTRY
from eventx_jax.merging.periods import day_of_year
from eventx_jax.merging.story import SAMPLES, Story

SEATS = 12  # the stories kept under one key
CANDIDATES = 10
FORTNIGHT, FORTNIGHTS = 14, 27


class Index:
    """Stories, filed under their values and terms. A full key gives up the smallest story, and of those the oldest."""

    def __init__(self) -> None:
        self._filed: dict[int, tuple[Story, ...]] = {}

    def add(self, story: Story, keys: list[int]) -> None:
        for key in keys:
            seated = self._filed.get(key, ())
            if story in seated:
                continue
            if len(seated) == SEATS:
                sizes = [each.summary.size for each in seated]
                leaving = sizes.index(min(sizes))
                seated = seated[:leaving] + seated[leaving + 1 :]
            self._filed[key] = (*seated, story)

    def candidates(self, keys: list[int]) -> list[Story]:
        """Those that share the most keys."""
        shared = Counter([story for key in keys for story in self._filed.get(key, ())])
        return sorted(shared, key=lambda story: (shared[story], story.summary.size), reverse=True)[:CANDIDATES]


def keys_of(story: Story) -> tuple[list[int], list[int]]:
    """The keys to file it under, and further ones to look under. No key has a year, as many dates lack one."""
    summary = story.summary
    kind, (country, province, city, _) = summary.kind, summary.location
    region = province or country
    own: list[object] = [("region", kind, region)]
    further: list[object] = []
    if day := summary.when:
        today = day_of_year(day)
        own += [("day", region, today), ("fortnight", kind, region, today // FORTNIGHT), ("kind", kind, today)]
        further += [("day", region, (today + step) % 366) for step in (-1, 1)]
        further += [("kind", kind, (today - 1) % 366)]
        further += [("fortnight", kind, region, (today // FORTNIGHT - 1) % FORTNIGHTS)]
    if not province:
        further += [("region", kind, each) for each in summary.provinces]
    if city:
        own.append(("city", kind, city))
    if summary.point and summary.point.breadth < COUNTRY:
        own.append(("point", kind, summary.point[:2]))
        if day:
            own.append(("point", summary.point[:2], today))
    if summary.strength:
        own.append(("magnitude", country, summary.strength))
    if summary.name:
        own.append(("name", summary.name))
    own += [("dead", region, figure) for figure in summary.tolls[0][-SAMPLES:] if figure > 1]
    for account in story.accounts[:SAMPLES]:
        own += [(country, hook) for hook in memoryview(account.hooks).cast("I")]
    return list(dict.fromkeys(map(hash, own))), list(map(hash, further))
