"""One row for each real incident, merged over the documents that report it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypedDict, cast

from msgspec.structs import replace

from eventx_jax.document import Document
from eventx_jax.incident import TOLLS, incidents_of, with_incidents
from eventx_jax.merging.accounts import Account, accounts_of


class RowSource(TypedDict):
    """What one document says of a row's incident."""

    id: str | int  # the document's, or a hash of its text if it has none
    date: str | None  # the report's, not the incident's
    dead: int | None
    dead_at_least: bool | None
    injured: int | None
    injured_at_least: bool | None
    missing: int | None
    missing_at_least: bool | None
    sentence: str
    start: int  # of the sentence, in the document's text
    end: int


class Row(TypedDict):
    """One real incident. What is unknown is None."""

    id: str
    kind: str
    date: str | None
    country: str | None
    province: str | None
    city: str | None
    county: str | None
    latitude: float | None
    longitude: float | None
    place: str | None
    dead: int | None
    dead_at_least: bool | None  # None when the toll is
    injured: int | None
    injured_at_least: bool | None
    missing: int | None
    missing_at_least: bool | None
    cause: str | None
    magnitude: str | None  # as written
    score: float | None
    sources: list[RowSource]  # latest first


def merge(documents: Iterable[Document]) -> list[Row]:
    """The rows for the incidents that `documents` carry. Rows, their order and their ids ignore the input's order."""
    rows = [_row(story) for story in _stories(documents)]
    return sorted(rows, key=lambda row: (row["date"] or "~", row["id"]))


def with_stories(read: Callable[[], Iterable[Document]]) -> Iterator[Document]:
    """Each document, with each incident's `story` set to its row's id. `read` is called twice."""
    ids = {account.key: _id(story) for story in _stories(read()) for account in story}
    for document in read():
        pairs = zip(incidents_of(document), accounts_of(document), strict=True)
        incidents = [replace(incident, story=ids[account.key]) for incident, account in pairs]
        yield with_incidents(document, incidents) if incidents else document


def _stories(documents: Iterable[Document]) -> list[list[Account]]:
    groups = defaultdict(list)
    for each in sorted((each for document in documents for each in accounts_of(document)), key=lambda each: each.key):
        groups[(each.kind, each.date, each.country, each.province) if each.date else each.key].append(each)
    return list(groups.values())


def _id(story: list[Account]) -> str:
    return story[0].key.hex()[:12]


def _row(story: list[Account]) -> Row:
    row: dict[str, Any] = dict.fromkeys(Row.__annotations__) | {"id": _id(story)}
    for name in row.keys() & set(Account.__struct_fields__):
        votes = Counter(value for each in story if (value := getattr(each, name)) is not None)
        row[name] = votes.most_common(1)[0][0] if votes else None
    latest_first = sorted(story, key=lambda each: each.reported or "", reverse=True)
    for number, name in enumerate(TOLLS):
        given = [(each.reported or "", toll) for each in story if (toll := each.tolls[number])]
        row[name], row[f"{name}_at_least"] = max(given)[1] if given else (None, None)
    return cast(Row, row | {"sources": [_source(each) for each in latest_first]})


def _source(account: Account) -> RowSource:
    source: dict[str, Any] = {"id": account.document, "date": account.reported}
    for name, toll in zip(TOLLS, account.tolls, strict=True):
        source[name], source[f"{name}_at_least"] = toll or (None, None)
    sentence = account.sentence
    return cast(RowSource, source | {"sentence": sentence.text, "start": sentence.start, "end": sentence.end})
