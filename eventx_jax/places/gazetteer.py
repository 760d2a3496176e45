"""The shipped places and their Chinese names. `recipes/gazetteer/` builds the file; `data/README.md` has credits."""

import gzip
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from math import cos, hypot, radians
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

DATA = Path(__file__).parent / "data"
GAZETTEER = DATA / "gazetteer.json.gz"
SHORTEST = 2  # characters in a name
WORD = 7.0  # the doubt of a large place's name that is also an everyday word: 来宾, 白银
ALIAS = 4.0  # the doubt of an alias
KILOMETRES_IN_DEGREE = 111

Chain = tuple[int, ...]  # places, from a country down

# Mainland China alone has the middle three.
Level = Literal["country", "province", "city", "county", "region", "town"]


class Place(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    level: Level
    name: str  # a short name in mainland China, a country's ISO 3166 code, and otherwise empty
    parent: int | None  # a position among the gazetteer's places
    size: float  # about the logarithm of its population: how likely news is to mean it
    latitude: float
    longitude: float
    reach: int = 0  # for a region that is no town's parent, the kilometres within which its towns lie

    @property
    def point(self) -> tuple[float, float]:
        return self.latitude, self.longitude


class Name(Struct, frozen=True, array_like=True, gc=False):
    doubt: float  # the size that a place needs to be as likely a reading as no place at all
    places: tuple[int, ...]


class Gazetteer(Struct, dict=True):
    places: list[Place]
    names: dict[str, Name]  # folded

    @cached_property
    def longest(self) -> dict[str, int]:
        """By their first characters, the length of the longest name."""
        return {name[:SHORTEST]: len(name) for name in sorted(self.names, key=len)}

    @cached_property
    def countries(self) -> dict[str, int]:
        return {place.name: index for index, place in enumerate(self.places) if place.level == "country"}

    def chain(self, place: int) -> Chain:
        return chain_of(self.places.__getitem__, place)

    def add_alias(self, alias: str, place: int) -> None:
        others = self.names[alias].places if alias in self.names else ()
        self.names[alias] = Name(ALIAS, tuple(dict.fromkeys([place, *others])))

    def target(self, code: str, *where: str) -> int:
        """What a line of aliases names: a country, its largest place of some name, or a new region at a point."""
        country = self.countries[code]
        match where:
            case [name]:
                within = [each for each in self.names[name].places if self.chain(each)[0] == country]
                return max(within, key=lambda each: self.places[each].size)
            case [_, _, *_]:
                self.places.append(new_region(country, *where))
                return len(self.places) - 1
        return country


def chain_of(place_at: Callable[[int], Place], place: int) -> Chain:
    """From its country down to the place itself."""
    parent = place_at(place).parent
    return (place,) if parent is None else (*chain_of(place_at, parent), place)


def new_region(country: int, latitude: str, longitude: str, reach: str = "0") -> Place:
    return Place("region", "", country, 6.0, float(latitude), float(longitude), int(reach))


def kilometres(one: tuple[float, float], other: tuple[float, float]) -> float:
    east = (one[1] - other[1] + 180) % 360 - 180
    return KILOMETRES_IN_DEGREE * hypot(one[0] - other[0], east * cos(radians(one[0])))


def alias_lines(language: str) -> Iterator[tuple[str, str]]:
    for line in (DATA / f"aliases.{language}.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            target, _, aliases = line.partition(": ")
            yield target, aliases


@cache
def gazetteer() -> Gazetteer:
    loaded = msgspec.json.decode(gzip.decompress(GAZETTEER.read_bytes()), type=Gazetteer)
    for target, line in alias_lines("zh"):
        aliases = line.split()
        if target == "word":
            loaded.names |= {each: Name(WORD, loaded.names[each].places) for each in aliases}
        elif target == "none":
            loaded.names |= dict.fromkeys(aliases, Name(WORD, ()))
        else:
            place = loaded.target(*target.split())
            for alias in aliases:
                loaded.add_alias(alias, place)
    return loaded
