"""How each kind of incident behaves in the news. A user's own kind behaves as an ordinary accident."""

from typing import NamedTuple


class Habit(NamedTuple):
    doubt: float = 4.75  # the evidence needed for a merge: the more incidents a country has in a day, the more
    days: int = 0  # how far apart the dates that reports give for one incident commonly lie
    is_wide: bool = False  # whether one incident is reported from many places
    is_daily: bool = False  # whether it strikes one place day after day, in the same words


ORDINARY = Habit()
HABITS = {
    "warfare": Habit(7.5, is_daily=True),
    "attack": Habit(5.25),
    "road": Habit(5.5),
    "fire": Habit(5.5),
    "air": Habit(4.0),
    "rail": Habit(4.25),
    "stampede": Habit(3.75),
    "earthquake": Habit(3.75, is_wide=True),
    "tsunami": Habit(3.0, is_wide=True),
    "volcano": Habit(4.0, days=5),
    "wildfire": Habit(4.25, days=2),
    "flood": Habit(4.25, days=3, is_wide=True),
    "storm": Habit(3.75, days=2, is_wide=True),
    "cold": Habit(3.0, days=4, is_wide=True),
    "heat": Habit(3.0, days=7, is_wide=True),
    "drought": Habit(3.0, days=30, is_wide=True),
}

# Reports of one incident often differ within one of these groups.
NEIGHBOURS = [
    {"fire", "explosion", "leak", "mine"},
    {"fire", "wildfire"},
    {"attack", "explosion", "warfare"},
    {"attack", "fire"},
    {"attack", "road"},
    {"flood", "storm", "landslide"},
    {"storm", "cold"},
    {"earthquake", "tsunami"},
    {"collapse", "landslide", "mine"},
    {"collapse", "explosion"},
    {"leak", "poisoning", "mine"},
    {"ship", "drowning"},
    {"road", "rail", "air", "ship"},
    *({"accident", each} for each in ("road", "rail", "air", "ship", "mine", "collapse", "poisoning", "drowning")),
]
CONFUSED = frozenset((one, other) for group in NEIGHBOURS for one in group for other in group)
