"""A page's headline and its byline, among the lines that a browser shows."""

import re
from datetime import date
from itertools import takewhile
from typing import Any

from eventx_jax.formats.articles.clutter import PROSE, words_of
from eventx_jax.times.dates import parse_date

# Between a headline and the names of its section and site: 起火_社会, 起火-青河网 or Fire | Gazette, but not COVID-19
SEPARATOR = re.compile(r"\s*(?:[_|｜]|--+|\s[-–—·»]\s|(?<=[\u4e00-\u9fff])-|-(?=[\u4e00-\u9fff]))\s*")
BYLINE_LINES, LONGEST_BYLINE = 8, 200
WRITTEN_DATE = re.compile(
    r"(?:(?<![\d/])\d{4}\s*[-/.年]\s*\d\d?\s*[-/.月]\s*\d\d?日?"  # 2025年11月27日
    r"|\b[A-Z][A-Za-z]{2,8}\.? \d\d?(?:st|nd|rd|th)?,? \d{4}"  # Nov. 27, 2025
    r"|\b\d\d?(?:st|nd|rd|th)? [A-Z][A-Za-z]{2,8}\.?,? \d{4})"  # 27 November 2025
)


def find_headline(page: Any, lines: list[str]) -> str:
    """The line that the page's title quotes; or else its first heading; or else the title without the site's name."""
    declared = page.xpath("//meta[@property='og:title']/@content | //title[not(ancestor::svg)]/text()")
    titles = [" ".join(each.split()) for each in declared]
    parts = SEPARATOR.split(min(titles, key=len, default=""))
    linked = {words_of(each) for each in page.xpath("//a[@href]")}  # as a site's own name is
    quoted = [line for line in lines if len(line) >= len(parts[0]) and any(line in title for title in titles)]
    headings = [words_of(each) for each in page.iter("h1")]
    candidates = [*sorted(quoted, key=len, reverse=True), *headings]
    return next((each for each in candidates if each and each not in linked), max(parts, key=len))


def find_byline(headline: str, lines: list[str]) -> tuple[str, date] | None:
    """The first line with a date between the headline and the first sentence. A date elsewhere may be anything's."""
    for number in (number for number, line in enumerate(lines) if line == headline):
        below = lines[number + 1 : number + 1 + BYLINE_LINES]
        for line in takewhile(lambda each: len(each) <= LONGEST_BYLINE and not PROSE.search(each), below):
            if (match := WRITTEN_DATE.search(line)) and (day := parse_date(match[0])):
                return line, day
    return None
