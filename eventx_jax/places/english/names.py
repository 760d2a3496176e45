"""The English names of places. A place that has a Chinese name too is the gazetteer's own entry."""

import gzip
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import accumulate, pairwise
from typing import Any, Self

import msgspec
from msgspec import Struct

from eventx_jax.places.english.words import key_of
from eventx_jax.places.gazetteer import DATA, Chain, Place, alias_lines, chain_of, gazetteer, new_region

ENGLISH = DATA / "english.json.gz"
SHORTEST = 3  # letters in a name, but for aliases
TENTHS, HUNDREDTHS = 10, 100


def own_index(number: int) -> int:
    """Places with no Chinese name count back from -1, so that the gazetteer can grow. This converts either way."""
    return -1 - number


def steps(numbers: Sequence[int]) -> list[int]:
    return [after - before for before, after in pairwise([0, *numbers])]


class Stored(Struct):
    """The file: columns, mostly of steps from one row to the next, which are small and so compress well."""

    parents: list[int]
    sizes: list[int]
    latitudes: list[int]
    longitudes: list[int]
    reaches: list[int]  # 0 for a town
    names: list[str]
    first_places: list[int]
    further_places: dict[int, list[int]]  # by the name's position
    demonyms: dict[str, list[int]]
    features: dict[str, list[int]]  # islands, mountains and rivers, with the places that hold them
    words: list[str]  # the names that are everyday words too
    people: list[str]  # those that are people's too
    given_names: list[str]
    surnames: list[str]

    @classmethod
    def pack(cls, places: Sequence[Place], names: dict[str, list[int]], **rest: Any) -> Self:
        return cls(
            parents=steps([each.parent or 0 for each in places]),
            sizes=[round(TENTHS * each.size) for each in places],
            latitudes=steps([round(HUNDREDTHS * each.latitude) for each in places]),
            longitudes=steps([round(HUNDREDTHS * each.longitude) for each in places]),
            reaches=[each.reach for each in places],
            names=list(names),
            first_places=steps([each[0] for each in names.values()]),
            further_places={row: each[1:] for row, each in enumerate(names.values()) if each[1:]},
            **rest,
        )


class EnglishNames:
    """All are by key. A place is unpacked only when it is asked for, which keeps loading quick."""

    def __init__(self, stored: Stored) -> None:
        self.stored = stored
        self.rows = dict(zip(stored.names, range(len(stored.names)), strict=True))
        self.first_places, self.parents, self.latitudes, self.longitudes = (
            list(accumulate(each))
            for each in (stored.first_places, stored.parents, stored.latitudes, stored.longitudes)
        )
        self.demonyms, self.features = stored.demonyms, stored.features
        self.words, self.people = set(stored.words), set(stored.people)
        self.given_names, self.surnames = set(stored.given_names), set(stored.surnames)
        self.added: list[Place] = []  # by the aliases
        self.aliases: dict[str, list[int]] = {}
        self.abbreviations: dict[str, list[int]] = {}
        self.seas: dict[str, list[int]] = {}  # with the countries on their shores
        self.unplaced: set[str] = set()

    @cached_property
    def keys(self) -> set[str]:
        """Of every name. Like `openers`, it must not be read until the aliases are added."""
        return {*self.rows, *self.aliases, *self.demonyms, *self.features, *self.seas, *self.unplaced}

    @cached_property
    def openers(self) -> set[str]:
        """The first words of the names that have several."""
        return {key.partition(" ")[0] for key in self.keys if " " in key}

    def __contains__(self, key: str) -> bool:
        return key in self.keys

    def listed(self, key: str) -> list[int]:
        """By the sources."""
        if (row := self.rows.get(key)) is None:
            return []
        return [self.first_places[row], *self.stored.further_places.get(row, [])]

    def place(self, index: int) -> Place:
        if index >= 0:
            return gazetteer().places[index]
        row = own_index(index)
        if row >= len(self.parents):
            return self.added[row - len(self.parents)]
        reach, size = self.stored.reaches[row], self.stored.sizes[row] / TENTHS
        point = self.latitudes[row] / HUNDREDTHS, self.longitudes[row] / HUNDREDTHS
        return Place("region" if reach else "town", "", self.parents[row], size, *point, reach)

    def chain(self, index: int) -> Chain:
        return chain_of(self.place, index)

    def indices(self) -> range:
        """Of the places that have no Chinese name."""
        return range(-len(self.parents) - len(self.added), 0)

    def target(self, code: str, *where: str) -> int:
        """As in the Chinese aliases, but the name may be in either language."""
        if not where or not where[0].isascii():
            return gazetteer().target(code, *where[:1])
        country = gazetteer().countries[code]
        if where[0][-1].isdigit():
            self.added.append(new_region(country, *where))
            return self.indices()[0]
        key = key_of(" ".join(where).removesuffix(" (region)"))
        within = [each for each in self.aliases.get(key, []) + self.listed(key) if self.chain(each)[0] == country]
        level = "region" if where[-1] == "(region)" else "town"
        return max(within, key=lambda each: (self.place(each).level == level, self.place(each).size))

    def add_aliases(self, target: str, keys: list[str]) -> None:
        match target.split():
            case ["none"]:
                self.unplaced.update(keys)
            case ["word"]:
                self.words.update(keys)
            case ["sure"]:
                self.words.difference_update(keys)
                self.people.difference_update(keys)
            case ["people", *where]:
                self.demonyms |= {key: [self.target(*where)] for key in keys}
            case ["sea", *codes]:
                self.seas |= {key: [self.target(code) for code in codes] for key in keys}
            case ["after", *where]:
                for key in keys:
                    self.abbreviations.setdefault(key, []).append(self.target(*where, "(region)"))
            case where:
                place = self.target(*where)
                for key in keys:
                    self.aliases.setdefault(key, []).append(place)


@cache
def english_names() -> EnglishNames:
    names = EnglishNames(msgspec.json.decode(gzip.decompress(ENGLISH.read_bytes()), type=Stored))
    for target, aliases in alias_lines("en"):
        names.add_aliases(target, [key_of(each) for each in aliases.split(", ")])
    return names
