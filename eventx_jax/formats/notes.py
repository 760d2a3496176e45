"""What a reader or writer has to tell the user: bad records, and labels that could not be kept."""

import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from eventx_jax.document import Document
from eventx_jax.errors import EventXError

log = logging.getLogger(__name__)


class Record(NamedTuple):
    place: str  # the file, and the line or record in it
    document: Document


class Notes:
    """Unless `keep_going`, a bad record raises."""

    def __init__(self, keep_going: bool = False, most: float = 20) -> None:
        self.keep_going, self.most = keep_going, most
        self.bad_count = 0
        self.bad: list[str] = []  # the messages of the first `most`
        self.lost: Counter[str] = Counter()
        self.first_lost: dict[str, str] = {}

    @contextmanager
    def reading(self, place: str) -> Iterator[None]:
        """Put `place` before the message of whatever goes wrong with one record."""
        try:
            yield
        except (EventXError, OSError, RecursionError, ValueError) as error:
            self.reject(str(error) if str(error).startswith(place) else f"{place}: {error}")

    def reject(self, message: str) -> None:
        if not self.keep_going:
            raise EventXError(message) from None
        self.bad_count += 1
        if len(self.bad) < self.most:
            self.bad.append(message)

    def lose(self, what: str, place: str, count: int = 1) -> None:
        if count:
            self.lost[what] += count
            self.first_lost.setdefault(what, place)

    def add(self, other: "Notes") -> None:
        if other.bad and not self.keep_going:
            raise EventXError(other.bad[0])
        self.bad_count += other.bad_count
        self.bad += [message for count, message in enumerate(other.bad, len(self.bad)) if count < self.most]
        for what, count in other.lost.items():
            self.lose(what, other.first_lost[what], count)

    def finish(self) -> None:
        """Say what was not kept, and raise if any record was bad."""
        for what, count in self.lost.items():
            log.warning("Not kept: %s: %s, first in %s", what, f"{count:,}", self.first_lost[what])
        if self.bad_count:
            raise EventXError(f"skipped {self.bad_count:,} bad record(s), and kept the rest:\n{self.listed()}")

    def listed(self) -> str:
        more = self.bad_count - len(self.bad)
        return "\n".join(self.bad) + f"\nand {more:,} more, which `eventx check` lists" * bool(more)
