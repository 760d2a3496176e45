"""How many people an English phrase counts."""

import re
from functools import partial

from eventx_jax.document import Span
from eventx_jax.text.counts.english_nouns import AFTER_HEAD, GROUP, people_named
from eventx_jax.text.counts.english_numbers import with_digits
from eventx_jax.text.folding import fold

# These see a phrase whose numbers are digits.
pattern = partial(re.compile, flags=re.IGNORECASE)
AT_LEAST = (
    r"at (?:the )?(?:very )?least|(?<!no )(?<!not )(?:more|greater|higher) than|not? (?:fewer|less) than"
    r"|upwards? of|in excess of|a minimum of"
)
HEDGE = pattern(  # "up to" 30
    rf"\b(?:not? more than|(?:fewer|less) than|{AT_LEAST}|up to|close to|as many as|between|(?:total|toll) of)\b ?"
)
ASIDE = pattern(  # 9 people", including 2 children"
    r"\([^()]*\)|(?:\b(?:including|among them|who|whose|\w+ of (?:them|whom)(?<!none of them))\b|, (?:all|mostly)\b).*"
)
AGE = pattern(
    r"\b\d+(?:-? (?:and|to) \d+)?[ -](?:year|yr|month|week|day)s?[ -]old\b"  # 28-year-old
    r"|\bage[ds]? \d+(?:(?:,| and| to|-) ?\d+\b(?! (?!and\b|to\b)[a-z])){0,9}"  # aged 5 and 7
    r"|, \d{1,2}(?: and \d{1,2})?(?=,|\.?$| and\b)"  # John Smith, 42,
    r"|\bin (?:his|her|their) \w+s\b"  # in his 20s
    r"|\bno(?:\. ?| )\d\d+|\bno\. ?\d"  # the No. 2 commander
)
SURVIVED = pattern(r"\b(?:un(?:hurt|harmed|injured|scathed)|surviv(?:e|es|ed)|safe(?:ly)?)\b")  # all 9 survived
DENIAL = pattern(  # no injuries
    r"\b(?:no|not|none|nobody|noone|neither|nor|nil|never)\b|n't\b"
    r"|\bwithout (?:\w+ )?(?:injur|casualt|loss|fatal|death|harm)"
)
ALL_BUT = pattern(r"\ball (?:but|except) (\d+)(?: of (?:the |its )?(\d+))?")  # all but 1 of the 16
RANGE = pattern(r"\b(\d+)(?: (?:to|or) | ?- ?)\d+\b|^(\d+) and \d+\b")  # 50 to 60
AND = pattern(r" ?(?:[,;&]|\b(?:and|(?<!\d[ -])plus|along with|as well as)\b) ?")  # a man and his daughter
VAGUE = pattern(  # dozens
    r"\b(?:dozens|scores|tens|hundreds|thousands|millions|\d+0s|several|many|few|multiple|numerous|countless)\b"
)
GROUP_OF = pattern(rf"\b(?:{GROUP.pattern}) of (\d+)\b|\b(\d+)-(?:member|man|person|strong)\b")  # a family of 5
COUNTED = pattern(r"(?<![\w-])\d+(?=$|[ +.:]|-(?:plus|odd)\b)")  # 47 people; not F-16, nor 2-star
PAIRS = pattern(r"\b(?:couples|(?:pairs|sets) of twins)\b")  # 2 couples
GROUPS = pattern(r"\b(?:families|households|crews|per ?cent)\b")  # 3 families
NEW_PEOPLE = pattern(r"(?:an?|his|her|their|its|other|others|some)\b")  # 5 soldiers and "their" wives
FURTHER = r"(?:another |a further |an additional )?"
MORE_BEFORE = pattern(rf"\b(?:{AT_LEAST}) {FURTHER}$")  # at least
# "Over" is a bound in "over 40 deaths", but not in "ran over 12 people" or "charged over two deaths".
PAST_BEFORE = pattern(
    r"\b(?:(?<!r[au]n )(?<!runs )(?<!running )(?<!drove )over|above|past|beyond"
    r"|(?:exceed|(?:sur)?pass|topp?|cross)(?:e?s|ed|ing)?) $"
)
FEWEST_PASSED = 10
MORE_WITHIN = pattern(rf"\b(?:{AT_LEAST})\b|^over \d|\d(?:\+|[ -]plus\b)|\bor more\b")  # 100-plus
MORE_AFTER = pattern(r"\+|-plus\b| or more\b")  # 47 or more
DEAD, HURT, LOST = "dead|killed|died|deaths", "injured|wounded|hurt|maimed|injuries", "missing|unaccounted"
OR = r"(?:,? or | and/or | ?/ ?)(?:(?:are|were|left|remain|reported|went|gone|still|seriously) ){0,2}"
MIXED = pattern(
    rf"\b(?:(?:{DEAD})(?:, (?:{HURT}))?{OR}(?:{HURT}|{LOST})|(?:{HURT}){OR}(?:{DEAD}|{LOST})"  # dead or missing
    rf"|(?:{LOST}){OR}(?:(?:presumed |feared )?(?:{DEAD})|{HURT})"  # missing or feared dead
    rf"|(?:{DEAD}) and (?:{HURT}|{LOST})(?=$|[^\w ]| (?:in|on|at|after|when|as|by|since|during)\b)"  # dead and wounded
    r"|(?<!fatal )casualties)\b"
)
LINKING = pattern(  # 20 "people have been reported" dead or missing
    r"(?: (?:people|others|more|civilians?|are|were|is|was|ha(?:ve|s|d)|been|now|still|either|reported(?:ly)?|feared"
    r"|confirmed|presumed|believed|left|listed|as|to|be|remain))* ?"
)
MIXED_BEFORE = pattern(  # killed or wounded at least
    r"\bkill(ed|s|ing|) (?:or|and) (?:wound\1|injur(?:\1|es?)|maim\1) "
    rf"(?:(?:{AT_LEAST}|over|about|around|nearly|almost|some|up to|as many as) )?$"
)
CONTEXT = 60  # characters


