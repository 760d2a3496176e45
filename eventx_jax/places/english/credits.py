"""The parts of an English report that say where it comes from, and not where anything happened."""

import re

NAME_GOES_ON = r"(?!(?i:in|at|on|near|off|hits|kills) )"  # unlike a headline: Fire in Paris, May 5:
ANY_CASE = rf"[^\W\d][\w.']{{0,20}}(?:,?[ -]{NAME_GOES_ON}[^\W\d][\w.']{{0,20}}){{0,4}}"  # kabul, afghanistan
CAPITALS = r"[A-ZÀ-Þ][A-ZÀ-Þ.']{2,20}(?:,? [A-ZÀ-Þ][A-ZÀ-Þ.']{1,20}){0,3}"  # NEW DELHI
NAMES = r"[A-ZÀ-Þ][\w.']{1,20}(?:,? [A-ZÀ-Þ][\w.']{1,20}){0,3}"  # Springfield, Ill.
LOWER_CASE = rf"[a-z.']{{2,20}}(?:,? {NAME_GOES_ON}[a-z.']{{2,20}}){{0,2}}"  # new delhi
MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[A-Za-z]{0,6}\.?"
DAY = rf",? (?:{MONTH} \d\d?|\d\d? {MONTH})(?:,? \d{{4}})?"  # , Dec. 19
AGENCY = r" ?[(（][^()（）\n]{2,30}[)）]"  # (AP)
LINE = r"(?:^|(?<=\n))"
SENTENCE = r"(?:^|(?<=[\n。])|(?<=[.!?] ))"

DATELINE = re.compile(
    rf"{SENTENCE}{ANY_CASE}(?:(?:{DAY})?{AGENCY}(?:{DAY})?|{DAY}) ?[-:]"  # London, May 5 (Reuters) -
    rf"|{LINE}(?:{NAMES}|{LOWER_CASE}) --? "  # Kabul, Afghanistan -
    rf"|(?<![\w.']){CAPITALS}(?:, {NAMES})?(?:{DAY})?(?:{AGENCY})?(?: -|--)(?=.{{0,12}}[a-z])"  # ... ends-SEOUL -
    rf"|{SENTENCE}{CAPITALS}(?:, {NAMES})?[-:] ?(?=[A-Z\d\"].{{0,12}}[a-z])"  # NEW DELHI: At least
    rf"|(?<=\n)(?:{CAPITALS}|{LOWER_CASE}): "  # the same in one case, below a headline
)

OUTLETS = "times|post|news|herald|tribune|daily|journal|radio|tv|press|agency|via|ap|afp|reuters|bbc|cnn|photo|source"
CREDIT = re.compile(
    r"""(?:(?<=[.!?")])|(?<=[.!?")] )|(?<=\), ))(?<![A-Z]\.[A-Z]\. )\([^()]{1,100}\)"""  # died. (Greater Kashmir)
    rf"|\((?=[^()]{{0,100}}\b(?i:{OUTLETS})\b)[^()]{{1,100}}\)"  # (New York Times)
    r"|(?i:\b(?:additional )?(?:reporting|editing|writing) by )[^\n)]{1,200}"  # Reporting by Ann Lee in Nairobi
    r"|(?i:\b(?:reports?|reporting|reported|contributed) from|\bcorrespondent in)"  # Ann Lee reports from Nairobi
    r" [\w.']{1,20}(?: [A-Z][a-z]{1,20})?"
)


def without_credits(text: str) -> str:
    """Folded text with spaces for its datelines and credits, so that offsets hold."""
    for pattern in (DATELINE, CREDIT):
        text = pattern.sub(lambda match: " " * len(match[0]), text)
    return text
