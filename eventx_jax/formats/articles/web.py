"""A saved web page: its article, title and date, without its navigation and scripts."""

import logging
import re
import warnings
from collections.abc import Iterator

from eventx_jax.errors import EventXError
from eventx_jax.formats.articles.article import article
from eventx_jax.formats.source import Record, Source, readable_as
from eventx_jax.formats.xml import check_tags, root_name

MOST_CHARACTERS, MOST_TAGS = 50_000_000, 200_000  # a page may carry its pictures inside it
CARRIED = re.compile(r"data:[\w/+.-]+;base64,[\w+/=]+")
# Older sites lay the article out in a table, whose paragraphs the library would run together.
TABLE_TAG = re.compile(r"(?i)(?:(?<=<)|(?<=</))(?:table|tbody|thead|tr|td|th)(?=[\s>])")
# A wider search takes any date in the article, or the year of the copyright, for the page's own.
DATE_SEARCH = {"original_date": True, "extensive_search": False, "max_date": "2999-12-31"}


def is_page(source: Source) -> bool:
    return root_name(source).lower() == "html" or source.opening.lstrip()[:14].lower() == "<!doctype html"


def read_page(source: Source) -> Iterator[Record]:
    with warnings.catch_warnings(action="ignore"):  # of the proxies that it could not download through
        import trafilatura

    if source.suffix in (".xls", ".xlsx"):
        raise EventXError("is a web page under a workbook's name; open it in Excel, and save it as .xlsx")
    markup = TABLE_TAG.sub("div", CARRIED.sub("", source.text(MOST_CHARACTERS)))
    check_tags(markup, MOST_TAGS, source)
    for name in ("trafilatura", "htmldate"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    with readable_as("web page"):
        # Unless it favours precision, it takes a short Chinese article for none, and adds the menus.
        page = trafilatura.bare_extraction(
            markup if is_page(source) else f"<html><body>{markup}</body></html>",
            favor_precision=True,
            include_comments=False,
            with_metadata=True,
            date_extraction_params=dict(DATE_SEARCH),
        )
    if page is None or isinstance(page, dict) or not page.text:
        raise EventXError("no article was found in the page; if scripts build it, save it from a browser as complete")
    body = "\n\n".join(line.strip() for line in page.text.replace("\xa0", " ").split("\n") if line.strip())
    yield article(source.name, body, page.title, date=page.date, url=page.url)
