"""Find the gazetteer's Chinese names in a text."""

from enum import IntEnum
from functools import cache
from typing import NamedTuple

from eventx_jax.places import wording
from eventx_jax.places.gazetteer import SHORTEST, gazetteer
from eventx_jax.places.readings import Candidates


class Role(IntEnum):
    """What a name does in its sentence. The value is its vote for where the text's incidents happened."""

    ACTOR = 1  # 以色列军方, Kenyan police
    NAMED = 3
    SCENE = 9  # in Kenya, the Kenyan town of


class Mention(NamedTuple):
    start: int
    end: int
    name: Candidates
    role: Role

    @property
    def text(self) -> str:
        return self.name.text

    @property
    def is_actor(self) -> bool:
        return self.role is Role.ACTOR


@cache
def candidates(name: str) -> Candidates:
    known = gazetteer()
    sizes = tuple((known.chain(place), known.places[place].size) for place in known.names[name].places)
    return Candidates(name, known.names[name].doubt, sizes)


def name_at(text: str, start: int, limit: int) -> str | None:
    """The longest that starts there."""
    known = gazetteer()
    longest = known.longest.get(text[start : start + SHORTEST], 0)
    for end in range(min(start + longest, limit), start + SHORTEST - 1, -1):
        if text[start:end] in known.names:
            return text[start:end]
    return None


def is_borrowed(name: str, text: str, end: int) -> bool:
    """Whether what follows makes it the name of something else."""
    known = gazetteer()
    levels = {known.places[place].level for place in known.names[name].places}
    if not levels or wording.BORROWED.match(text, end):
        return True
    if levels == {"country"}:
        return bool(wording.TOWN.match(text, end))
    return levels <= {"city", "county"} and len(name) == SHORTEST and bool(wording.VILLAGE.match(text, end))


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
            if not is_borrowed(name, text, reached):
                is_actor = wording.ACTOR.match(text, reached) and not wording.HOST.match(text, position)
                mentions.append(Mention(position, reached, candidates(name), Role.ACTOR if is_actor else Role.NAMED))
    return mentions


def without_dates(text: str) -> str:
    """With spaces for its datelines and the ends of its dates, so that offsets hold."""
    return wording.DAY.sub(" ", wording.DATELINE.sub(lambda dateline: " " * len(dateline[0]), text))
