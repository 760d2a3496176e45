"""Whether an English phrase with no number names one person, two or many."""

import re

# "a man on a bicycle" is about a man
AFTER_HEAD = re.compile(
    r" (?:of|on|in|at|from|to|with|by|for|aboard|onboard|inside|named|identified|were|was|are|is|have|has)\b.*",
    re.IGNORECASE,
)
WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)?")  # sheriff's
ONE = re.compile(r"(?:an?|another) ", re.IGNORECASE)  # a Swiss
TWO = re.compile(r"both|couple|pair|duo|twins|parents|newlyweds")
THREE = re.compile(r"trio|triplets")
GROUP = re.compile(r"family|crew|group|team|party|squad|patrol|household|crowd|staff|number|handful|lot")
PLURAL = re.compile(
    r"people|children|police|personnel|clergy|all|every(?:one|body)|they|them|those|these|rest|some|most|more"
    r"|dead|injured|wounded|missing|[a-z]*men(?<!carmen)"  # women, crewmen
    r"|(?:person|other|troop|rebel|kid|boy|girl|teen|youth|adult|pupil|pilot|guard|victim|inmate|marine|national"
    r"|civilian|citizen|member|worker|soldier|officer|official|passenger|fighter|student|resident|militant|pilgrim"
    r"|death|live|relative|friend|colleague|suspect|hostage|old|monk|nun|son|afghan|arab|kurd|turk|briton)s"
    r"|[a-z]{2,}(?:ian|ican|ist|[lqn]i|udi)s(?<!ennis)(?<!llis)"  # Syrians, tourists, Israelis; not Dennis
)
LIKELY_PLURAL = re.compile(r"[a-z]{2,}(?:er|or|ant|ent|ee|ie|an|al|ard)s")  # miners, but also Rogers
ENDS_AS_PLURAL = re.compile(r"\w+[^\Wsu]s")  # nieces; not boss


def people_named(phrase: str) -> int | None:
    """None for a plural or a group, whose size is unknown."""
    words = WORD.findall(AFTER_HEAD.sub("", phrase))
    if not words:
        return None
    head = words[-1].lower()
    if TWO.fullmatch(head) or words[0].lower() == "both":
        return 2
    if THREE.fullmatch(head):
        return 3
    if GROUP.fullmatch(head):
        return None
    return 1 if ONE.match(phrase) or not _is_plural(words) else None


def _is_plural(words: list[str]) -> bool:
    """Only capitals tell "David Bridges" from "army cadets"."""
    head = words[-1]
    if PLURAL.fullmatch(head.lower()):
        return True
    if head.islower():
        return bool(ENDS_AS_PLURAL.fullmatch(head))
    may_be_a_name = head.istitle() and len(words) > 1
    return not may_be_a_name and bool(LIKELY_PLURAL.fullmatch(head.lower()))
