"""What the words around an English time phrase say of it."""

import re

from eventx_jax.text.folding import fold
from eventx_jax.times.english.words import HEDGE

CUE = 120  # characters on each side in which to look

_LEAD = rf"(?:(?:{HEDGE}|early|late|the(?= end| weekend)) )*"
AS_OF = re.compile(rf"\b(?:as of|as at|until|till|up to|(by)) {_LEAD}$")  # as of about, up to the phrase
OPENS_AS_OF = re.compile(r"(?:as of|as at|until|till|by) ")  # in a span that took its preposition along
# "By Monday, 12 had died" and "rose to 12 by Monday as" end there. "Hit by Monday's quake" and "by 2011 floods" go on.
ENDS_PHRASE = re.compile(
    r" ?(?:$|[^\w' ]|\d|(?:the|an?|and|but|as|at|in|on|to|with|when|after|according|there|it|they|had|more|local)\b)"
)
BY_OPENS_CLAUSE = re.compile(r"(?:^|[.,;:!?\"] |\b(?:but|and|that|said) )by [^.]*$")

# What lies before one of these belongs to another clause.
CLAUSE_BREAK = re.compile(
    r"[!?;]|(?<=\w{3})(?<!sept)(?<!jan|feb|aug|oct|nov|dec)\. "
    r"|\b(?:said|says|told|that|which|who|after|since|because|when|but|was|were|had|following)\b"
)
PLAN = re.compile(
    r"\b(?:will|won't|shall|would(?! have)|ahead of|upcoming|(?:is|are) (?:to|going to)|plans? to"
    r"|(?:scheduled|set|slated|expected|planned|forecast) (?:to(?! have)|for|on|in)|(?:is|are) due|due (?:on|in|to be)"
    r"|(?:postponed|adjourned|delayed) (?:to|until))\b|\w'll\b"
)
PAST_VERB = re.compile(r"(?<!is )(?<!are )\b(?:\w+ed|became|began|made|met|took|gave|won|held|left)\b")
OPENS_SENTENCE = re.compile(r"(?:^|[.!?\"] )(?:(?:on|in|at|from|starting|later|but|and) )*$")  # "On", up to the phrase


def is_as_of(text: str, start: int, end: int) -> bool:
    """Whether it is the time of a count, or the end of something."""
    if OPENS_AS_OF.match(_plain(text[start:end])):
        return True
    before = _before(text, start)
    if not (match := AS_OF.search(before)):
        return False
    after = _after(text, end)
    return not match[1] or bool(ENDS_PHRASE.match(after) or (BY_OPENS_CLAUSE.search(before) and after[:1] != "'"))


def is_planned(text: str, start: int, end: int) -> bool:
    """Whether its clause is in the future: "will meet on Friday", or "On Friday, they will meet"."""
    before, after = _before(text, start), _after(text, end)
    if after.startswith("'s"):
        return False  # "will look into Monday's crash"
    clause_start = max((each.end() for each in CLAUSE_BREAK.finditer(before)), default=0)
    if PLAN.search(before, clause_start):
        return True
    if not (OPENS_SENTENCE.search(before) and (plan := PLAN.search(after))):
        return False
    return not (CLAUSE_BREAK.search(after, 0, plan.start()) or PAST_VERB.search(after, 0, plan.start()))


def _before(text: str, start: int) -> str:
    return _plain(text[max(start - CUE, 0) : start])


def _after(text: str, end: int) -> str:
    return _plain(text[end : end + CUE])


def _plain(text: str) -> str:
    return fold(text)[0].lower().replace("\n", ". ")
