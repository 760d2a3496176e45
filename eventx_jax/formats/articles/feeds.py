"""RSS and Atom: a document for each item."""

import io
import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from eventx_jax.errors import EventXError
from eventx_jax.formats.articles.article import article, text_of
from eventx_jax.formats.source import Record, Source, readable_as
from eventx_jax.formats.xml import NO_ENTITIES, check_tags, root_name
from eventx_jax.times.dates import parse_date

MOST_CHARACTERS, MOST_TAGS = 50_000_000, 2_000_000
# The library would take a picture's caption for the item's text.
PICTURE = re.compile(r"<media:content\b[^<>]*(?<!/)>(?:(?!<media:content).)*?</media:content>", re.DOTALL)
END = re.compile(r"</(?:\w+:)?(?:rss|feed|RDF)\s*>")


def is_feed(source: Source) -> bool:
    return root_name(source) in ("rss", "feed", "RDF")


def read_feed(source: Source) -> Iterator[Record]:
    import feedparser

    markup = source.text(MOST_CHARACTERS).lstrip()
    check_tags(markup, MOST_TAGS, source)
    if "<!ENTITY" in markup:
        raise EventXError(NO_ENTITIES)
    with readable_as("feed"):
        # Given a string, the library would take it for an address to fetch.
        feed = feedparser.parse(
            io.BytesIO(PICTURE.sub("", markup).encode()),
            response_headers={"content-type": "application/xml; charset=utf-8"},
            sanitize_html=False,
            resolve_relative_uris=False,
        )
    if not feed.version:
        raise EventXError("not an RSS or Atom feed")
    for number, item in enumerate(feed.entries, 1):
        with source.notes.reading(place := f"{source.name}, item {number}"):
            yield _item(item, place)
    if feed.bozo and not END.search(markup):
        raise EventXError(f"the feed breaks off after {len(feed.entries)} item(s)")


def _item(item: Any, place: str) -> Record:
    body = max(map(_plain, item.get("content", [])), key=len, default="") or _plain(item.get("summary_detail"))
    written = item.get("published") or dict.get(item, "updated")
    day = parse_date(written)
    title = " ".join(_plain(item.get("title_detail")).split())
    _, document = article(place, body, title, date=day.isoformat() if day else written, url=item.get("link"))
    return Record(place, replace(document, id=item.get("id") or place))


def _plain(detail: Any) -> str:
    if not detail:
        return ""
    return (
        text_of(detail.value)
        if "html" in detail.type and ("<" in detail.value or "&" in detail.value)
        else detail.value
    )
