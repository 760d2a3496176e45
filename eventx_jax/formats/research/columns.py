"""Whether a file has a token and its tag on each line, and in which columns."""

import io
import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice, pairwise, takewhile

from eventx_jax import keys
from eventx_jax.errors import EventXError
from eventx_jax.formats.research.tags import OUTSIDE, Tag, bare_tags, prefixed_tags
from eventx_jax.formats.source import Source
from eventx_jax.formats.text import CUT_SHORT, DAMAGED

DOCUMENT_START = "-DOCSTART-"
COMMENT = re.compile(r"#\s|sid:\S+$")  # "# sent_id = 7", or "sid:7"
HEADER = re.compile(r"(?i)(token|word|char)s?\s(.*\s)?(tag|label|bio)s?")  # word pos tag
QUOTED = re.compile(r'"(?:[^"]|"")++"')  # """", as a spreadsheet saves a quotation mark
SAMPLE_LINES = 2000
LONGEST_TOKEN = 40  # for telling a token from a sentence
LEAST_TAGGED = 0.8  # of the lines, so that a file with a few bad ones is still recognised, and they are named


def cells_of(line: str) -> list[str]:
    """Tabs part them, or else spaces. Other white space may be a token of Chinese text."""
    line = line.strip(" \t\r\n\ufeff")
    if "\t" not in line:
        return [cell for cell in line.split(" ") if cell]
    cells = [cell for each in line.split("\t") if (cell := each.strip(" "))]
    return [cell[1:-1].replace('""', '"') if QUOTED.fullmatch(cell) else cell for cell in cells]


def is_comment(line: str) -> bool:
    """A `#` that has a tag is a token."""
    return bool(COMMENT.match(line.strip())) and prefixed_tags(line.split()[-1]) is None


@dataclass(frozen=True)
class Layout:
    width: int = 2  # the tag is the last column
    token_column: int = 0
    has_prefixes: bool = True
    has_tabs: bool = False

    def tags(self, written: str) -> tuple[Tag, ...] | None:
        return prefixed_tags(written) if self.has_prefixes else bare_tags(written)

    def parse(self, line: str) -> tuple[str, tuple[Tag, ...]]:
        """A line's token, and its tags."""
        if DAMAGED in line:
            raise EventXError(CUT_SHORT)
        cells = cells_of(line)
        if self.has_tabs and not self.has_prefixes and "\t" not in line.rstrip():
            cells = [line]  # or the last word of a title would pass for a bare tag
        if len(cells) == self.width - 1 and line[0] in " \t":
            cells.insert(0, " ")  # the token is a space
        if len(cells) != self.width:
            raise EventXError(
                f"{line.strip()[:60]!r} has {len(cells)} column(s), not {self.width}; "
                "put one token and its tag on each line"
            )
        if (tags := self.tags(cells[-1])) is None:
            example = "B-Attack" if self.has_prefixes else "Attack"
            raise EventXError(f"{cells[-1][:60]!r} is not a tag such as O or {example}; the tag is the last column")
        return cells[self.token_column], tags


def layout_of(source: Source) -> Layout:
    """That of most of its first lines."""
    return replace(_layout(_sample(source)), has_tabs=f"\t{OUTSIDE}" in source.opening)


def is_bio(source: Source) -> bool:
    """Only if plainly so. A list of rooms such as `B-12` has no `O`, and a table has a header that names its text."""
    if source.options.text_column:
        return False
    rows = _sample(source)
    outside = sum(len(row) > 1 and row[-1] == OUTSIDE for row in rows)
    if not outside:
        return False
    above = takewhile(lambda row: len(row) < 2 or prefixed_tags(row[-1]) is None, rows)
    if any(keys.find_keys(row, keys.TEXT) for row in above):
        return False
    layout = _layout(rows)
    tagged = [row[-1] for row in rows if _is_tagged(row, layout)]
    if len(tagged) < LEAST_TAGGED * len(rows):
        return False
    if layout.has_prefixes and any(len(each) > 1 for each in tagged):
        return True
    return len(tagged) > 2 and 2 * outside > len(tagged)  # any word could be a bare tag, or a lone B a grade


def _is_tagged(row: list[str], layout: Layout) -> bool:
    if len(row) != layout.width:
        return row == [OUTSIDE]  # of a space
    token = row[layout.token_column]
    return len(token) <= LONGEST_TOKEN and " " not in token and layout.tags(row[-1]) is not None


def _sample(source: Source) -> list[list[str]]:
    lines = list(islice(io.StringIO(source.opening, newline=""), SAMPLE_LINES))
    if lines and HEADER.fullmatch(lines[0].strip()) and not keys.find_keys(cells_of(lines[0]), keys.TEXT):
        del lines[0]
    rows = (cells_of(line) for line in lines if line.strip() and not is_comment(line))
    return [row for row in rows if row and row[0] != DOCUMENT_START]


def _layout(rows: list[list[str]]) -> Layout:
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return Layout()
    width = widths.most_common(1)[0][0]
    rows = [row for row in rows if len(row) == width]
    prefixed = [prefixed_tags(row[-1]) is not None for row in rows if row[-1] != OUTSIDE]
    return Layout(width, 1 if width > 2 and _are_numbered(rows) else 0, 2 * sum(prefixed) >= len(prefixed))


def _are_numbered(rows: list[list[str]]) -> bool:
    """Whether the first column counts each sentence's tokens, from 0 or 1."""
    numbers = [int(row[0]) for row in rows if row[0].isdecimal() and len(row[0]) <= LONGEST_TOKEN]
    counting = sum(number in (0, 1, before + 1) for before, number in pairwise(numbers))
    return counting > len(rows) / 2
