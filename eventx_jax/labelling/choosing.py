"""Which texts to label, and in what pieces."""

import heapq
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.formats.notes import Notes, noting_unread, placed
from eventx_jax.text.sentences import sentence_ends

if TYPE_CHECKING:
    from eventx_jax.extractor import Extractor

LOWEST_SCORE = 0.05  # of the outputs by which a model's doubt is judged; most lie below its own thresholds
MOST_DOUBTS = 3  # that count in one text, or the longest texts would always come first


class Piece(NamedTuple):
    """What one request asks about."""

    start: int
    text: str


class Task(NamedTuple):
    place: str
    document: Document
    pieces: list[Piece]


def cut(text: str, most: int) -> list[Piece]:
    """Runs of whole sentences, each of up to `most` characters."""
    edges = [0]
    for start, end in pairwise([0, *sentence_ends(text)]):
        if end - start > most:
            raise EventXError(f"has a sentence of {end - start:,} characters; raise --max-characters from {most:,}")
        if end - edges[-1] > most:
            edges.append(start)
    pieces = [Piece(start, text[start:end]) for start, end in pairwise([*edges, len(text)])]
    return [piece for piece in pieces if piece.text.strip()]


def tasks_from(documents: Iterable[Document], most_characters: int, notes: Notes) -> Iterator[Task]:
    for place, document in placed(documents):
        with notes.reading(place):
            pieces = cut(document.text, most_characters)
            if pieces:
                yield Task(place, document, pieces)
            else:
                notes.lose("empty texts", place)


def within_limit(tasks: Iterable[Task], limit: int, notes: Notes) -> Iterator[Task]:
    """Whole texts, in order, that need up to `limit` requests.

    Cached requests count too, so that the same command always labels the same texts.
    """
    requests: set[str] = set()
    for task in tasks:
        further = {piece.text for piece in task.pieces} - requests
        if len(requests) + len(further) > limit:
            notes.lose("texts too long for what was left of --limit", task.place)
            continue
        requests |= further
        yield task
        if len(requests) == limit:
            return


def least_sure_first(tasks: list[Task], extractor: "Extractor", notes: Notes) -> list[Task]:
    results = noting_unread(extractor.pipe(task.document for task in tasks), notes)
    ranked = sorted(zip(map(doubt, results), tasks, strict=True), key=lambda pair: -pair[0])
    return [task for _, task in ranked]


def doubt(result: Document) -> float:
    """From 0, if every trigger and argument is sure to be right or wrong, to 1 if several are a toss-up."""
    scores = [event.score for event in result.events]
    scores += [argument.score for event in result.events for argument in event.arguments]
    doubts = (1 - abs(2 * score - 1) for score in scores if score is not None)
    return sum(heapq.nlargest(MOST_DOUBTS, doubts)) / MOST_DOUBTS
