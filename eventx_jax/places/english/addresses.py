"""Join the names that together give one place: Paris, Texas; the Pakistani city of Hyderabad."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from eventx_jax.places.english import wording
from eventx_jax.places.english.judging import DOUBT, Found
from eventx_jax.places.english.names import english_names
from eventx_jax.places.english.spotting import Spot, is_abbreviation
from eventx_jax.places.english.words import POSSESSIVE
from eventx_jax.places.gazetteer import Chain
from eventx_jax.places.geography import holds, place_at
from eventx_jax.places.mentions import Role

ADDRESSED = 1.0  # the doubt of a name that its holder vouches for
MOST_LINKS = 6  # words between two names


def abbreviated_state(spot: Spot, before: Found | None, text: str) -> Found | None:
    """After a town of that state, or written as only a state's abbreviation would be."""
    if spot.first < spot.last or not is_abbreviation(spot.words, spot.first):
        return None
    names = english_names()
    word, town = spot.words[spot.first], spot.words[spot.first - 1]
    sizes = {names.chain(each): names.place(each).size for each in names.abbreviations[spot.key]}
    has_dot = text.startswith(".", word.end) or "." in word.text
    is_marked = word.is_proper and (has_dot or word.text.isupper())
    is_last = not spot.after().key or spot.key not in wording.FUNCTION_WORDS | wording.PRONOUNS
    if before and before.spot.last == spot.first - 1 and held(before.sizes, sizes):
        is_state = is_marked or (is_last and spot.ends_phrase and not word.is_common)
    elif word.is_in_span and town.is_in_span and not spot.after().is_in_span:
        is_state = not word.is_common and spot.key not in wording.FUNCTION_WORDS and spot.key not in names
    else:
        is_state = is_marked and town.is_proper and spot.ends_phrase and follows_cue(spot) and spot.key not in names
    return Found(spot, sizes, DOUBT, Role.NAMED, (spot.first, spot.last)) if is_state else None


def follows_cue(spot: Spot) -> bool:
    """In Smallville, MD, as against Ann Lee, MD."""
    earlier = spot.words[max(spot.first - 4, 0) : spot.first - 1]
    return any(word.key in wording.AT or word.key == "of" for word in earlier)


def held(inner: dict[Chain, float], outer: dict[Chain, float]) -> dict[Chain, float]:
    """By its chain if any is so held, since nearness is only rough."""
    exact = {chain: size for chain, size in inner.items() if any(chain[:end] in outer for end in range(1, len(chain)))}
    return exact or {chain: size for chain, size in inner.items() if any(holds(each, chain) for each in outer)}


def join_addresses(found: Sequence[Found]) -> list[Found]:
    """From the right, so that each name meets the whole address that follows it."""
    joined: list[Found] = []
    for each in reversed(found):
        if joined and (address := join(each, joined[-1])):
            joined[-1] = address
        else:
            joined.append(each)
    return joined[::-1]


def join(left: Found, right: Found) -> Found | None:
    words = left.spot.words
    links = [word.key for word in words[left.spot.last + 1 : right.extent[0]]][: MOST_LINKS + 1]
    gaps = {word.gap.strip() for word in words[left.spot.last + 1 : right.extent[0] + 1][: MOST_LINKS + 1]}
    if len(links) > MOST_LINKS or not wording.LINKS.issuperset(links) or gaps - {"", ",", "-", "'", "(", ".,"}:
        return None
    extent = left.spot.first, right.extent[1]
    role = max(left.role, right.role)
    is_owner = POSSESSIVE in links[:1] or (bool(wording.KINDS.intersection(links)) and "in" not in links)
    if is_owner and (sizes := held(right.sizes, left.sizes)) and (right.doubt < inf or right.spot.kind):
        return Found(right.spot, sizes, ADDRESSED, role, extent)
    if is_owner and is_country(left) and is_country(right):
        return replace(right, extent=extent)  # the French island of Réunion
    is_bare = set(links) <= wording.KINDS | wording.DIRECTIONS
    if starts_clause(right) or right.doubt == inf or (is_bare and is_listed(left, right)):
        return None
    if (sizes := held(left.sizes, right.sizes)) and (left.doubt < inf or (is_bare and stands_alone(left.spot))):
        return Found(left.spot, sizes, ADDRESSED, role, extent)
    # Moscow, Tennessee is too small to be listed, and is not Moscow.
    is_address = is_bare and "," in gaps and right.spot.ends_phrase and not is_listed(left, right, True)
    if is_address and level_of(left) in ("town", "county") and level_of(right) in ("country", "region", "province"):
        return replace(right, role=role, extent=extent)
    return None


def level_of(found: Found) -> str:
    return place_at(max(found.sizes, key=found.sizes.__getitem__)[-1]).level


def is_country(found: Found) -> bool:
    return level_of(found) == "country"


def stands_alone(spot: Spot) -> bool:
    """In mobile, alabama, as against a church, england."""
    return spot.before().key not in wording.ARTICLES


def starts_clause(found: Found) -> bool:
    """In Moscow, US officials said."""
    return found.role is Role.ACTOR and is_country(found)


def is_listed(left: Found, right: Found, whatever_level: bool = False) -> bool:
    """Indiana, Pennsylvania and Ohio."""
    if level_of(left) == "town" and not whatever_level:
        return False
    later = right.spot.words[right.extent[1] + 1 : right.extent[1] + 5]
    for word in later:
        if word.key in ("and", "or"):
            return True
        if word.is_common or word.key in wording.FUNCTION_WORDS:
            break
    return False
