"""What surrounds a page's article, known by its shape: few Chinese sites name their menus and lists in the markup."""

import re
from collections import defaultdict
from typing import Any

from eventx_jax.formats.articles.article import BLOCKS

# 起火。 or "two died." but not "Nov. 27" or "8 a.m."
PROSE = re.compile(r"。|[a-z]{3}[.!?][\"'”’]?$")
AROUND_A_LINK = re.compile(r"[。，]|^, [a-z]|\.$")  # that is part of a sentence
SMALL_PRINT = re.compile(r"(?i)版权所有|版權所有|all rights reserved|©|ICP[备证]|公网安备")
CODE = ".//style | .//script[not(@type='application/ld+json')]"  # which may hold the article
INLINE = ("a", "span", "font", "b", "strong", "i", "em", "u", "sub", "sup")
HIDDEN = re.compile(r"(?i)display:\s*none")
LONGEST_TEASER, LONGEST_SMALL_PRINT = 400, 200  # characters
FEWEST_TEASERS = 3  # side by side, which make a list of other articles


def words_of(element: Any) -> str:
    return " ".join(element.text_content().split())


def remove_clutter(page: Any) -> None:
    """Lines of links, teasers of other articles and small print go. What is left is marked up plainly."""
    from lxml.etree import strip_tags

    for element in page.xpath(CODE):
        element.drop_tree()
    blocks = [each for each in page.iterdescendants("*") if _is_block(each)]
    lines = [each for each in blocks if not any(map(_is_block, each.iterdescendants("*")))]
    links = [each for each in lines if _is_links(each)]
    small_print = [each for each in lines if _is_small_print(words_of(each))]
    for element in dict.fromkeys([*_teasers(links), *links, *small_print]):
        element.drop_tree()
    # The library cuts a short sentence at its styled words, or takes it for a menu if some are links.
    for element in [each for each in page.iterdescendants(*INLINE) if HIDDEN.search(each.get("style", ""))]:
        element.drop_tree()
    strip_tags(page, *INLINE)
    for line in lines:
        if line.tag == "div" and line.find("br") is None and PROSE.search(words_of(line)):
            line.tag = "p"


def _is_block(element: Any) -> bool:
    return bool(BLOCKS.fullmatch(element.tag))


def _letters(text: str) -> int:
    return sum(map(str.isalpha, text))


def _is_links(line: Any) -> bool:
    linked = "".join(line.xpath(".//text()[ancestor::a[@href]]"))
    rest = "".join(line.xpath(".//text()[not(ancestor::a[@href])]")).strip()
    return _letters(linked) > _letters(rest) and not AROUND_A_LINK.search(rest)


def _is_small_print(text: str) -> bool:
    match = SMALL_PRINT.search(text) if len(text) <= LONGEST_SMALL_PRINT and "。" not in text else None
    return bool(match and not PROSE.search(text[: match.start()].strip()))  # a credit may follow a sentence


def _teasers(links: list[Any]) -> list[Any]:
    """Short boxes that are alike, and that each open with a link."""
    alike: dict[tuple, set] = defaultdict(set)
    texts: dict[Any, str] = {}
    for link in links:
        opening = words_of(link)
        for box in link.iterancestors():
            if box not in texts:
                texts[box] = words_of(box)
            if len(texts[box]) > LONGEST_TEASER or not texts[box].startswith(opening):
                break
            # Plain divs side by side may be a page's columns, with the article in one.
            if box.tag != "div" or box.get("class"):
                alike[box.getparent(), box.tag, box.get("class")].add(box)
    return [box for boxes in alike.values() if len(boxes) >= FEWEST_TEASERS for box in boxes]
