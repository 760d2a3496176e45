"""What a name does in an English sentence: it may give the scene, an actor, or only someone's nationality."""

from eventx_jax.places.english import wording
from eventx_jax.places.english.names import english_names
from eventx_jax.places.english.spotting import Spot
from eventx_jax.places.gazetteer import Chain
from eventx_jax.places.geography import place_at
from eventx_jax.places.mentions import Role


def role_of(spot: Spot, likeliest: Chain) -> Role | None:
    """None if it says nothing of where anything happened."""
    is_demonym = spot.key in english_names().demonyms
    is_country = len(likeliest) == 1
    if is_scene(spot, is_demonym, is_country):
        return Role.SCENE
    if (is_country or is_demonym) and is_from_abroad(spot, place_at(likeliest[0]).name, is_demonym):
        return None
    noun, preposition = spot.leading()
    qualifies_a_noun = is_country and spot.after().is_in_span and not spot.ends_phrase  # the US base
    is_origin = preposition in wording.FROM and noun not in wording.UNITS
    if is_demonym or qualifies_a_noun or is_origin or spot.following() in wording.ACTORS:
        return Role.ACTOR
    return Role.NAMED


def is_scene(spot: Spot, is_demonym: bool, is_country: bool) -> bool:
    """In Kenya; the Kenyan town of; Nairobi airport; or a span of its own."""
    following = spot.following()
    if following == "state":  # but not Iranian state television
        return not is_country or spot.after(2).key == "of"
    if following in wording.KINDS | wording.GROUND or (following in wording.SITES and not is_country):
        return True
    if is_demonym:
        return is_land(spot)
    if spot.is_in_span and not spot.after().is_in_span and not spot.before().is_in_span:
        return True
    noun, preposition = spot.leading()
    is_at = preposition in wording.AT or (preposition == "of" and noun in wording.PARTS) or bool(spot.kind)
    is_attribute = following in wording.ATTRIBUTES or (is_country and following in wording.SITES)
    return is_at and not is_attribute


def is_land(spot: Spot) -> bool:
    """The Indonesian (holiday) island of."""
    return any(spot.after(count).key in wording.KINDS and spot.after(count + 1).key == "of" for count in (2, 3))


def is_from_abroad(spot: Spot, country: str, is_demonym: bool) -> bool:
    """French tourists; a US drone; Israeli troops raid; killed by Russian shells; two were Dutch."""
    following = spot.following()
    if following in wording.ABROAD or (following == "national" and spot.after(2).key in ("", *wording.FUNCTION_WORDS)):
        return True
    if following in wording.FORCES and (country in wording.FAR_FLUNG or spot.after(2).key in wording.ATTACKS):
        return True
    return following in wording.ATTACKS or (is_demonym and (spot.ends_phrase or spot.before().key == "by"))
