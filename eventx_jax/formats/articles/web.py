"""A saved web page: its article, title and date, without its navigation and scripts."""

import logging
import re
import warnings
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from eventx_jax.errors import EventXError
from eventx_jax.formats.articles.article import article, text_of
from eventx_jax.formats.articles.clutter import PROSE, remove_clutter
from eventx_jax.formats.articles.headlines import find_byline, find_headline
from eventx_jax.formats.source import Record, Source, readable_as
from eventx_jax.formats.xml import check_tags, root_name

MOST_CHARACTERS, MOST_TAGS = 50_000_000, 200_000  # a page may carry its pictures inside it
CARRIED = re.compile(r"data:[\w/+.-]+;base64,[\w+/=]+")
# Older sites lay the article out in a table or a form, and WeChat in sections. The library would run them together.
LAYOUT_TAG = re.compile(r"(?i)(?:(?<=<)|(?<=</))(?:table|tbody|thead|tr|td|th|form|section|center)(?=[\s>])")
TIME_TAG = re.compile(r"""(?i)<time\s[^<>]*datetime=["']([\d-]{10})[^<>]*>""")  # it may show only "2 hours ago"
DECLARATIONS = "//meta | //link[@rel='canonical'] | //script[@type='application/ld+json']"
DATE_SEARCH = {"original_date": True, "extensive_search": False, "max_date": "2999-12-31"}
NO_ARTICLE = "no article was found in the page; if scripts build it, save it from a browser as complete"


def is_page(source: Source) -> bool:
    return root_name(source).lower() == "html" or source.opening.lstrip()[:14].lower() == "<!doctype html"


def read_page(source: Source) -> Iterator[Record]:
    with warnings.catch_warnings(action="ignore"):  # of the proxies that it could not download through
        import trafilatura

    if source.suffix in (".xls", ".xlsx"):
        raise EventXError("is a web page under a workbook's name; open it in Excel, and save it as .xlsx")
    markup = LAYOUT_TAG.sub("div", CARRIED.sub("", source.text(MOST_CHARACTERS)))
    check_tags(markup, MOST_TAGS, source)
    for name in ("trafilatura", "htmldate"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    with readable_as("web page"):
        page = trafilatura.load_html(markup if is_page(source) else f"<html><body>{markup}</body></html>")
        if page is None:
            raise EventXError(NO_ARTICLE)
        declared = trafilatura.extract_metadata(_declarations(page), date_config=dict(DATE_SEARCH))
        lines = _lines(text_of(TIME_TAG.sub(r"<div>\1</div>", markup)))
        headline = find_headline(page, lines)
        remove_clutter(page)
        # Favouring precision, it would drop a short Chinese article and keep the footer.
        found = trafilatura.extract(page, include_comments=False)
    byline, day = find_byline(headline, lines) or (None, None)
    paragraphs = [line for line in _from_headline(_lines(found or ""), headline) if line not in (headline, byline)]
    if not paragraphs:
        raise EventXError(NO_ARTICLE)
    if day and not declared.date:
        source.notes.guess("the date of a page that declares none is the one under its headline", source.name)
    date = declared.date or (day and day.isoformat())
    yield article(source.name, "\n\n".join(paragraphs), headline, date=date, url=declared.url)


def _declarations(page: Any) -> Any:
    """Given the whole page, the library takes the date of a related link, or one in the article, for the page's own."""
    root, head = page.makeelement("html"), page.makeelement("head")
    root.append(head)
    for element in map(deepcopy, page.xpath(DECLARATIONS)):
        element.tail = None
        head.append(element)
    return root


def _from_headline(lines: list[str], headline: str) -> list[str]:
    """Above a short article, the library leaves in the site's banner and the trail of sections."""
    start = lines.index(headline) if headline in lines else 0
    return lines if any(map(PROSE.search, lines[:start])) else lines[start:]


def _lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.split("\n") if line.strip()]
