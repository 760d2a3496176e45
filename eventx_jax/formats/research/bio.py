"""CoNLL's columns: a token and its tag on each line, and a blank line after each sentence. Each span is a trigger."""

from collections.abc import Iterator

from msgspec.structs import replace

from eventx_jax.document import Document, Event, Span
from eventx_jax.errors import EventXError
from eventx_jax.formats.research.columns import DOCUMENT_START, HEADER, Layout, is_comment, layout_of
from eventx_jax.formats.research.tags import runs_of
from eventx_jax.formats.research.tokens import Tokenized
from eventx_jax.formats.source import Record, Source

Lines = list[tuple[int, str]]  # each with its number


def read_bio(source: Source) -> Iterator[Record]:
    """A document runs from one -DOCSTART- to the next. Without those, each sentence is one."""
    layout = layout_of(source)
    if layout.width > 2:
        source.notes.guess(f"the tokens are column {layout.token_column + 1}, and the tags the last", source.name)
        source.notes.lose("columns beside the tokens and the tags", source.name, layout.width - 2)
    starts, any_before = 0, False
    held: list[Record] = []
    for lines in _sentences(source):
        if lines is None:
            starts += 1
            yield from _as_one(held, source)
            held = []
        elif sentence := _sentence(lines, layout, source):
            if starts:
                held.append(sentence)
            else:
                any_before = True
                yield sentence
    if starts == 1 and len(held) > 1 and not any_before:  # many programs write one as a heading for the whole file
        source.notes.guess(f"each sentence is a document, as there is only one {DOCUMENT_START}", source.name)
        yield from held
    else:
        yield from _as_one(held, source)


def _sentences(source: Source) -> Iterator[Lines | None]:
    """With None at the start of each document."""
    lines: Lines = []
    for number, line in enumerate(source.lines(), 1):
        words = line.lstrip("\ufeff").split()  # files joined end to end keep their byte-order marks
        if not words or words[0] == DOCUMENT_START:
            if lines:
                yield lines
                lines = []
            if words:
                yield None
        elif is_comment(line):
            source.notes.lose("comments", f"{source.name}, line {number}")
        elif number > 1 or not HEADER.fullmatch(line.strip()):
            lines.append((number, line))
    if lines:
        yield lines


def _sentence(lines: Lines, layout: Layout, source: Source) -> Record | None:
    """None if it is a bad record."""
    tokens, tags = [], []
    for number, line in lines:
        try:
            token, of_token = layout.parse(line)
        except EventXError as error:
            source.notes.reject(f"{source.name}, line {number}: {error}")
            return None
        tokens.append(token)
        tags.append(of_token)
    with source.notes.reading(place := f"{source.name}, line {lines[0][0]}"):
        tokenized = Tokenized.joined(tokens)
        runs = runs_of(tags) if source.options.labelled else []
        events = [Event(trigger=tokenized.span(run.first, run.end), type=run.label) for run in runs]
        return Record(place, Document(text=tokenized.text, events=events))
    return None


def _as_one(sentences: list[Record], source: Source) -> Iterator[Record]:
    """A document with a line for each."""
    if not sentences:
        return
    events, offset = [], 0
    for _, sentence in sentences:
        for event in sentence.events:
            trigger = Span(event.trigger.start + offset, event.trigger.end + offset, event.trigger.text)
            events.append(replace(event, trigger=trigger))
        offset += len(sentence.text) + 1
    with source.notes.reading(place := sentences[0].place):
        yield Record(place, Document(text="\n".join(each.document.text for each in sentences), events=events))
