"""A report's date, as people and spreadsheets write it. Only forms that begin with the year are unambiguous."""

import re
import unicodedata
from datetime import date, datetime

from msgspec.structs import replace

from eventx_jax.document import Document
from eventx_jax.errors import EventXError

DATE_FIELDS = ("date", "Date", "DATE", "日期", "发布日期", "发布时间")
DATE = re.compile(
    r"\s*(\d{4})(?:\s*[-/.年]\s*(\d{1,2})\s*[-/.月]\s*(\d{1,2})|(\d\d)(\d\d))(?!\d)"
    r"(?:[日号T\s]+(\d{1,2}):(\d\d)(?::(\d\d))?(?![\d:]|\s*[AaPp][Mm]))?"
)


def parse_date(written: object) -> date | None:
    """A `datetime` if it has a time of day. Any time zone is left off, as the text's times are local too."""
    match = DATE.match(unicodedata.normalize("NFKC", str(written)))
    if match is None:
        return None
    year, month, day, *clock = (int(part) for part in match.groups() if part)
    if not 1000 <= year <= 2999:  # more likely a count or a timestamp
        return None
    try:
        return datetime(year, month, day, *clock) if clock else date(year, month, day)  # type: ignore[arg-type]
    except ValueError:
        return None


def written_date(document: Document) -> object:
    return next((document.fields[name] for name in DATE_FIELDS if document.fields.get(name)), None)


def with_date(document: Document, default: str | None, column: str | None = None) -> Document:
    """With the date in `column`; or with `default`, if it has none of its own."""
    fields = document.fields
    if column and column not in fields:
        raise EventXError(f"the record has no {column!r} for its date; it has {list(fields)}")
    chosen = fields[column] if column and fields[column] else None if written_date(document) else default
    if not chosen:
        return document
    displaced = {"date_1": fields["date"]} if fields.get("date") not in (None, "", chosen) else {}
    return replace(document, fields=fields | displaced | {"date": chosen})
