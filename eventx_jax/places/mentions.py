"""Find the gazetteer's names in a text."""

from typing import NamedTuple

from eventx_jax.places import wording
from eventx_jax.places.gazetteer import SHORTEST, gazetteer


class Mention(NamedTuple):
    start: int
    end: int
    text: str
    is_actor: bool  # 以色列军方, 美国总统


def name_at(text: str, start: int, limit: int) -> str | None:
    """The longest that starts there."""
    known = gazetteer()
    longest = known.longest.get(text[start : start + SHORTEST], 0)
    for end in range(min(start + longest, limit), start + SHORTEST - 1, -1):
        if text[start:end] in known.names:
            return text[start:end]
    return None


def find_mentions(text: str, start: int, end: int) -> list[Mention]:
    """In that stretch of a folded text, from left to right."""
    known = gazetteer()
    mentions = []
    reached = start
    for position in range(start, end):
        if position < reached or text[position : position + SHORTEST] not in known.longest:
            continue
        if name := name_at(text, position, end):
            reached = position + len(name)
            if known.names[name].places and not wording.BORROWED.match(text, reached):
                mentions.append(Mention(position, reached, name, bool(wording.ACTOR.match(text, reached))))
    return mentions


def without_datelines(text: str) -> str:
    """With spaces in their place, so that offsets hold."""
    return wording.DATELINE.sub(lambda dateline: " " * len(dateline[0]), text)
