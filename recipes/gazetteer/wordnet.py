"""From WordNet: demonyms, and islands, mountains and rivers as names of the state or country that holds each."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from eventx_jax.places.gazetteer import Chain
from recipes.gazetteer.english_names import EnglishBuilder
from recipes.gazetteer.spellings import keys_of

PLACE_FILES = ("15", "17")  # noun.location and noun.object
PART_OF, INSTANCE_OF, PERTAINS_TO = "#p", "@i", "\\"
SEA = re.compile(r"\b(?:sea|ocean|gulf|strait|channel)\b")  # Aegean Sea


class Synset(NamedTuple):
    file: str
    lemmas: list[str]
    pointers: list[tuple[str, str]]  # each kind and the noun that it points to

    def targets(self, kind: str) -> list[str]:
        return [target for each, target in self.pointers if each == kind]


def read_synsets(path: Path) -> dict[str, Synset]:
    synsets = {}
    for line in path.read_text(encoding="latin-1").splitlines():
        if not line.startswith(" "):
            offset, file, _, count, *rest = line.partition(" | ")[0].split()
            lemmas, pointers = rest[: 2 * int(count, 16) : 2], rest[2 * int(count, 16) + 1 :]
            fields = (pointers[start : start + 3] for start in range(0, len(pointers), 4))
            to_nouns = [(kind, target) for kind, target, part in fields if part == "n"]
            synsets[offset] = Synset(file, [each.replace("_", " ").partition("(")[0] for each in lemmas], to_nouns)
    return synsets


def named_places(wordnet: Path) -> dict[str, Synset]:
    nouns = read_synsets(wordnet / "data.noun")
    return {offset: each for offset, each in nouns.items() if each.file in PLACE_FILES and each.targets(INSTANCE_OF)}


def adjectives(wordnet: Path, places: dict[str, Synset]) -> Iterator[tuple[list[str], str]]:
    """Nigerian, and the synset of Nigeria."""
    for synset in read_synsets(wordnet / "data.adj").values():
        if len(targets := set(synset.targets(PERTAINS_TO)) & set(places)) == 1:
            yield keys_of(each for each in synset.lemmas if each[0].isupper()), targets.pop()


class Matcher:
    """WordNet's places to the gazetteer's, by their names and what holds them."""

    def __init__(self, builder: EnglishBuilder, synsets: dict[str, Synset]) -> None:
        self.builder, self.synsets = builder, synsets

    def holders(self, offset: str) -> set[Chain]:
        """The nearest that the gazetteer has, down to the first level of regions."""
        chains: set[Chain] = set()
        for each in self.synsets[offset].targets(PART_OF):
            if each in self.synsets:
                place = self.match(each)
                chains |= self.holders(each) if place is None else {self.wide_part(place)}
        return chains

    def wide_part(self, place: int) -> Chain:
        return tuple(each for each in self.builder.chain(place)[:2] if self.builder[each].level != "town")

    def match(self, offset: str) -> int | None:
        holders = self.holders(offset)
        for key in keys_of(self.synsets[offset].lemmas):
            places = [each for each in self.builder.names.get(key, []) if self.fits(each, holders)]
            if places:
                return max(places, key=lambda each: self.builder[each].size)
        return None

    def fits(self, place: int, holders: set[Chain]) -> bool:
        chain = self.builder.chain(place)
        return any(chain[: len(each)] == each for each in holders) if holders else len(chain) == 1

    def place_or_holder(self, offset: str) -> int | None:
        """None for one that several countries share."""
        if (place := self.match(offset)) is not None:
            return place
        holders = self.holders(offset)
        if len({chain[0] for chain in holders}) != 1:
            return None
        chain = min(holders)
        return chain[-1] if len(holders) == 1 else chain[0]


def add_wordnet(builder: EnglishBuilder, wordnet: Path) -> None:
    synsets = named_places(wordnet)
    matcher = Matcher(builder, synsets)
    for offset, synset in synsets.items():
        place = matcher.place_or_holder(offset)
        for key in keys_of(each for each in synset.lemmas if each.istitle()):
            is_taken = key in builder.names or key in builder.people or key in builder.words
            if place is not None and not is_taken and not SEA.search(key):
                builder.features[key].append(place)
    for keys, offset in adjectives(wordnet, synsets):
        if (place := matcher.match(offset)) is not None and builder[place].level != "town":
            for key in keys:
                builder.demonyms[key].append(place)
