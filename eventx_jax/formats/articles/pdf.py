"""The text of a PDF. A scan has none."""

import logging
import re
from collections.abc import Iterator

from eventx_jax.document import MAX_CHARACTERS
from eventx_jax.errors import EventXError
from eventx_jax.formats.articles.article import article
from eventx_jax.formats.source import Record, Source, readable_as

MOST_PAGES = 5000
MOST_STREAM_BYTES = 10_000_000  # unpacked, of one page's drawing or one font; parsed, it takes fifty times as much
PAGE_NUMBER = re.compile(
    r"(?i)[-—–\s]*(?:第|page)?\s*(\d+)\s*页?\s*(?:(?:/|of|，?\s*共)\s*\d+\s*页?)?[-—–\s]*"
)  # 第 3 页
# What a font gives if it does not say which characters its shapes are.
NO_CHARACTER = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")


def is_pdf(source: Source) -> bool:
    return source.head.startswith(b"%PDF-")


def read_pdf(source: Source) -> Iterator[Record]:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it remarks on each slip that it mends
    methods = ("zlib", "lzw", "brotli", "run_length", "array_based_stream")
    limits: dict = {f"{method}_maximum_output_length": MOST_STREAM_BYTES for method in methods}
    texts: list[str] = []
    with source.seekable() as stream, readable_as("PDF"), pypdf.apply_configuration(**limits):
        pages = pypdf.PdfReader(stream).pages
        if len(pages) > MOST_PAGES:
            raise source.too_large("it", MOST_PAGES, "pages")
        drawn = characters = 0
        for number, page in enumerate(pages, 1):
            content = page.get_contents()
            drawn += len(content.get_data()) if content is not None else 0
            if drawn > source.most_held:
                raise source.too_large("unpacked, it", source.most_held, "bytes")
            text = page.extract_text()
            if not text.strip() or 10 * len(NO_CHARACTER.findall(text)) > len(text):
                source.notes.lose("pages with no readable text, such as scans", f"{source.name}, page {number}")
                continue
            texts.append(_without_page_number(text, number))
            characters += len(text)
            if characters > MAX_CHARACTERS:
                raise source.too_large("the text", MAX_CHARACTERS)
    if not texts:
        raise EventXError("has no readable text; if it is a scan, run OCR on it first")
    yield article(source.name, "\n".join(texts))


def _without_page_number(text: str, number: int) -> str:
    """It would join a figure that runs on from the page before. Covers may go uncounted."""
    lines = [line.rstrip() for line in text.strip().split("\n")]
    for end in (-1, 0):
        if len(lines) > 1 and (match := PAGE_NUMBER.fullmatch(lines[end])) and 0 <= number - int(match[1]) <= 5:
            del lines[end]
            break
    return "\n".join(lines)
