"""The places that the English sentences of one text name."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from math import inf

from eventx_jax.places.english import wording
from eventx_jax.places.english.addresses import ADDRESSED, abbreviated_state, join_addresses
from eventx_jax.places.english.credits import without_credits
from eventx_jax.places.english.judging import Found, judge
from eventx_jax.places.english.names import english_names
from eventx_jax.places.english.spotting import Spot, find_spots
from eventx_jax.places.english.words import split_words
from eventx_jax.places.gazetteer import Chain
from eventx_jax.places.geography import holds, place_at
from eventx_jax.places.languages import Bounds
from eventx_jax.places.mentions import Mention, Role
from eventx_jax.places.readings import Candidates

FITTING = 2.0  # added to the size of a place of the kind that the text gives
SEAT = 1.3  # a town that is at most this much smaller than the region of its name is what the name means
DWARFED = 2.0  # in size: so much smaller a namesake of a state is meant only in an address or as "the town of"
ANOTHER_TOWN, ANOTHER_REGION = 60, 180  # in kilometres from the town that is named
# What a span may have stopped short of: [a mosque] in northern Kano.
CONTINUATION = re.compile(r",? ?(?:(?:in|near|of|at|off|outside) )?(?:the )?(?:\w{4,12}ern |central )?", re.IGNORECASE)
LEVELS = [
    (wording.REGION_KINDS, ("region", "province", "city")),
    (wording.DISTRICT_KINDS, ("region", "county")),
    (wording.TOWN_KINDS, ("town", "city")),
]


class EnglishText:
    def __init__(self, text: str, sentences: Sequence[Bounds], spans: Sequence[Bounds]) -> None:
        self.text = without_credits(text)
        self.in_spans = bytearray(len(text))
        for start, end in set(spans):
            self.in_spans[start:end] = b"\1" * (end - start)
        self.people: set[str] = set()
        found = [each for start, end in sentences for each in join_addresses(list(self.find(start, end)))]
        # A name keeps its meaning: after "Paris, Texas" or "Michael Jordan", so do Paris and Jordan.
        addressed = {each.spot.key: each for each in reversed(found) if each.doubt == ADDRESSED}
        self.mentions = []
        for each in found:
            meaning = each if each.doubt == ADDRESSED else addressed.get(each.spot.key, each)
            is_person = meaning.doubt > ADDRESSED and each.spot.key in self.people and each.role is not Role.SCENE
            if each.doubt < inf and not is_person:
                self.mentions.append(as_mention(each, meaning))
        self.starts = [mention.start for mention in self.mentions]
        self.ends = [mention.end for mention in self.mentions]

    def find(self, start: int, end: int) -> Iterator[Found]:
        spots = list(find_spots(split_words(self.text, start, end, self.in_spans)))
        neighbours = {position for spot in spots if is_wide(spot.key) for position in (spot.first, spot.last)}
        last = None
        for spot in spots:
            last = abbreviated_state(spot, last, self.text) or judge(spot, neighbours)
            if last:
                yield last
            elif spot.key in english_names().people:
                self.people.add(spot.key)

    def in_span(self, start: int, end: int) -> list[Mention]:
        """Whole names and addresses, even if the span holds only part of one or stops just short of it."""
        first, beyond = bisect_right(self.ends, start), bisect_left(self.starts, end)
        if first == beyond < len(self.mentions) and CONTINUATION.fullmatch(self.text, end, self.starts[beyond]):
            return [mention for mention in [self.mentions[beyond]] if not mention.is_actor]
        return self.mentions[first:beyond]


def is_wide(key: str) -> bool:
    """Whether it may stand against another name and leave it whole: Paris France, Sudanese Darfur."""
    names = english_names()
    places = names.aliases.get(key) or names.listed(key)
    is_plain = key not in names.people and key not in names.words
    return key in names.demonyms or (is_plain and any(len(names.chain(each)) < 3 for each in places))


def as_mention(found: Found, meaning: Found) -> Mention:
    spot = found.spot
    sizes = by_kind(meaning.sizes, spot.kind)
    distance = distance_from(spot)
    is_long = spot.after().key in wording.LONG or (spot.key in english_names().features and spot.key.endswith(" river"))
    if is_long or distance > ANOTHER_REGION:
        sizes = widened(sizes, 1)
    elif distance > ANOTHER_TOWN:
        sizes = widened(sizes, 2)
    first, last = found.extent
    name = Candidates(spot.key, meaning.doubt, tuple(sizes.items()))
    return Mention(spot.words[first].start, spot.words[last].end, name, found.role)


def by_kind(sizes: dict[Chain, float], kind: str) -> dict[Chain, float]:
    """Aleppo province is the region. Aleppo alone is the town, as it is in Chinese."""
    levels = next((levels for kinds, levels in LEVELS if kind in kinds), ())
    fitted = {chain: size + FITTING * fits(chain, kind, levels) for chain, size in sizes.items()}
    largest = max(sizes, key=sizes.__getitem__)
    if kind in wording.PROVINCE_KINDS and any(len(chain) == 2 and fits(chain, kind, levels) for chain in sizes):
        fitted = {chain: size for chain, size in fitted.items() if len(chain) > 1}  # Niger State
    elif not levels and place_at(largest[-1]).level != "town":
        fitted = {chain: size for chain, size in fitted.items() if len(chain) < 3 or size > sizes[largest] - DWARFED}
    for region in sizes:
        if place_at(region[-1]).level != "region":
            continue
        for town in sizes:
            if place_at(town[-1]).level == "town" and holds(region, town) and region in fitted and town in fitted:
                is_town = "region" not in levels and fitted[town] >= fitted[region] - SEAT
                size = max(fitted.pop(region), fitted.pop(town))
                fitted[town if is_town else region] = size
    return fitted


def widened(sizes: dict[Chain, float], depth: int) -> dict[Chain, float]:
    """What holds each, no deeper than that, with the size of the largest that it holds."""
    smallest_first = sorted(sizes, key=sizes.__getitem__)
    return {(chain[:-1] or chain)[:depth]: sizes[chain] for chain in smallest_first}


def fits(chain: Chain, kind: str, levels: Sequence[str]) -> bool:
    has_kind = kind != "county" or place_at(chain[0]).name in wording.WITH_COUNTIES
    return has_kind and place_at(chain[-1]).level in levels


def distance_from(spot: Spot) -> float:
    """In kilometres: 300 km (190 miles) north-east of the capital, Jakarta."""
    earlier = spot.words[max(spot.first - 10, 0) : spot.first]
    for position in range(len(earlier) - 1, 0, -1):
        key, number = earlier[position].key, earlier[position - 1].key
        if key in wording.UNITS and number.replace(".", "", 1).isdecimal():
            return float(number) * wording.UNITS[key]
        if key == "in" or not (key in wording.LINKS or key in ("from", "to")):
            break
    return 0.0
