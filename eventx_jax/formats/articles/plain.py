"""Plain text and Markdown: a file is one document."""

import re
from collections.abc import Iterator

from eventx_jax import keys
from eventx_jax.document import MAX_CHARACTERS, Document
from eventx_jax.formats.articles.article import article, text_of
from eventx_jax.formats.source import Record, Source

MOST_MARKDOWN = 5_000_000  # characters
FRONT_MATTER = re.compile(r"---[ \t]*\n((?:.*\n){0,200}?)(?:---|\.\.\.)[ \t]*(?:\n|$)")


def read_text(source: Source) -> Iterator[Record]:
    yield Record(source.name, Document(id=source.name, text=source.text(MAX_CHARACTERS)))


def read_markdown(source: Source) -> Iterator[Record]:
    """Without its markup. The title and the date may come from YAML front matter."""
    from markdown_it import MarkdownIt

    markdown = re.sub(r"\r\n?", "\n", source.text(MOST_MARKDOWN))
    fields = {}
    if (match := FRONT_MATTER.match(markdown)) and (fields := _front_matter(match[1])):
        markdown = markdown[match.end() :]
    title, date = (
        next((fields[key] for key in keys.find_keys(fields, names)), None) for names in (keys.TITLE, keys.DATE)
    )
    # People end a headline or a list item with one line break, so each is kept.
    html = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"]).render(markdown)
    yield article(source.name, text_of(html), title, date=date)


def _front_matter(text: str) -> dict[str, str]:
    import yaml

    try:
        found = yaml.load(text, yaml.BaseLoader)  # which builds only strings, lists and maps
    except yaml.YAMLError:
        return {}
    return {key: value for key, value in found.items() if isinstance(value, str)} if isinstance(found, dict) else {}
