"""A noun's features, by name: `VB_OBJ=delay`, `LS:event.n.01`, or the two combined, `VB_OBJ=delay & LS:event.n.01`."""

import threading
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from eventx_jax.errors import EventXError
from eventx_jax.models.nouns.parsing import Noun
from eventx_jax.models.nouns.resources import wordnet

if TYPE_CHECKING:
    from scipy.sparse import csr_array

TYPES = ("BASIC", "LS", "VB_OBJ", "VB_SUBJ", "MOD", "PREP", "COMBINED", "FORM")  # the last is not the paper's

_lock = threading.Lock()  # NLTK's reader seeks in files that all threads share


class Feature(NamedTuple):
    name: str
    depth: int  # of its WordNet class, where the root is at 1; 0 if it has none
    types: tuple[str, ...]


@lru_cache(maxsize=20_000)
def classes(lemma: str, part: str, depth: int) -> tuple[tuple[str, int], ...]:
    """Every sense of a word and all their hypernyms, each with its depth, down to `depth`."""
    with _lock:
        senses = wordnet().synsets(lemma, part) if part else []
        found = {synset for sense in senses for path in sense.hypernym_paths() for synset in path}
        levels = sorted((synset.name(), synset.min_depth() + 1) for synset in found)
    return tuple((name, level) for name, level in levels if level <= depth)


@lru_cache(maxsize=20_000)
def _word(kind: str, lemma: str, part: str, depth: int) -> list[Feature]:
    own = [Feature(f"{kind}:{name}", level, (kind,)) for name, level in classes(lemma, part, depth)]
    return [Feature(f"{kind}={lemma}", 0, (kind,)), *own]


def features_of(noun: Noun, depth: int) -> Iterator[Feature]:
    yield Feature(f"entity={noun.entity or 'none'}", 0, ("BASIC",))
    yield Feature(f"prenominal={'yes' if noun.prenominal else 'no'}", 0, ("BASIC",))
    form = [f"word={noun.word}", f"tag={noun.tag}", f"dependency={noun.dependency}"]
    form += [f"ending=-{noun.lemma[-length:]}" for length in (2, 3, 4)]
    yield from (Feature(name, 0, ("FORM",)) for name in form)
    yield from (own := _word("LS", noun.lemma, "n", depth))
    for relation, lemma, part in noun.neighbours:
        yield from _word(relation, lemma, part, depth)
        types = (relation, "LS", "COMBINED")
        yield from (Feature(f"{relation}={lemma} & {name}", level, types) for name, level, _ in own)


class Table(NamedTuple):
    """Which of many features each of many nouns has."""

    matrix: "csr_array"  # [nouns, features]
    features: list[Feature]

    def allowed(self, depth: int, without: str) -> np.ndarray:
        """The columns down to `depth` that are of none of the types in `without`."""
        dropped = set(without.replace(",", " ").split())
        if unknown := dropped - set(TYPES):
            raise EventXError(f"config.model.without: {unknown.pop()} is not one of {', '.join(TYPES)}")
        return np.flatnonzero([each.depth <= depth and dropped.isdisjoint(each.types) for each in self.features])


def tabulate(nouns: Sequence[Noun], depth: int) -> Table:
    from scipy.sparse import csr_array  # slow to import, and every model folder is opened through here

    numbers: dict[Feature, int] = {}
    rows = [sorted({numbers.setdefault(each, len(numbers)) for each in features_of(noun, depth)}) for noun in nouns]
    columns = np.fromiter((number for row in rows for number in row), np.int32)
    edges = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    matrix = csr_array((np.ones(len(columns), np.float32), columns, edges), (len(rows), len(numbers)))
    return Table(matrix, list(numbers))
