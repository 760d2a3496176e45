"""Write the many forms of an English time phrase in few: lower case, digits, and each end of a range in full."""

import re
from collections.abc import Callable

from eventx_jax.text.counts.english_numbers import with_digits
from eventx_jax.text.folding import fold
from eventx_jax.times.english.clocks import HALF
from eventx_jax.times.english.words import DAY_NUMBER, MONTH, MONTH_NAMES, NINE_ELEVEN, ORDINALS, YEAR
from eventx_jax.times.rules import Match, any_of

LINK = r"(?: ?- ?| (?:to|through|thru|until|till|into|and|or|&) )"  # between the ends of a range or a list
_PART = "(?:morning|afternoon|evening|night)"
_ORDINAL = any_of(ORDINALS)

# Applied in order.
REWRITES: list[tuple[str, str | Callable[[Match], str]]] = [
    (r"\s+", " "),
    (r"^[^(]*?(?:day|night|morning) ?\((?=[^)]*" + MONTH + r")([^)]*)\)", r"\1"),  # today (3 March)
    (r" ?\([^)]*\)?|[\")]", ""),  # 2am (0100 UTC) on Friday
    (r"\b(new year|valentine|women|patrick|fool|veteran)(?:'s|s')", r"\1s"),  # New Year's Eve
    (r"'s?$|(?<=\bst)\.|(?<=\d)'(?=s\b)|,? local time$(?<!\d local time)", ""),  # Monday's, St., 1990's
    (r"(?<=\d\d)t(?=\d\d:)|(?<=:\d\d)z$", " "),  # 2019-03-03T08:00Z
    (rf"^(?:{NINE_ELEVEN})$", "september 11 2001"),  # 9/11
    (r"\brecent days\b", "past few days"),
    (rf"\b({_ORDINAL})(?= (?:of )?{MONTH})", lambda match: f"{ORDINALS[match[1]]}th"),  # Fourth of July
    (rf"\b({MONTH}(?: the)?) ({_ORDINAL})$", lambda match: f"{match[1]} {ORDINALS[match[2]]}"),  # July Fourth
    (r"(?<!\d)\b[a-z][a-z -]*", lambda match: with_digits(match[0])),  # thirty-eight years
    (r"\ban? (?=(?:year|month|week|day|hour|minute|fortnight|decade)\b)", "1 "),  # a year ago
    (r"\b(?:a )?couple (?:of )?", "about 2 "),  # a couple of days
    (r"\b(?:(\d+) )?fortnights?", lambda match: f"{2 * int(match[1] or 1)} weeks"),  # a fortnight ago
    (r"\b(?:(\d+) )?decades?", lambda match: f"{10 * int(match[1] or 1)} years"),  # 2 decades ago
    (r"(?<=hours )(.*) morning$", r"\1"),  # the early hours of Friday morning
    (r"\bovernight (.*day) night$", r"overnight \1"),  # overnight on Monday night
    (r"\btonight\b", "today night"),
    (r"\blast (night|evening)\b", r"yesterday \1"),  # last night
    (r"\bnight before last\b", "day before yesterday night"),
    (rf"\bthis ({_PART})", r"today \1"),  # this morning
    (rf"\b(that|same|previous|following|next) ({_PART})", r"\1 day \2"),  # that night
    (rf"\b({_PART}) (before|after)$", r"day \2 \1"),  # the night before
    (r"(?<!the )\bnext day\b", "the next day"),
    (r"(?<=earlier |..later )in the day\b", "that day"),  # earlier in the day
    (r"\b(early|late) in the day\b", r"\1 that day"),
    (r"\b(in|of) the (?=(?:year|month|week)$)", r"\1 this "),  # earlier in the week, the end of the year
    (rf"(?<![\d:/.-])({DAY_NUMBER})({LINK})({DAY_NUMBER}) (?:of )?({MONTH})", r"\1 \4\2\3 \4"),  # 3-5 May
    (rf"({MONTH})\.? ({DAY_NUMBER})({LINK})({DAY_NUMBER})(?! ?{MONTH}|{HALF})", r"\1 \2\3\1 \4"),  # May 3-5
    (rf"(?<![\d:/.-])({YEAR})[-/](\d\d)$", lambda match: _years(int(match[1]), int(match[2]))),  # 2009-10
]
COMPILED = [(re.compile(pattern), plain) for pattern, plain in REWRITES]
HOURS = re.compile(rf"(?<![\d:./-])\b(\d\d?)([:.]\d\d)?({LINK})((\d\d?)(?:[:.]\d\d)? ?([ap])\.? ?m\b)")  # 2 to 4 p.m.


def plain_phrase(written: str) -> str:
    phrase = fold(written)[0].lower().strip()
    for pattern, plain in COMPILED:
        phrase = pattern.sub(plain, phrase)
    return HOURS.sub(_with_both_halves, phrase).strip()


def _years(first: int, last: int) -> str:
    """2009-10 is two years, but 2019-03 is a month."""
    if (first + 1) % 100 == last:
        return f"{first} to {first + 1}"
    return f"{MONTH_NAMES.split()[last - 1]} {first}" if 1 <= last <= 12 else f"{first} to {first // 100}{last:02}"


def _with_both_halves(match: Match) -> str:
    """The start of "11 to 2 p.m." is in the other half of the day."""
    first, minutes, link, end, last, half = match.groups("")
    if int(first) % 12 > int(last) % 12:
        half = "a" if half == "p" else "p"
    return f"{first}{minutes} {half}m{link}{end}"
