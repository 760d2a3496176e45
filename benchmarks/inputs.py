"""Texts of chosen sizes, cut from the user's, which are repeated as needed."""

from collections.abc import Iterable
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import eventx_jax as ex
from eventx_jax.formats.jsonl import to_line
from eventx_jax.text.sentences import SENTENCE_END

ONE_TEXT = {"Article": 1000, "20,000": 20_000, "200,000": 200_000}
MANY_TEXTS = {"1M": 1_000_000, "10M": 10_000_000}


class Input(NamedTuple):
    name: str
    characters: int
    path: Path


def take(documents: list[ex.Document], characters: int) -> list[ex.Document]:
    taken = []
    for document in cycle(documents):
        taken.append(document)
        if (characters := characters - len(document.text)) <= 0:
            break
    return taken


def length(documents: list[ex.Document]) -> int:
    return sum(len(document.text) for document in documents)


def joined(documents: Iterable[ex.Document]) -> str:
    return "\n\n".join(document.text for document in documents)


def saved(path: Path, documents: Iterable[ex.Document]) -> Path:
    with path.open("wb") as stream:
        stream.writelines(map(to_line, documents))
    return path


def ladder(documents: list[ex.Document], largest: int, folder: Path) -> list[Input]:
    """From one sentence up to `largest` characters."""
    text = joined(take(documents, max(ONE_TEXT.values())))
    sentence = next(match.end() for match in SENTENCE_END.finditer(text) if match.end() > 20)
    sizes = {"Sentence": sentence} | ONE_TEXT | MANY_TEXTS

    def texts(name: str, size: int) -> list[ex.Document]:
        return take(documents, size) if name in MANY_TEXTS else [ex.Document(text=text[:size])]

    return [
        Input(name, size, saved(folder / f"{size}.jsonl", texts(name, size)))
        for name, size in sizes.items()
        if size <= largest
    ]
