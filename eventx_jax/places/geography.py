"""Places by index, whichever language names them, and which lies within which."""

from collections.abc import Sequence

from eventx_jax.places.gazetteer import Chain, Place, gazetteer, kilometres

TOWN_REACH = 30  # kilometres within which a smaller town is a district or suburb of a larger
LARGER = 0.4  # in size
MOST_COMPARED = 20  # more places than this are a list, and comparing each pair would be slow


def place_at(index: int) -> Place:
    if index >= 0:
        return gazetteer().places[index]
    from eventx_jax.places.english.names import english_names

    return english_names().place(index)


def holds(outer: Chain, inner: Chain) -> bool:
    """By its chain, or by nearness: Sumatra holds Medan, and Tokyo holds Shibuya."""
    if inner[: len(outer)] == outer:
        return len(inner) > len(outer)
    if len(inner) < len(outer) or len(outer) == 1 or inner[: len(outer) - 1] != outer[:-1]:
        return False
    around, within = place_at(outer[-1]), place_at(inner[-1])
    if around.level == within.level == "town":
        return around.size >= within.size + LARGER and kilometres(around.point, within.point) <= TOWN_REACH
    return around.reach > within.reach and kilometres(around.point, within.point) <= around.reach


def innermost(chains: Sequence[Chain]) -> list[Chain]:
    """Without those that hold another."""
    distinct = list(dict.fromkeys(chains))
    if len(distinct) > MOST_COMPARED:
        return distinct
    return [outer for outer in distinct if not any(holds(outer, inner) for inner in distinct)]
