"""The text of a PDF. A scan has none."""

import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

from eventx_jax.document import MAX_CHARACTERS
from eventx_jax.errors import EventXError
from eventx_jax.formats.articles.article import article
from eventx_jax.formats.articles.clutter import PROSE
from eventx_jax.formats.source import Record, Source, readable_as

MOST_PAGES = 5000
MOST_STREAM_BYTES = 10_000_000  # unpacked, of one page's drawing or one font; parsed, it takes fifty times as much
PAGE_NUMBER = re.compile(
    r"(?i)[-—–\s]*(?:第|page)?\s*(\d+)\s*页?\s*(?:(?:/|of|，?\s*共)\s*\d+\s*页?)?[-—–\s]*"
)  # 第 3 页
# A browser prints the time and the title, and then the address and the page: https://a.example/1 2/3
PRINTED_AT = re.compile(r"\d+[-/.]\d+[-/.]\d+,? \D{0,3}\d+:\d\d")
PRINTED_FROM = re.compile(r"(?:https?://|file://|[\w.-]+\.[a-z]+/)\S* \d+/\d+")
MARGIN_LINES = 3  # at each end of a page, among which its header and footer are
LIGATURE = re.compile("[\ufb00-\ufb06]")  # one shape for fi or ffl
# What a font gives if it does not say which characters its shapes are.
NO_CHARACTER = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")


def is_pdf(source: Source) -> bool:
    return source.head.startswith(b"%PDF-")


def read_pdf(source: Source) -> Iterator[Record]:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it remarks on each slip that it mends
    methods = ("zlib", "lzw", "brotli", "run_length", "array_based_stream")
    limits: dict = {f"{method}_maximum_output_length": MOST_STREAM_BYTES for method in methods}
    texts: dict[int, list[str]] = {}  # the lines of each page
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
            text = LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
            texts[number] = [line.rstrip() for line in text.strip().split("\n")]
            characters += len(text)
            if characters > MAX_CHARACTERS:
                raise source.too_large("the text", MAX_CHARACTERS)
    if not texts:
        raise EventXError("has no readable text; if it is a scan, run OCR on it first")
    yield article(source.name, "\n".join(_without_margins(texts, source)))


def _without_margins(pages: dict[int, list[str]], source: Source) -> Iterator[str]:
    """Headers and footers would land in the middle of a sentence that runs on to the next page."""
    counts = Counter(line for lines in pages.values() for line in set(_margins(lines).values()))
    running = {line for line, count in counts.items() if line and count >= max(len(pages) - 1, 2)}  # bar a cover
    running = {line for line in running if not PROSE.search(line)}  # reports may all end in one sentence
    for position, (number, lines) in enumerate(pages.items()):
        repeated = {index for index, line in _margins(lines).items() if line in running}
        if position == 0:
            repeated -= set(range(MARGIN_LINES))  # where it may be the headline
        if len(lines) > 2 and PRINTED_AT.match(lines[-2]) and PRINTED_FROM.fullmatch(lines[-1]):
            repeated |= {len(lines) - 2, len(lines) - 1}
        source.notes.lose("lines of pages' headers and footers", source.name, len(repeated))
        yield from _without_page_number([line for index, line in enumerate(lines) if index not in repeated], number)


def _margins(lines: list[str]) -> dict[int, str]:
    return {index: line for index, line in enumerate(lines) if not MARGIN_LINES <= index < len(lines) - MARGIN_LINES}


def _without_page_number(lines: list[str], number: int) -> list[str]:
    """It would join a figure that runs on from the page before. Covers may go uncounted."""
    for end in (-1, 0):
        if len(lines) > 1 and (match := PAGE_NUMBER.fullmatch(lines[end])) and 0 <= number - int(match[1]) <= 5:
            del lines[end]
            break
    return lines
