"""One document's account of an incident. A record lists them under `incidents`, in gold and prediction alike."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from eventx_jax import keys
from eventx_jax.document import Document, Span
from eventx_jax.errors import EventXError

INCIDENTS = "incidents"  # the field of a document
TOLLS = ("dead", "injured", "missing")
SPAN_FIELDS = ("mentions", "time", "place", "cause", "magnitude")
AS_REPORTED = "as reported"  # the `date` that a model gives to the day's news, until the report's own replaces it


class Toll(Struct, omit_defaults=True, repr_omit_defaults=True):
    count: Annotated[int, Meta(ge=0)] | None = None  # None for "dozens"
    at_least: bool = False
    spans: list[Span] = []


class Incident(Struct, omit_defaults=True, repr_omit_defaults=True, kw_only=True):
    kind: str
    score: float | None = None
    story: str | int | None = None  # shared by the accounts of one real incident
    mentions: Annotated[list[Span], Meta(min_length=1)]
    time: list[Span] = []
    date: str | None = None  # YYYY-MM-DD, YYYY-MM, YYYY, or --MM-DD if the year is unknown
    place: list[Span] = []
    country: str | None = None  # by ISO 3166
    province: str | None = None
    city: str | None = None
    county: str | None = None
    latitude: float | None = None
    longitude: float | None = None
    dead: Toll | None = None
    injured: Toll | None = None
    missing: Toll | None = None
    cause: list[Span] = []
    magnitude: list[Span] = []

    @property
    def tolls(self) -> dict[str, Toll]:
        """Those that it gives, by name."""
        return {name: toll for name in TOLLS if (toll := getattr(self, name))}

    def spans(self) -> Iterator[tuple[str, Span]]:
        """Each with the name of its field."""
        for name in SPAN_FIELDS:
            yield from ((name, span) for span in getattr(self, name))
        for name, toll in self.tolls.items():
            yield from ((name, span) for span in toll.spans)


def has_incident_labels(document: Document) -> bool:
    """An empty list says that it reports none. Anything but a list is a user's own column of that name."""
    return isinstance(document.fields.get(INCIDENTS), list)


def incidents_of(document: Document) -> list[Incident]:
    """Checked copies: to change them, pass them to `with_incidents`."""
    if not has_incident_labels(document):
        return []
    whose = "" if document.id is None else f"{document.id}: "
    try:
        incidents = msgspec.convert(document.fields[INCIDENTS], list[Incident], strict=False)
    except msgspec.ValidationError as error:
        raise EventXError(f"{whose}{str(error).replace('`$', '`incidents')}") from None
    try:
        for incident in incidents:
            for _, span in incident.spans():
                document.check_span(span)
    except EventXError as error:
        raise EventXError(f"{whose}{error}") from None
    return incidents


def check_incident_labels(documents: Iterable[Document]) -> None:
    """A record that was never labelled must not pass for one that reports nothing."""
    for document in documents:
        if not has_incident_labels(document):
            name = document.text[:40] if document.id is None else document.id
            raise EventXError(f'{name!r} has no "{INCIDENTS}"; label it, write [] if it reports none, or leave it out')
        incidents_of(document)


def with_incidents(document: Document, incidents: Sequence[Incident]) -> Document:
    return replace(document, fields=document.fields | {INCIDENTS: msgspec.to_builtins(list(incidents))})


def without_incidents(document: Document) -> Document:
    """Ready for a model's own. A user's column of that name moves to `incidents_1`."""
    fields = dict(document.fields)
    earlier = fields.get(INCIDENTS)
    are_ours = isinstance(earlier, list) and all(isinstance(each, dict) and "mentions" in each for each in earlier)
    if earlier is not None and not are_ours:
        fields[keys.free_key(INCIDENTS, fields)] = earlier
    return replace(document, fields=fields | {INCIDENTS: []})
