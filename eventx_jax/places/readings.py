"""Choose the place that a name means, by its size and by the names around it.

Scores are like logarithms of odds, so they add. "No place at all" is one more reading, scored by the name's doubt.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from eventx_jax.places.gazetteer import Chain, gazetteer
from eventx_jax.places.geography import holds

MAINLAND = 0.4  # what sharing only mainland China is worth: it has thousands of short names, and most of the news
FIRM = 1.0  # the lead with which a name needs no support
MARGIN = 0.5  # by which a reading must beat each other one


class Candidates(NamedTuple):
    """What a name may mean."""

    text: str
    doubt: float
    sizes: tuple[tuple[Chain, float], ...]


class Reading(NamedTuple):
    chain: Chain
    lead: float  # over "no place at all"
    is_tied: bool = False  # whether the chain stops short, where several places part


def shared_part(chains: Iterable[Chain]) -> Chain:
    """The places that hold them all. A chain that only stops short agrees with those that go on."""
    shared: list[int] = []
    remaining = list(chains)
    while remaining := [chain for chain in remaining if len(chain) > len(shared)]:
        if len(places := {chain[len(shared)] for chain in remaining}) > 1:
            break
        shared += places
    return tuple(shared)


def agree(one: Chain, other: Chain) -> bool:
    """Whether either holds the other."""
    return one[: len(other)] == other[: len(one)]


class Evidence:
    """Names that were read, each of which speaks for the places that hold it."""

    def __init__(self, weight: float, readings: Iterable[tuple[str, Chain]]) -> None:
        self.weight = weight
        self.names_within: dict[int, set[str]] = defaultdict(set)
        for name, chain in readings:
            for place in chain:
                self.names_within[place].add(name)

    def support(self, name: str, chain: Chain) -> float:
        """For each of the chain's places that holds some other name."""
        shared = 0.0
        for place in chain:
            if any(other != name for other in self.names_within.get(place, ())):
                shared += MAINLAND if place == gazetteer().countries["CN"] else 1.0
        return self.weight * shared


def read(name: Candidates, evidence: Sequence[Evidence] = (), within: Chain = ()) -> Reading | None:
    """Where readings tie, as much as they share: 鼓楼区 alone is somewhere in China."""
    sizes = {chain: size for chain, size in name.sizes if chain[: len(within)] == within}
    scores = {chain: size + sum(each.support(name.text, chain) for each in evidence) for chain, size in sizes.items()}
    if not scores:
        return None
    best = max(scores, key=scores.__getitem__)
    lead = scores[best] - name.doubt
    # A namesake within it or around it is no rival: 吉林 is the province, whose city is 吉林市.
    holders = [chain for chain in scores if best[: len(chain)] == chain]
    best = max(holders, key=sizes.__getitem__)
    close = [chain for chain, score in scores.items() if score > max(scores.values()) - MARGIN]
    chain = shared_part([best, *(each for each in close if not holds(best, each) and not holds(each, best))])
    return Reading(chain, lead, len(chain) < len(best)) if chain and lead > 0 else None


def firm_readings(names: set[Candidates]) -> list[tuple[str, Chain]]:
    """Those that need no support, and so can give it."""
    return [(name.text, reading.chain) for name in names if (reading := read(name)) and reading.lead >= FIRM]
