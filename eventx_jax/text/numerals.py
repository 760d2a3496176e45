"""Chinese numbers, in characters, digits or both."""

import re

DIGITS = str.maketrans("〇○零一二两俩三仨四五六七八九", "000122233456789")
UNITS = {"十": 10, "百": 100, "千": 1000}
MYRIADS = {"万": 10**4, "亿": 10**8}
NUMBER = r"(?:[\d〇零一二两俩三仨四五六七八九十百千万亿]|(?<=\d)(?:,\d{3}|\.\d)){1,32}"  # 1,200 or 3.9万 or 一百零五
PIECE = re.compile(r"\d+(?:\.\d+)?|[十百千万亿]")


def plain_number(written: str) -> int:
    """As dates and clocks have them: 12, 十二, 廿八, 零五 or 二〇二四. A `ValueError` for anything else."""
    tens, ten, ones = written.replace("廿", "二十").translate(DIGITS).partition("十")
    if ten and max(len(tens), len(ones)) > 1:
        raise ValueError(f"not one number: {written}")
    return int((tens or "1") + (ones or "0")) if ten else int(tens)


def to_number(written: str) -> int:
    """Of text that `NUMBER` matches. 一百二 is 120, and of 七八 (seven or eight) the lower counts."""
    if re.fullmatch(r"[一二两三四五六七八][二两三四五六七八九][十百千万]*", written):
        written = written[0] + written[2:]
    total, section, pending, unit = 0.0, 0.0, None, 10
    for piece in PIECE.findall(written.replace(",", "").translate(DIGITS)):
        if piece in UNITS:
            section += (1 if pending is None else pending) * UNITS[piece]
            pending, unit = None, UNITS[piece]
        elif piece in MYRIADS:
            total += (section + (pending or 0) or 1) * MYRIADS[piece]
            section, pending, unit = 0, None, MYRIADS[piece]
        else:
            pending, unit = float(piece), unit if len(piece) == 1 else 10
    return round(total + section + (pending or 0) * unit / 10)
