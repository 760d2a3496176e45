"""Gather English names, and the places that have no Chinese one."""

from collections import defaultdict
from collections.abc import Iterable

from eventx_jax.places.english.names import SHORTEST, Stored, own_index
from eventx_jax.places.gazetteer import Place, chain_of
from recipes.gazetteer.builder import Builder
from recipes.gazetteer.spellings import is_generic

FAR_LARGER = 1.5  # in size, than a place whose own name it would share


class EnglishBuilder:
    def __init__(self, shared: Builder, words: set[str], people: set[str]) -> None:
        self.shared, self.words, self.people = shared, words, people
        self.own: list[Place] = []
        self.names: dict[str, list[int]] = defaultdict(list)
        self.spellings: list[tuple[str, int]] = []
        self.demonyms: dict[str, list[int]] = defaultdict(list)
        self.features: dict[str, list[int]] = defaultdict(list)

    def __getitem__(self, place: int) -> Place:
        return self.shared.places[place] if place >= 0 else self.own[own_index(place)]

    def chain(self, place: int) -> tuple[int, ...]:
        return chain_of(self.__getitem__, place)

    def add(self, place: Place) -> int:
        self.own.append(place)
        return own_index(len(self.own) - 1)

    def call(self, place: int, keys: Iterable[str]) -> None:
        for key in keys:
            if len(key) >= SHORTEST and not is_generic(key) and place not in self.names[key]:
                self.names[key].append(place)

    def also_call(self, place: int, keys: Iterable[str]) -> None:
        """By names of any language and age, which give way to words, people and other places' own names."""
        self.spellings += ((key, place) for key in keys if len(key) > SHORTEST and not self.is_ordinary(key))

    def is_ordinary(self, key: str) -> bool:
        return key in self.people or all(word in self.words for word in key.split())

    def settle_spellings(self) -> None:
        owners = {key: [self[each] for each in places] for key, places in self.names.items()}
        for key, place in self.spellings:
            if all(self.may_share(self[place], owner) for owner in owners.get(key, [])):
                self.call(place, [key])
        self.spellings = []

    @staticmethod
    def may_share(place: Place, owner: Place) -> bool:
        """A region and its seat may, and so may a far larger place."""
        is_seat = place.level != owner.level and abs(place.latitude - owner.latitude) < 3 and owner.level != "country"
        return is_seat or place.size >= owner.size + FAR_LARGER

    def finish(self, given_names: set[str], surnames: set[str]) -> Stored:
        # In the order of their places, so that the steps between those are small.
        names = dict(sorted(self.names.items(), key=lambda item: (item[1][0] < 0, abs(item[1][0]), item[0])))
        return Stored.pack(
            self.own,
            names,
            demonyms=dict(sorted(self.demonyms.items())),
            features=dict(sorted(self.features.items())),
            words=sorted(key for key in names if all(word in self.words for word in key.split())),
            people=sorted(self.people & set(names)),
            given_names=sorted(given_names - self.words),
            surnames=sorted(surnames),
        )
