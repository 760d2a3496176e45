"""Deal a trigger's arguments out to several events, as in "A and B bought C and D respectively"."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from eventx_jax.document import Argument
from eventx_jax.models.neural.network import Found

APART = 0.5  # from this chance on, two arguments share no event


def split_event(found: Found, position: int, apart: np.ndarray) -> None:
    """`apart` [A, A] is the chance that two of its arguments share no event. Its relations stay with the first part."""
    event = found.events[position]
    groups = argument_groups(event.arguments, (apart + apart.T) / 2)
    if len(groups) == 1:
        return
    # Copies, since later steps change an argument's score and value in place.
    found.events[position : position + 1] = [
        replace(event, arguments=[replace(event.arguments[number]) for number in group]) for group in groups
    ]
    for relation in found.relations:
        if relation.source > position:
            relation.source += len(groups) - 1
        if relation.target > position:
            relation.target += len(groups) - 1


def argument_groups(arguments: Sequence[Argument], apart: np.ndarray) -> list[list[int]]:
    """Only rivals for one role begin a group each. An argument may be in several groups, and none is lost."""
    numbers, roles = range(len(arguments)), np.array([each.role for each in arguments])
    are_rivals = (roles[:, None] == roles) & (apart >= APART)
    np.fill_diagonal(are_rivals, False)
    rivals = sorted(np.flatnonzero(are_rivals.any(1)).tolist(), key=lambda number: arguments[number].start)
    if not rivals:
        return [list(numbers)]

    groups: list[list[int]] = []
    for rival in rivals:
        if not any(rival in group for group in groups):
            groups.append(_grown_from(rival, apart))
    for left_over in set(numbers).difference(*groups):
        distances = [apart[left_over, group].mean() for group in groups]
        groups[int(np.argmin(distances))].append(left_over)
    return groups


def _grown_from(first: int, apart: np.ndarray) -> list[int]:
    group = [first]
    for other in np.argsort(apart[first], kind="stable").tolist():
        if other != first and apart[other, group].max() < APART:
            group.append(other)
    return group
