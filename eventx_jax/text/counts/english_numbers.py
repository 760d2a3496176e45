"""English numbers, in words, digits or both."""

import re

SMALL_WORDS = (
    "zero one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
TENS_WORDS = "twenty thirty forty fifty sixty seventy eighty ninety"
SMALL = {word: value for value, word in enumerate(SMALL_WORDS.split())}
TENS = {word: 20 + 10 * place for place, word in enumerate(TENS_WORDS.split())}
UNITS = {"dozen": 12, "hundred": 100}
MYRIADS = {"thousand": 10**3, "lakh": 10**5, "million": 10**6, "crore": 10**7, "billion": 10**9}
VALUES: dict[str, float] = {**SMALL, **TENS, "half": 0.5, "quarter": 0.25, "couple": 2}

DIGITS = r"\d{1,3}(?:[, ]\d{3}){1,4}\b|\d{1,15}(?:\.\d{1,9})?"  # 1,200 or 1 200 or 1.5
ONES = "|".join(list(SMALL)[1:10])
UNDER_100 = rf"(?:(?:{'|'.join(TENS)})(?:[ -](?:{ONES})\b)?|{'|'.join(SMALL)})\b"  # eighty-three
SCALE = rf"(?:{'|'.join(UNITS | MYRIADS)})\b"
FRACTION = r"(?:an? )?(?:half|quarter|couple)[ -](?:of )?(?:a[ -])?"  # half a, a quarter of a
# "hundred and five thousand" goes on, but "two hundred and three hundred" is two numbers.
SCALED = rf"{SCALE}(?:[ -](?:{SCALE}|{UNDER_100})| and {UNDER_100}(?![ -]hundred)){{0,9}}"
NUMBER = re.compile(
    rf"\b(?:(?:{FRACTION}|a |(?:{DIGITS}|{UNDER_100})[ -])?{SCALED}|{UNDER_100}|(?:{DIGITS})\b)", re.IGNORECASE
)
PIECE = re.compile(rf"{DIGITS}|[a-z]+")  # each word or figure of "1.5 million"


def with_digits(text: str) -> str:
    """Each number as plain digits: "two dozen men and 1,200 women" is "24 men and 1200 women"."""
    return NUMBER.sub(lambda number: str(_to_number(number[0].lower())), text)


def _to_number(written: str) -> int:
    total, section = 0.0, 0.0
    for piece in PIECE.findall(written):
        if piece in UNITS:
            section = (section or 1) * UNITS[piece]
        elif piece in MYRIADS:
            total, section = total + (section or 1) * MYRIADS[piece], 0
        elif piece[0].isdigit():
            section += float(piece.replace(",", "").replace(" ", ""))
        else:
            section += VALUES.get(piece, 0)  # "a", "of" and "and" add nothing
    return round(total + section)
