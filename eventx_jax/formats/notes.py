"""What a reader or writer has to tell the user: what it guessed, what it left out, and which records are bad."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from eventx_jax.document import UNREAD, Document
from eventx_jax.errors import EventXError

MOST_NAMED = 10  # places, for each kind of loss

log = logging.getLogger(__name__)


def placed(documents: Iterable[Document]) -> Iterator[tuple[str, Document]]:
    """Each with what a writer calls it in a note: its id, or else its number."""
    for number, document in enumerate(documents, 1):
        yield f"document {number if document.id is None else document.id}", document


class Notes:
    """Unless `keep_going`, a bad record raises. If `quiet`, guesses are collected but not logged."""

    def __init__(self, keep_going: bool = False, most: float = 20, quiet: bool = False) -> None:
        self.keep_going, self.most, self.quiet = keep_going, most, quiet
        self.bad_count = 0
        self.bad: list[str] = []  # the messages of the first `most`
        self.guesses: dict[str, str] = {}  # each with its first place
        self.lost: Counter[str] = Counter()
        self._places: dict[str, list[str]] = {}

    @contextmanager
    def reading(self, place: str) -> Iterator[None]:
        """Put `place` before the message of whatever goes wrong with one record."""
        try:
            yield
        except (EventXError, OSError, RecursionError, ValueError) as error:
            self.reject(str(error) if str(error).startswith(place) else f"{place}: {error}")
            # From Python 3.12 its frames form a cycle, and would keep what was read until a collection.
            error.__traceback__ = None

    def reject(self, message: str) -> None:
        if not self.keep_going:
            raise EventXError(message) from None
        self.bad_count += 1
        if len(self.bad) < self.most:
            self.bad.append(message)

    def guess(self, what: str, place: str) -> None:
        """Said once, and at once, so that a long job on a wrong guess can be stopped."""
        if what not in self.guesses:
            self.guesses[what] = place
            if not self.quiet:
                log.warning("%s", self._guess_line(what))

    def lose(self, what: str, place: str, count: int = 1) -> None:
        if count:
            self.lost[what] += count
            places = self._places.setdefault(what, [])
            if len(places) <= MOST_NAMED and place not in places:
                places.append(place)

    def places(self, what: str) -> str:
        places = self._places[what]
        return "; ".join(places[:MOST_NAMED]) + ("; and others" if len(places) > MOST_NAMED else "")

    def add(self, other: "Notes") -> None:
        for message in other.bad:
            self.reject(message)
        self.bad_count += other.bad_count - len(other.bad)
        for what, place in other.guesses.items():
            self.guess(what, place)
        for what, count in other.lost.items():
            self.lost[what] += count
            self._places[what] = list(dict.fromkeys(self._places.get(what, []) + other._places[what]))[: MOST_NAMED + 1]

    def lines(self) -> list[str]:
        """Everything, for a caller who sees no log."""
        return [*map(self._guess_line, self.guesses), *self._loss_lines(), *(f"Skipped: {each}" for each in self.bad)]

    def finish(self) -> None:
        """Say what was not kept, and raise if any record was bad."""
        for line in self._loss_lines():
            log.warning("%s", line)
        if self.bad_count:
            more = self.bad_count - len(self.bad)
            lines = [*self.bad, f"and {more:,} more, which `eventx check` lists"] if more else self.bad
            raise EventXError(f"skipped {self.bad_count:,} bad record(s), and kept the rest:\n" + "\n".join(lines))

    def _guess_line(self, what: str) -> str:
        return f"Guessed in {self.guesses[what]}: {what}"

    def _loss_lines(self) -> list[str]:
        return [f"Not kept: {what}: {count:,}, in {self.places(what)}" for what, count in self.lost.items()]


def noting_unread(results: Iterable[Document], notes: Notes) -> Iterator[Document]:
    for place, result in placed(results):
        unread = sum(each["end"] - each["start"] for each in result.fields.get(UNREAD, ()))
        notes.lose("characters in a language that the model does not read", place, unread)
        yield result
