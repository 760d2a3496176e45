"""Tell the line break after a headline or a list item from a hard wrap, which means nothing."""

import re
from itertools import groupby

PARAGRAPH = "\u2029"  # Unicode's own paragraph separator
LINE = re.compile("([^\r\n]*)(\r\n|\r|\n|$)")
# Widths are in columns, of which a Chinese character takes two.
NARROWEST_WRAP, WIDEST_WRAP, LONG_LINE, SLACK = 30, 200, 90, 8
# A wrapped line has this share of its neighbours' width, even in a proportional font.
FULL_IN_ENGLISH, FULL_IN_CHINESE = 0.75, 0.87
NEIGHBOURS = 2

STOP = re.compile(r"[。．]|\.(?:\s|$)")  # headlines have none
PROSE = re.compile(r"[。，；]|\.\s")
ENDS_SENTENCE = re.compile(r"""[。！？!?][”’"')）】」]*$""")
BULLET = re.compile(r"[•●○■□◆◇★☆▲△▶►※①-⑳【]")  # • 起火
# - fire, 2. fire, 一、起火 or （1）起火. A wrap may leave one such at the start of a line by chance, but not two.
NUMBERING = re.compile(r"[-*#·]+\s|\d\d?[.．、)）](?!\d)|[一二三四五六七八九十]+、|[(（][\d一二三四五六七八九十]+[)）]")
GOES_ON = re.compile(r"(?:[，、,(（《“‘\-–—]|\b(?:the|an?|of|in|on|at|to|by|for|from|with|and|or|that))$")  # …in the
FOLLOWS_ON = re.compile(r"[a-z\ufb00-\ufb06]|[\u3400-\u9fff]?[，。、；：！？）》”’…,.;:!?)]")  # fire, or 火，
FIRST_WORD = re.compile(r"[!-~]+|.")


def mark_paragraphs(text: str) -> str:
    """A text of the same length, with `PARAGRAPH` for each line break that ends something that stands alone."""
    if "\n" not in text and "\r" not in text:
        return text
    pieces, copied = [], 0
    for is_filled, group in groupby(LINE.finditer(text), key=lambda line: bool(line[1].strip())):
        block = list(group)
        if is_filled and len(block) > 1:
            for number in _lone_lines([line[1] for line in block]):
                end = block[number].start(2)
                pieces += [text[copied:end], PARAGRAPH]
                copied = end + 1
    return "".join(pieces) + text[copied:]


def _width(line: str) -> int:
    return 2 * len(line) - len(line.encode("ascii", "ignore"))


def _lone_lines(block: list[str]) -> list[int]:
    """Which lines between two blank ones stand alone. One that ends a sentence needs no more."""
    lines = [line.strip() for line in block]
    open_ended = [number for number, line in enumerate(lines[:-1]) if not ENDS_SENTENCE.search(line[-6:])]
    if not open_ended:
        return []
    widths = list(map(_width, lines))
    numbered = [bool(NUMBERING.match(line)) for line in lines]
    is_list = sum(numbered) > 1
    items = [bool(BULLET.match(line)) or (is_list and marked) for line, marked in zip(lines, numbered, strict=True)]
    is_even = min(widths[:-1]) >= max(NARROWEST_WRAP, max(widths) - 2)
    are_headlines = not any(map(STOP.search, lines)) and not (is_even and (len(lines) > 2 or PROSE.search(lines[0])))

    def stands_alone(number: int) -> bool:
        line, following, width = lines[number], lines[number + 1], widths[number]
        if items[number + 1]:
            return True
        if GOES_ON.search(line[-8:]) or FOLLOWS_ON.match(following):
            return False
        if width > WIDEST_WRAP or are_headlines or block[number + 1].startswith("\u3000\u3000"):
            return True
        widest = max(widths[max(number - NEIGHBOURS, 0) : number + NEIGHBOURS + 1])
        if PROSE.search(line) and widest < LONG_LINE and not items[number]:
            return False
        # Whatever wrapped the text would have put the next word on this line if it fitted.
        first_word = FIRST_WORD.match(following)
        filled = width + _width(first_word[0] if first_word else "")
        full = FULL_IN_CHINESE if width > 1.5 * len(line) else FULL_IN_ENGLISH
        return filled < full * widest and widest - width >= SLACK

    return list(filter(stands_alone, open_ended))
