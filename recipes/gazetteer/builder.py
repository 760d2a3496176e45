"""Gather places and their Chinese names, and weigh each name's doubt."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable

from eventx_jax.places.gazetteer import SHORTEST, Gazetteer, Level, Name, Place
from eventx_jax.text.folding import fold
from recipes.gazetteer.sources import Point, packaged

CHINESE = re.compile(r"[\u3400-\u9fff][\u3400-\u9fff·()（）-]+")
OWN_CODES = {"71": "TW", "81": "HK", "82": "MO"}  # by the first digits of a Chinese division's code
GENERIC = re.compile(r"[东南西北中]{1,2}[部方央]?(地区|大区|海岸|沿海|[区省州])?")  # 南部地区, 东北, 北方省
SIZES = {"country": 9.0, "province": 8.5, "city": 6.7, "county": 5.9}
DOUBTS = {2: 5.2, 3: 4.0}  # by length: a short name is often part of some other word
LONG_NAME_DOUBT = 3.0
MAJOR = 6.0  # news means a place of this size by its name, even if that is a word: 大理, 开封


def chinese_names(names: Iterable[str]) -> list[str]:
    folded = (fold(name)[0] for name in names if CHINESE.fullmatch(name))
    return list(dict.fromkeys(folded))


def new_place(level: Level, name: str, parent: int | None, size: float, point: Point, reach: int = 0) -> Place:
    return Place(level, name, parent, round(size, 1), round(point[0], 2), round(point[1], 2), reach)


class Builder:
    def __init__(self) -> None:
        self.places: list[Place] = []
        self.names: dict[str, list[int]] = defaultdict(list)
        self.named_in: dict[tuple[str, str], int] = {}  # by country and name, outside mainland China
        self.countries: dict[str, int] = {}
        self.regions: dict[str, int] = {}  # by GeoNames' code: US.CA
        self.iso_regions: dict[str, int] = {}  # by ISO 3166-2, as CLDR writes it: usca
        self.towns: dict[int, int] = {}  # by GeoNames' id

    def add(self, level: Level, name: str, parent: int | None, size: float, point: Point | None, reach: int = 0) -> int:
        """A place with no point of its own takes its parent's."""
        if point is None:
            assert parent is not None
            point = self.places[parent].latitude, self.places[parent].longitude
        self.places.append(new_place(level, name, parent, size, point, reach))
        return len(self.places) - 1

    def call(self, place: int, names: Iterable[str], country: str = "") -> None:
        for name in names:
            if len(name) >= SHORTEST and not GENERIC.fullmatch(name) and place not in self.names[name]:
                self.names[name].append(place)
                self.named_in.setdefault((country, name), place)

    def finish(self) -> Gazetteer:
        words = word_doubts()
        names = {}
        for name, places in sorted(self.names.items()):
            doubt = DOUBTS.get(len(name), LONG_NAME_DOUBT)
            if all(self.places[each].size < MAJOR for each in places):
                doubt += words.get(name, 0.0)
            names[name] = Name(round(doubt, 1), tuple(places))
        return Gazetteer(self.places, names)


def word_doubts() -> dict[str, float]:
    """What each two-character word adds to the doubt of a name, by how often jieba's dictionary has it.

    That tags some everyday words as names (平原), so a very frequent name counts too.
    """
    doubts = {}
    for line in packaged("jieba", "jieba/dict.txt").splitlines():
        word, count, tag = line.split()
        harmless = 400 if tag.startswith(("ns", "nr", "nz", "nt")) else 40
        if len(word) == 2 and int(count) > harmless:
            doubts[word] = 1.3 * math.log10(int(count) / harmless)
    return doubts
