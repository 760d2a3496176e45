"""Find the names in one English sentence, and the words on each side of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from eventx_jax.places.english import wording
from eventx_jax.places.english.names import english_names
from eventx_jax.places.english.words import POSSESSIVE, Word

MOST_WORDS = 7  # in a name
NOTHING = Word(0, 0, "", "", "")  # beyond the sentence, or a comma or other mark
ABBREVIATED = ("st", "ste", "ft", "mt", "n", "s", "dr")  # St. Louis, S. Korea


@dataclass
class Spot:
    """Words `first` to `last` of a sentence, which spell a name."""

    words: Sequence[Word]
    first: int
    last: int
    key: str

    @property
    def own(self) -> Sequence[Word]:
        return self.words[self.first : self.last + 1]

    @property
    def is_in_span(self) -> bool:
        return any(word.is_in_span for word in self.own)

    def before(self, count: int = 1) -> Word:
        index = self.first - count
        is_joined = index >= 0 and all(are_joined(self.words, each + 1) for each in range(index, self.first))
        return self.words[index] if is_joined else NOTHING

    def after(self, count: int = 1) -> Word:
        index = self.last + count
        is_joined = index < len(self.words) and all(
            are_joined(self.words, each + 1) for each in range(self.last, index)
        )
        return self.words[index] if is_joined else NOTHING

    def leading(self) -> tuple[str, str]:
        """The two keys before it, but for "the" and directions: ("town", "of"), or ("", "in")."""
        count = 1
        while count < MOST_WORDS and (self.before(count).key in wording.DIRECTIONS or self.before(count).key == "the"):
            count += 1
        return self.before(count + 1).key, self.before(count).key

    def following(self) -> str:
        """The key after it, but for directions: a Chinese (central) province."""
        count = 1
        while count < MOST_WORDS and self.after(count).key in wording.DIRECTIONS:
            count += 1
        return self.after(count).key

    @property
    def kind(self) -> str:
        """Aleppo province, or the province of Aleppo."""
        noun, preposition = self.leading()
        if self.after().key in wording.KINDS and self.after(2).key != "of":
            return self.after().key
        if preposition == "of" and noun in wording.KINDS:
            return noun
        return preposition if preposition in ("capital", "county") else ""

    @property
    def ends_phrase(self) -> bool:
        """Nice, as against nice weather."""
        after = self.after().key
        return after in ("", POSSESSIVE) or after in wording.FUNCTION_WORDS or after in wording.KINDS


def are_joined(words: Sequence[Word], index: int) -> bool:
    """Whether no mark parts that word from the last."""
    gap, last = words[index].gap, words[index - 1].key
    return gap in ("", " ", "-", "' ", " '") or (gap in (".", ". ") and (last in ABBREVIATED or last in wording.TITLES))


def find_spots(words: Sequence[Word]) -> Iterator[Spot]:
    """The longest at each word, from left to right."""
    names = english_names()
    first = 0
    while first < len(words):
        longest, key = None, words[first].key
        most = MOST_WORDS if key in names.openers else 1
        for last in range(first, min(first + most, len(words))):
            if last > first:
                if not are_joined(words, last):
                    break
                key = f"{key} {words[last].key}"
            # In "Kansas city officials" the name is Kansas.
            is_whole = key in names.aliases or not (words[first].is_proper and words[last].is_common)
            if (key in names and is_whole) or (last == first and is_abbreviation(words, first)):
                longest = Spot(words, first, last, key)
        if longest:
            yield longest
        first = (longest.last if longest else first) + 1


def is_abbreviation(words: Sequence[Word], index: int) -> bool:
    """A state's, after a comma: Springfield, Ill."""
    return index > 0 and words[index].gap.strip() == "," and words[index].key in english_names().abbreviations
