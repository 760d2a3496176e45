"""Tags to spans, in any of the schemes BIO, IOB1, BIOES, BILOU, BMES and IO."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

OUTSIDE = "O"
PREFIXED = re.compile(r"([BIMELSU])(?:[-_](\S.*))?")  # B-Life:Die, I_attack, or B alone
BARE = re.compile(r"[^\W\d_]\S+")  # EVENT
BEGINNING, ENDING = "BSU", "ELSU"


class Tag(NamedTuple):
    prefix: str
    label: str | None


class Run(NamedTuple):
    """Of tokens, from `first` up to `end`."""

    first: int
    end: int
    label: str | None


@lru_cache(maxsize=4096)
def prefixed_tags(written: str) -> tuple[Tag, ...] | None:
    """A token has none for `O`, and two for `B-Attack|B-Die`. None if it is no such tag."""
    if written == OUTSIDE:
        return ()
    for parts in (written.split("|"), [written]):  # a label may have a bar of its own
        matches = [match for part in parts if (match := PREFIXED.fullmatch(part))]
        if len(matches) == len(parts):
            return tuple(Tag(match[1], match[2]) for match in matches)
    return None


def bare_tags(written: str) -> tuple[Tag, ...] | None:
    """In a file whose tags have no prefixes, `E-mail` is a whole label."""
    if written == OUTSIDE:
        return ()
    return (Tag("I", written),) if BARE.fullmatch(written) else None


def runs_of(tags: Sequence[tuple[Tag, ...]]) -> list[Run]:
    """As the CoNLL scorer has it, a tag that continues nothing begins a span."""
    runs: list[Run] = []
    unfinished: dict[str | None, int] = {}  # by label, the place in `runs`
    for position, of_token in enumerate(tags):
        continuing, unfinished = unfinished, {}
        for prefix, label in of_token:
            if prefix in BEGINNING or label not in continuing:
                index = len(runs)
                runs.append(Run(position, position + 1, label))
            else:
                index = continuing[label]
                runs[index] = runs[index]._replace(end=position + 1)
            if prefix not in ENDING:
                unfinished[label] = index
    return runs
