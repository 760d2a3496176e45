"""One row for each real incident, merged over the documents that report it."""

from base64 import b32encode
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypedDict, cast

from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.incident import TOLLS, incidents_of, with_incidents
from eventx_jax.merging.accounts import Account, Count, accounts_of, keys_of
from eventx_jax.merging.grouping import group
from eventx_jax.merging.periods import period_of
from eventx_jax.merging.tolls import report_days, toll_giver
from eventx_jax.merging.votes import commonest, voted_cause, voted_date, voted_location, voted_point

TOLL_KEYS = [(name, f"{name}_at_least") for name in TOLLS]

Evidence = Callable[[Document], Sequence[dict[str, Any]]]  # further keys, for the source of each of its incidents
Extras = dict[tuple[str | int, bytes], dict[str, Any]]  # those, by an account's document and key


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


def merge(documents: Iterable[Document], evidence: Evidence | None = None) -> list[Row]:
    """The rows for the incidents that `documents` carry, by date, with the yearless and then the undated last.

    Rows, their order and their ids do not depend on the order of `documents`, which are read once.
    `evidence` is for a caller that wants more of each source than a row has, as the report's page does.
    """
    extras: Extras = {}
    by_document = _noting(documents, evidence, extras) if evidence else map(accounts_of, documents)
    stories, rows = _stories(by_document), []
    while stories:  # lets go of the accounts as the rows grow
        rows.append(_row(stories.pop(), extras))
    rows.sort(key=_position)
    return rows


def with_stories(read: Callable[[], Iterable[Document]]) -> Iterator[Document]:
    """Each document, with each incident's `story` set to its row's id. `read` is called twice."""
    ids: dict[bytes, str] = {}
    for story in _stories(map(accounts_of, read())):
        ids |= dict.fromkeys((each.key for each in story), _id(story))
    for document in read():
        if not (incidents := incidents_of(document)):
            yield document
            continue
        for incident, key in zip(incidents, keys_of(document, incidents), strict=True):
            if key not in ids:
                raise EventXError("the documents changed between the two readings that merging takes; run it again")
            incident.story = ids[key]
        yield with_incidents(document, incidents)


def _noting(documents: Iterable[Document], evidence: Evidence, extras: Extras) -> Iterator[list[Account]]:
    for document in documents:
        if accounts := accounts_of(document):
            extras.update(zip(((each.document, each.key) for each in accounts), evidence(document), strict=True))
        yield accounts


def _stories(by_document: Iterable[list[Account]]) -> list[list[Account]]:
    return group(account for accounts in by_document for account in accounts)


def _position(row: Row) -> tuple[bool, bool, str, str]:
    date = row["date"] or ""
    return not date, date.startswith("-"), date, row["id"]


def _id(story: Sequence[Account]) -> str:
    """From its earliest report, so that it lasts as later ones are added to the pile."""
    first = min(story, key=lambda each: (not each.reported or each.reported[0] == "-", each.reported or "~", each.key))
    return b32encode(first.key).decode()[:12].lower()


def _row(story: list[Account], extras: Extras) -> Row:
    date = voted_date(story)
    # Latest first, so that a tied vote goes to the later report.
    dated = sorted(zip(report_days(story, period_of(date)), story, strict=True), key=_lateness, reverse=True)
    days, story = [day for day, _ in dated], [account for _, account in dated]
    location, located = voted_location(story)
    point = voted_point(located)
    strength = commonest(each.strength for each in story)
    row: dict[str, Any] = {
        "id": _id(story),
        "kind": commonest(each.kind for each in story),
        "date": date,
        **location._asdict(),
        "latitude": point and point.latitude,
        "longitude": point and point.longitude,
        "place": commonest(sorted((each.place for each in located if each.place), key=len, reverse=True)),
    }
    givers = [toll_giver(story, days, number) for number in range(len(TOLLS))]
    for number, (name, bound) in enumerate(TOLL_KEYS):
        giver = givers[number]
        row[name], row[bound] = _cells(giver.tolls[number] if giver else None)
    row["cause"] = voted_cause(story)
    row["magnitude"] = commonest(each.magnitude for each in story if each.strength == strength)
    row["score"] = max((each.score for each in story if each.score is not None), default=None)
    row["sources"] = _sources(story, {each.key for each in givers if each}, extras)
    return cast(Row, row)


def _lateness(dated: tuple[int, Account]) -> tuple[int, bytes, str]:
    day, account = dated
    return day, account.key, repr(account.document)


def _sources(story: Sequence[Account], givers: set[bytes], extras: Extras) -> list[RowSource]:
    """One for each document. One that tells of the incident twice has two only if each gives a toll of the row."""
    covered = {each.text_key for each in story if each.key in givers}
    chosen: dict[tuple[object, bytes], Account] = {}
    for each in story:
        if each.key in givers:
            chosen.setdefault((each.document, each.key), each)
        elif each.text_key not in covered:
            chosen.setdefault((each.document, each.text_key), each)
    return [_source(each, extras.get((each.document, each.key), {})) for each in chosen.values()]


def _source(account: Account, extra: dict[str, Any]) -> RowSource:
    source: dict[str, Any] = {"id": account.document, "date": account.reported}
    for (name, bound), count in zip(TOLL_KEYS, account.tolls, strict=True):
        source[name], source[bound] = _cells(count)
    source |= {"sentence": account.sentence, "start": account.start, "end": account.start + len(account.sentence)}
    return cast(RowSource, source | extra)


def _cells(count: Count | None) -> tuple[int | None, bool | None]:
    return (count.number, count.at_least) if count else (None, None)
