"""Find the times that an English text mentions. Pieces that stand side by side are joined if they make one phrase."""

import re
from collections.abc import Iterator

from eventx_jax.text.counts.english_numbers import UNDER_100
from eventx_jax.times.english import words
from eventx_jax.times.english.clocks import CLOCK, HALF
from eventx_jax.times.english.grammar import read
from eventx_jax.times.english.points import NUMERIC_DATE, is_one_day
from eventx_jax.times.english.words import DAY_NUMBER, MONTH, PART_OF_DAY, SEASON, UNIT, WEEKDAY, YEAR
from eventx_jax.times.readings import Mention, Reading
from eventx_jax.times.rules import any_of

CUE = 40  # characters before a mention that say what it is
SHORT_WEEKDAYS = words.WEEKDAYS.keys() - {*words.WEEKDAY_NAMES, "weekend"}  # a full stop may follow them

_FULL_WEEKDAY = rf"(?:{any_of(words.WEEKDAY_NAMES)})\b"
_WHICH = r"(?:this past|this coming|last|past|this|next|coming|that same|that|same|previous|the following)"
_TO = r"(?: ?- ?| (?:to|through|and) )"
_COUNT = rf"(?:\d{{1,3}}|an?|few|several|{UNDER_100})"
_HOLIDAY = any_of(words.HOLIDAYS).replace("s ", "'?s'? ").replace("st ", r"st\.? ")
_MONTH_FIRST = rf"{MONTH}(?:\. ?| ){DAY_NUMBER}(?!{HALF})(?:(?:-| to ){DAY_NUMBER}(?!{HALF}| {MONTH}|-))?"  # May 3-5
SURE_PIECES = (
    rf"(?<![/.-])(?:{NUMERIC_DATE})",  # 25/03/2019
    rf"(?=sept)(?:{words.NINE_ELEVEN})",  # the Sept. 11 attacks
    rf"(?:(?:before|after) )?{CLOCK}(?: \([^()]{{1,24}}\))?",  # 2am local time (0100 UTC)
    rf"(?:{_HOLIDAY})\b(?= (?:day|eve)\b|(?<=day)|(?<=eve))",  # Boxing Day, but not a Christmas party
    # 3-5 May, but not "20 may have died"
    rf"(?<!\d[.,]){DAY_NUMBER}(?:{_TO}{DAY_NUMBER})?(?: of)? {MONTH}(?!(?<=may) (?:be|have|not|also|still|never)\b)",
    _MONTH_FIRST,
    rf"(?:the (?=last|next))?{_WHICH} (?:{_COUNT} (?:{UNIT}|hour)s|{UNIT})\b(?! of )",  # last week, the past two days
    r"(?:last|this|that|same|previous|following|next) (?:morning|afternoon|evening|night)\b",  # last night
    rf"(?!that (?!same)|this may){_WHICH} (?:{_FULL_WEEKDAY}|weekend\b|{_MONTH_FIRST}|{MONTH}|{SEASON})",  # last Friday
    r"(?:the )?day (?:before yesterday|after tomorrow)\b|(?<!usa )today\b|(?:yesterday|tomorrow|tonight|overnight)\b",
    # two days ago, the night before; but not "two days before the vote"
    rf"(?<!\d[.,])(?:{_COUNT}|the) (?:{UNIT}|night)s? (?:ago|earlier|later|(?:before|after|prior)(?! ?\w))\b",
    # Monday, but not the Sunday Times. "Every Monday" is found so that it gets no reading.
    rf"(?:(?:every|each|black|bloody|super) )?{_FULL_WEEKDAY}(?! (?:times|telegraph|mirror|herald|school)\b)",
    r"weekend\b|recently\b",
)
# These are times only beside another piece, or after a preposition.
UNSURE_PIECES = (
    rf"{MONTH}(?:\.(?= \d))?",
    rf"(?<![$£€]){YEAR}(?![,.]\d)",
    PART_OF_DAY,
    WEEKDAY,
    "(?:early|late|mid)\\b",
    SEASON,
)
PIECE = re.compile(rf"(?<!\w)(?:(?P<sure>{'|'.join(SURE_PIECES)})|{'|'.join(UNSURE_PIECES)})", re.IGNORECASE)
# The ", at about " of "Monday, at about 3 p.m."
GAP = re.compile(rf"[,.]?[ -](?:(?:on|at|in|of|the|{words.HEDGE}) ){{0,3}}", re.IGNORECASE)
# Each of these runs up to the mention: "in ", "told reporters on ", "...it. But in "
PREPOSITION = re.compile(r"\b(?:in|since|during|until|of|from)\s$", re.IGNORECASE)
SPEECH = re.compile(r"\b(?:said|says|told(?: \w+){1,3}|announced|confirmed|statement)(?: on)? $", re.IGNORECASE)
OPENS_CLAUSE = re.compile(r"(?:^|[.!?;:\n\"]\s?)(?:(?:but|and|then|back|in|earlier|later),? ){0,3}$", re.IGNORECASE)


def mentions(folded: str) -> Iterator[Mention]:
    for start, end, is_sure in _runs(folded):
        reading = read(folded[start:end])
        before = max(start - CUE, 0)
        names_date = reading and (reading.start.year or reading.start.months)
        if is_sure or (names_date and (" " in folded[start:end] or PREPOSITION.search(folded, before, start))):
            cue = SPEECH.search(folded, before, start)
            is_aside = bool(cue) or (not _names_day(reading) and not OPENS_CLAUSE.search(folded, before, start))
            yield Mention(start, end, reading, is_aside)


def _runs(text: str) -> Iterator[tuple[int, int, bool]]:
    """The start and end of each run of pieces, and whether any of them is sure."""
    start, end, is_sure = 0, 0, False
    for piece in PIECE.finditer(text):
        if end and _goes_on(text, start, end, piece):
            end, is_sure = piece.end(), is_sure or bool(piece["sure"])
            continue
        if end:
            yield start, end, is_sure
        start, end, is_sure = piece.start(), piece.end(), bool(piece["sure"])
    if end:
        yield start, end, is_sure


def _goes_on(text: str, start: int, end: int, piece: re.Match[str]) -> bool:
    if not (gap := GAP.fullmatch(text, end, piece.start())):
        return False
    ends_sentence = gap[0].startswith(".") and text[start:end].lower() not in SHORT_WEEKDAYS
    # In "said on Monday last week's fire", the second time is the fire's.
    is_another = text.startswith("'s", piece.end()) and piece["sure"]
    follows_year = text[start:end].isdigit() and not piece["sure"]  # a 1965 march
    return not (ends_sentence or is_another or follows_year) and read(text[start : piece.end()]) is not None


def _names_day(reading: Reading | None) -> bool:
    if reading is None or reading.since:
        return False
    point = reading.start
    return is_one_day(point) or point.cycle == "day" or point.weekdays is not None
