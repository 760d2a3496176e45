"""What the readers of articles share."""

import re
from html.parser import HTMLParser
from typing import Any

from eventx_jax.document import Document
from eventx_jax.formats.reports import under_headline
from eventx_jax.formats.source import Record

BLOCKS = re.compile(r"p|div|h[1-6]|li|d[dt]|tr|blockquote|pre|section|article|figcaption|caption|table|[ou]l|hr")
UNSEEN = ("script", "style", "template", "noscript", "title")
STRUCK_OUT = ("s", "del", "strike")  # such a figure would join the one that corrects it
SPACE = re.compile(r"[ \t\r\n\xa0]+")
# A line break in markup shows as a space, except between two Chinese characters.
BREAK_IN_CHINESE = re.compile(r"(?<=[\u3001-\u9fff\uff00-\uffef])\r?\n[ \t]*(?=[\u3001-\u9fff\uff00-\uffef])")


def article(place: str, body: str, title: str | None = None, **fields: Any) -> Record:
    """Its text is its headline, a blank line, and its body."""
    known = {name: value for name, value in {"title": title, **fields}.items() if value}
    return Record(place, Document(id=place, text=under_headline(title or "", body), fields=known))


class _Paragraphs(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._unseen = self._struck = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._unseen |= tag in UNSEEN
        self._struck |= tag in STRUCK_OUT
        self._part_at(tag)

    def handle_endtag(self, tag: str) -> None:
        self._unseen &= tag not in UNSEEN
        self._struck &= tag not in STRUCK_OUT and not BLOCKS.fullmatch(tag)  # one left open ends with its paragraph
        if BLOCKS.fullmatch(tag):
            self._part_at(tag)

    def _part_at(self, tag: str) -> None:
        if BLOCKS.fullmatch(tag):
            self.pieces.append("\n\n")
        elif tag in ("br", "td", "th"):
            self.pieces.append("\n" if tag == "br" else " | ")

    def handle_data(self, data: str) -> None:
        if not (self._unseen or self._struck):
            self.pieces.append(SPACE.sub(" ", BREAK_IN_CHINESE.sub("", data)))


def text_of(html: str) -> str:
    """What a browser shows of a fragment, with a blank line between paragraphs."""
    parser = _Paragraphs()
    parser.feed(html)
    parser.close()
    lines = (line.replace("  | ", " | ").strip(" |\u3000") for line in "".join(parser.pieces).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
