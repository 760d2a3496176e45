"""What extraction needs of each record beside its text: its headline, and a date with one meaning."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from eventx_jax import keys
from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.formats.source import Record, Source
from eventx_jax.formats.spool import Spool
from eventx_jax.times.dates import date_key, parse_date, readings, with_date, with_default_date, written_date


def under_headline(title: str, body: str) -> str:
    """The headline, a blank line and the body; or the body alone, if its first line is the headline already."""
    title = title.strip()
    if not title or "".join(body.lstrip().partition("\n")[0].split()) == "".join(title.split()):
        return body
    return f"{title}\n\n{body}" if body.strip() else title


def as_reports(records: Iterable[Record], source: Source) -> Iterator[Record]:
    """`records` are one file's. From the first date like 1/2/2024 on, they wait for the rest to settle its order."""
    orders = {"day first", "month first", "year first"}
    with Spool[Record]() as waiting:
        for place, document in records:
            with source.notes.reading(place):
                record = Record(place, _dated(_titled(document, place, source), place, source))
                found = readings(written_date(record.document))
                if found and "" not in found and set(found) != {"year first"}:
                    orders &= set(found)
                if waiting or len(set(found.values())) > 1:
                    waiting.add(record)
                else:
                    yield record
        for record in waiting:
            yield _settled(record, orders, source)


def _titled(document: Document, place: str, source: Source) -> Document:
    wanted = source.options.title_column
    found = keys.find_keys(document.fields, (wanted,) if wanted else keys.TITLE)
    if not found:
        if wanted:
            source.notes.lose(f"titles, in records that have no {wanted!r}", place)
        return document
    if source.options.joins_titles and not wanted:
        return _under_likeliest_title(document, found, place, source)
    title = str(document.fields[found[0]] or "").strip()
    if wanted:
        return replace(document, text=under_headline(title, document.text))
    if not document.text.lstrip().startswith(title):
        source.notes.lose(f"titles left unread, which --title-column {found[0]} would join to the text", source.name)
    return document


def _under_likeliest_title(document: Document, names: Sequence[str], place: str, source: Source) -> Document:
    title = next(filter(None, (document.fields[name] for name in names)), "")
    if isinstance(title, dict | list):
        source.notes.lose("titles that are not text", place)
        return document
    title = str(title)
    opening = document.text.lstrip()[: 4 * len(title)]  # with room for white space
    if "".join(opening.split()).startswith("".join(title.split())):
        return document
    return replace(document, text=under_headline(title, document.text))


def _dated(document: Document, place: str, source: Source) -> Document:
    options, fields = source.options, document.fields
    if options.date_column:
        found = keys.find_keys(fields, (options.date_column,))
        if not found:
            raise EventXError(f"the record has no {options.date_column!r} for its date; it has {list(fields)}")
        if fields[found[0]]:
            document = with_date(document, fields[found[0]])
    document = with_default_date(document, options.date)
    if key := date_key(document):
        if not readings(written := document.fields[key]):
            what = f"dates in {key!r} that are not understood, so times get no value (write them as 2024-01-02)"
            source.notes.lose(what, f"{place} ({written!r:.40})")
        elif key != "date":
            source.notes.guess(f"the date is in {key!r} (--date-column names another)", source.name)
    return document


def _settled(record: Record, orders: set[str], source: Source) -> Record:
    place, document = record
    written = written_date(document)
    found = readings(written)
    if not found or parse_date(written):
        return record
    if len(orders) == 1 and (order := min(orders)) in found:
        source.notes.guess(f"dates are written {order}, as other rows show", source.name)
        return Record(place, with_date(document, found[order].isoformat()))
    what = "dates that could be day first or month first, so times get no value (write them as 2024-01-02)"
    source.notes.lose(what, f"{place} ({written!r:.40})")
    return record