def read_count(phrase: str) -> int | None:
    phrase = ASIDE.sub("", HEDGE.sub("", _plain(phrase).strip()))
    if all_but := ALL_BUT.search(phrase):
        return max(int(all_but[2]) - int(all_but[1]), 0) if all_but[2] else None
    phrase = RANGE.sub(r"\1\2", AGE.sub(" aged ", phrase))
    denial, counted = DENIAL.search(phrase), COUNTED.search(phrase)
    if SURVIVED.search(phrase) or (denial and not (counted and counted.start() < denial.start())):
        return 0
    counts = _counts([" ".join(part.split()) for part in AND.split(phrase)])
    return None if None in counts or not counts else sum(count or 0 for count in counts)


def _counts(parts: list[str]) -> list[int | None]:
    """Of each part that names further people."""
    counts: list[int | None] = []
    earlier = ""
    for part in parts:
        if not part or (counts and part == "aged"):
            continue
        count = _people(part)
        is_bare = not (NEW_PEOPLE.match(part) or COUNTED.search(part) or VAGUE.search(part))
        is_plural = count is None or part.lower().endswith("s")
        shares_number = is_plural and COUNTED.search(earlier) and (counts[-1] or 0) > 1  # 18 women and children
        ends_name = " of " in earlier.lower() and not earlier[-1].isdigit()  # a Ministry of Health and Welfare clerk
        if not (is_bare and (shares_number or (ends_name and not part.lower().startswith("the ")))):
            counts.append(count)
            earlier = part
    return counts


def _people(part: str) -> int | None:
    if group := GROUP_OF.search(part):
        return int(group[1] or group[2])
    subject = AFTER_HEAD.sub("", part)  # "a mother of 4" is one
    if VAGUE.search(subject) or GROUPS.search(subject):
        return None
    named, counted = people_named(subject.removesuffix(" aged")), COUNTED.search(subject)
    if not counted:
        return named
    if named == 1 and counted.start() > 0 and _is_label(subject, counted):
        return 1
    return int(counted[0]) * (2 if PAIRS.search(part) else 1)


def _is_label(subject: str, number: re.Match[str]) -> bool:
    """As in "a Boeing 737 pilot", and not in "a further 12" or "an estimated 300 Chinese"."""
    before = subject[: number.start()].lower().split()
    hedges = ("further", "additional", "estimated", "reported", "confirmed", "other", "remaining")
    return len(before) > 1 and before[0] in ("a", "an", "the") and before[-1] not in hedges


def is_lower_bound(span: Span, text: str) -> bool:
    before, phrase, after = _in_context(span, text)
    if MORE_BEFORE.search(before) or MORE_WITHIN.search(phrase) or MORE_AFTER.match(after):
        return True
    if RANGE.search(AGE.sub("", HEDGE.sub("", phrase))):
        return True
    return bool(PAST_BEFORE.search(before)) and (read_count(span.text) or 0) >= FEWEST_PASSED


def is_mixed(span: Span, text: str) -> bool:
    before, phrase, after = _in_context(span, text)
    mixed = MIXED.search(phrase + after)
    if mixed and LINKING.fullmatch((phrase + after)[len(phrase) : mixed.start()]):
        return True
    return bool(MIXED_BEFORE.search(before))


def _plain(text: str) -> str:
    return with_digits(fold(text)[0])


def _in_context(span: Span, text: str) -> tuple[str, str, str]:
    before, after = text[max(span.start - CONTEXT, 0) : span.start], text[span.end : span.end + CONTEXT]
    return _plain(before), _plain(span.text), _plain(after)
