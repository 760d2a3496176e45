"""`ex.incidents`: from reports to merged rows, in one call."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from eventx_jax.bulk.job import Job
from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.extractor import Extractor, load_incidents
from eventx_jax.formats.given import given_reports
from eventx_jax.formats.notes import Notes, noting_unread
from eventx_jax.formats.reading import Reader
from eventx_jax.formats.source import FOR_INCIDENTS, Options
from eventx_jax.merging.rows import Row, merge
from eventx_jax.render.incidents import incident_html
from eventx_jax.times.dates import parse_date

Report = str | Document | Mapping[str, Any]


class Rows(list[Row]):
    """A list that a notebook draws as a table."""

    def _repr_html_(self) -> str:
        return incident_html(self)


def incidents(
    reports: Iterable[Report] | Report | Path,
    *,
    date: object = None,
    kinds: Collection[str] = (),
    model: str | Path | None = None,
    min_score: float | None = None,
) -> Rows:
    """One row for each real incident in `reports`.

    They are texts, `Document`s or dicts; or one of those; or a pandas table; or the `Path` of a file or folder. A
    source's `id` is its report's, or else its position. `date` is that of the reports that have none. With `kinds`,
    only incidents of those are kept. `model` and `min_score` are as in `load`, and the model stays loaded.

    >>> rows = incidents(["昨晚，佛山一仓库起火，造成2人受伤。"], date="2024-01-02")
    >>> rows[0]["kind"], rows[0]["date"], rows[0]["injured"]
    ('fire', '2024-01-01', 2)
    """
    if date is not None and not parse_date(date):
        raise EventXError(f"{date!r} is not a date; write it year first, as 2024-01-02")
    notes = Notes()
    documents = _documents(reports, replace(FOR_INCIDENTS, date=None if date is None else str(date)), notes)
    folder = None if model is None else Path(model).expanduser().absolute()
    written = tuple(file.stat().st_mtime_ns for file in Job(model=folder).model_files())
    extractor = _loaded(folder, written, min_score, frozenset([kinds] if isinstance(kinds, str) else kinds))
    rows = Rows(merge(noting_unread(extractor.pipe(documents), notes)))
    notes.finish()
    return rows


@lru_cache(maxsize=4)
def _loaded(folder: Path | None, written: tuple[int, ...], min_score: float | None, kinds: frozenset[str]) -> Extractor:
    """`written` is in the cache's key, so that a model which has been trained again is loaded again."""
    return load_incidents(folder, min_score=min_score, kinds=kinds)


def _documents(reports: Any, options: Options, notes: Notes) -> Iterator[Document]:
    if isinstance(reports, Path):
        return Job(files=Reader(options, notes).files(reports.expanduser()), options=options).documents(notes)
    if isinstance(reports, str) and os.path.exists(reports):  # noqa: PTH110 (Path.exists raises on a long text)
        raise EventXError(f"a str is taken for the text itself; to read that file, pass Path({reports!r})")
    if hasattr(reports, "columns") and hasattr(reports, "notna"):  # iterating would give the names of its columns
        reports = reports.astype(object).where(reports.notna(), None).to_dict("records")
    elif isinstance(reports, str | bytes | Mapping) or not isinstance(reports, Iterable):
        reports = [reports]
    return given_reports(reports, options, notes)
