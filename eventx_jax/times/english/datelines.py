"""Find the date with which an English report opens. A date inside a sentence is the story's, and not the report's."""

import re

from eventx_jax.times.english.clocks import CLOCK
from eventx_jax.times.english.grammar import read
from eventx_jax.times.english.points import NUMERIC_DATE
from eventx_jax.times.english.words import DAY_NUMBER, MONTH, WEEKDAY, YEAR
from eventx_jax.times.readings import Reading

HEAD = 400  # characters, enough for a headline, a summary and a byline

_DAY = rf"(?:{MONTH}\.? ?{DAY_NUMBER}|{DAY_NUMBER}[ -](?:of )?{MONTH}\.?)"
# Monday, March 3, 2019
DATE = re.compile(
    rf"(?<![\w/.-])(?:{WEEKDAY}\.?,? )?(?P<date>{_DAY}(?P<year>(?:, ?|[ -]){YEAR})?|(?P<numeric>{NUMERIC_DATE}))"
)
_TIME = rf"(?:{CLOCK})(?: \([^()]*\))?"
# Each of these is matched against the line up to the date.
_LABEL = rf"(?:published|posted|updated|modified|issued)(?: (?:on|at|time|date|online))? ?:? (?:{_TIME},? )?$"
LABEL = re.compile(rf"(?:^|[.|:)-] |\d |(?:first|last|originally) ){_LABEL}|^date: $")  # Last updated at 11:24,
BYLINE = re.compile(
    rf"[(\[]?|on |[^.]{{1,40}} {_LABEL}|{_TIME},? |(?:by [^.]{{1,60}}(?:[,|·•-]| on)|.{{1,60}} [|·•]) "
)  # By Ann Lee |
PLACE = re.compile(r"(?:[^\W\d]|[ .,'/-]){2,50}(?:, | \(| - )")  # NAIROBI, Kenya,
# And these against the rest of the line.
LINE_END = re.compile(rf"[)\]]?(?:[ ,|·•@/-]|at|(?:last )?updated:?|{_TIME}|\d\d?:\d\d)*+$|[)\]]? ?(?:[|·•]|-+ )")
AGENCY = re.compile(r"\)? ?(?:\([^()\d]{2,30}\)|/\w+/|-+(?: |$)|--|: )")  # (Reuters) -
STAMP = re.compile(rf",? ?(?:[|@-] ?)?{_TIME}")  # the ", 9:39 AM" after a date
# A stop, or a source's short name: "...tradition? " or "TNN "
AFTER_HEADLINE = re.compile(r"(?:[.?!|]|^(?!on |by |from |since )\w{2,12}) $")
DASHES = str.maketrans("‐‑‒–—―−", "-------")


def dateline(text: str) -> Reading | None:
    """The first with a year, or else the first without."""
    lines = (" ".join(line.split()) for line in text[:HEAD].lower().translate(DASHES).splitlines())
    found = [
        reading
        for line in lines
        for match in DATE.finditer(line)
        if _is_dateline(line[: match.start()], match, line[match.end() :]) and (reading := read(match["date"]))
    ]
    return next((each for each in found if each.start.year), found[0] if found else None)


def _is_dateline(before: str, match: re.Match[str], after: str) -> bool:
    if LABEL.search(before) or (PLACE.fullmatch(before) and AGENCY.match(after)):
        return True
    if not before and AGENCY.match(after) and "(" in after[:2]:
        return True  # March 3 (Reuters) -
    if not (match["year"] or match["numeric"]):
        return False
    if BYLINE.fullmatch(before) and LINE_END.match(after):
        return True
    # Where a page's lines were run together, a time of day marks the date: "...tradition? Aug. 5, 2013 | 2:47 p.m."
    is_stamped = STAMP.match(after) or (":" in after and LINE_END.match(after))
    return bool(is_stamped and AFTER_HEADLINE.search(before))
