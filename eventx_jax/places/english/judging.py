"""Whether a name in an English sentence means a place, which it may mean, and what it does there."""

from dataclasses import dataclass
from math import inf

from eventx_jax.places.english import wording
from eventx_jax.places.english.names import english_names
from eventx_jax.places.english.roles import role_of
from eventx_jax.places.english.spotting import Spot
from eventx_jax.places.english.words import POSSESSIVE, Word
from eventx_jax.places.gazetteer import Chain
from eventx_jax.places.mentions import Role
from eventx_jax.places.readings import FIRM

DOUBT = 3.6  # of a name with nothing for or against it
CUED = -0.7  # for one that is plainly meant as a place: in Nice
SHORT = 1.2  # for one of three letters
ORDINARY = 1.2  # for one that is a word or a person's name too
UNMARKED = 0.7  # for one that has no capital to vouch for it
PART = 1.2  # for one that is only part of a longer name: Bradley International Airport
LARGE = 5.4  # the size of a place whose name is seldom chance, even as part of another
FAMOUS = 6.3  # and of one whose name is seldom a person's
FAVOUR = 1.0  # the lead of the place that an alias lists, over the others of that name
DISCOUNTS = {"province": 0.5, "city": 0.5, "county": 0.9}
FEATURE_SIZE = 5.5  # of a mountain or a river


@dataclass
class Found:
    spot: Spot
    sizes: dict[Chain, float]
    doubt: float  # infinite where only an address can make it a place: Mobile, Alabama
    role: Role
    extent: tuple[int, int]  # its first and last word, with the rest of its address


def size_in_english(index: int) -> float:
    """The gazetteer's sizes suit Chinese news, which names the places of China far more often."""
    names = english_names()
    place, country = names.place(index), names.place(names.chain(index)[0]).name
    is_small_town = place.level == "town" and country in ("HK", "MO", "TW") and place.size < FAMOUS
    return place.size - DISCOUNTS.get("county" if is_small_town else place.level, 0.0)


def sizes_of(key: str) -> dict[Chain, float]:
    names = english_names()
    sizes = {names.chain(each): size_in_english(each) for each in names.listed(key)}
    if favoured := names.aliases.get(key):
        most = max([*sizes.values(), *(names.place(each).size for each in favoured)])
        sizes |= {names.chain(each): max(most, LARGE) + FAVOUR for each in favoured}
    elif key in names.demonyms:
        sizes |= {names.chain(each): names.place(each).size for each in names.demonyms[key]}
    if key in names.seas:
        return {names.chain(each): FEATURE_SIZE for each in names.seas[key]}
    return sizes or {names.chain(each): FEATURE_SIZE for each in names.features.get(key, [])}


def judge(spot: Spot, neighbours: set[int]) -> Found | None:
    """`neighbours` are the positions of the words that spell names."""
    names = english_names()
    sizes = sizes_of(spot.key)
    if not sizes or spot.key in names.unplaced or is_borrowed(spot, neighbours) or is_common_noun(spot):
        return None
    size = max(sizes.values())
    role = role_of(spot, max(sizes, key=sizes.__getitem__))
    if role is None:
        return None
    is_cued = spot.is_in_span or role is Role.SCENE
    is_ordinary = spot.key in names.words or spot.key in names.people
    is_marked = any(word.is_proper for word in spot.own)
    doubt = DOUBT + CUED * is_cued + ORDINARY * is_ordinary + UNMARKED * (not is_marked and size < FAMOUS)
    doubt += SHORT * (len(spot.key) <= 3 and size < FAMOUS)
    if is_part(spot, neighbours):
        is_body = is_a_body(spot)
        if not is_body and (spot.key in names.people or (size < LARGE and (is_ordinary or not spot.is_in_span))):
            return None
        role = Role.ACTOR
    elif spot.after().is_proper and spot.after().key in wording.SITES and size < LARGE:
        doubt += PART
    if spot.key in names.words and not is_marked and not is_word_a_place(spot, size, is_cued):
        doubt = inf
    if spot.key in names.people and not is_cued:
        if size < FAMOUS:
            doubt = inf
        elif spot.after().key in wording.PERSONAL:
            doubt = size - FIRM / 2  # so that it needs the support of other names
    return Found(spot, sizes, doubt, role, (spot.first, spot.last))


def is_common_noun(spot: Spot) -> bool:
    """By its want of a capital. A span may be typed carelessly, though: in paris."""
    if spot.key == "us" and spot.own[0].text.isalpha():
        return not is_united_states(spot)
    is_ordinary = spot.key in english_names().words
    return all(word.is_common for word in spot.own) and (is_ordinary or not spot.is_in_span)


def is_united_states(spot: Spot) -> bool:
    """In the US, or US officials, as against "told us" and US$5."""
    word, before = spot.own[0], spot.before().key
    if word.is_common or any("$" in each.gap for each in spot.words[spot.last + 1 : spot.last + 2]):
        return False
    if (word.is_proper and word.text == "US") or before in ("", "the", "a", "in") or before in wording.DIRECTIONS:
        return True
    return spot.after().key in wording.ACTORS | wording.KINDS


def is_word_a_place(spot: Spot, size: float, is_cued: bool) -> bool:
    """With no capital to tell: "in nice" and "turkey says", but not "a turkey" or "in mobile homes"."""
    if len(spot.own) > 1:
        is_free = spot.ends_phrase and spot.after().key != "of" and spot.before().key not in wording.ARTICLES
        return size >= FAMOUS or (is_free and (is_cued or size >= LARGE))
    if spot.before().key in wording.ARTICLES:
        return False
    if size >= FAMOUS:
        return is_cued or not spot.before().key or spot.after().key == POSSESSIVE
    return is_cued and spot.ends_phrase and size >= LARGE - UNMARKED / 2


def is_borrowed(spot: Spot, neighbours: set[int]) -> bool:
    """Hurricane Katrina, Michael Jordan, Oxford Street, the Gulf of Mexico."""
    names = english_names()
    before, after = spot.before(), spot.after()
    is_demonym = spot.key in names.demonyms
    if (
        after.key in wording.BORROWERS
        and not after.is_common
        and (after.is_proper or after.key in wording.SURE_BORROWERS)
    ):
        return True
    if before.key == "of" and spot.before(2).key in wording.BORROWERS_OF and not spot.before(2).is_common:
        return True
    if spot.key in names.given_names and after.key in names.surnames and not after.is_common:
        return spot.last + 1 not in neighbours and after.key not in wording.LINKS
    if before.is_common or is_demonym:
        return False
    is_person = before.key in names.given_names and spot.key in names.people and spot.first - 1 not in neighbours
    return is_person or before.key in wording.TITLES


def is_part(spot: Spot, neighbours: set[int]) -> bool:
    """Of a longer name, by the capitals beside it: Boston Red Sox."""

    def is_name(word: Word, position: int) -> bool:
        is_free = word.key in wording.LINKS or word.key in wording.FUNCTION_WORDS or word.key in wording.LONG
        return word.is_proper and len(word.key) > 1 and not is_free and position not in neighbours

    return is_name(spot.before(), spot.first - 1) or is_name(spot.after(), spot.last + 1)


def is_a_body(spot: Spot) -> bool:
    """Jordan Armed Forces, as against Jordan Smith."""
    return spot.after().key in wording.ACTORS or spot.after(2).key in wording.ACTORS
