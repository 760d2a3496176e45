"""Documents whose time spans are in square brackets."""

import re

from eventx_jax import Argument, Document, Event, Span
from eventx_jax.incident import Incident, incidents_of, with_incidents
from eventx_jax.times.incidents import with_incident_dates
from eventx_jax.times.phrases import with_time_values


def unmarked(marked):
    """The text, with a last word for the event; that word's span; and the time spans."""
    spans = []
    for match in re.finditer(r"\[(.*?)]", marked, re.DOTALL):
        start = match.start() - 2 * len(spans)
        spans.append(Span(start, start + len(match[1]), match[1]))
    word = " (fire)" if marked and not re.search("[一-鿿]", marked) and re.search("[A-Za-z]", marked) else "起火"
    text = re.sub(r"[][]", "", marked) + word
    return text, Span(len(text) - len(word), len(text), word), spans


def incident_date(marked, date=None, given=None):
    text, mention, spans = unmarked(marked)
    incident = Incident(kind="fire", mentions=[mention], time=spans, date=given)
    document = with_incidents(Document(text=text, fields={"date": date}), [incident])
    return incidents_of(with_incident_dates(document))[0].date


def event_value(marked, date=None):
    """Its start and end, to the minute."""
    text, trigger, [span] = unmarked(marked)
    event = Event(trigger=trigger, arguments=[Argument(span.start, span.end, span.text, "Time")])
    found = with_time_values(Document(text=text, events=[event], fields={"date": date})).events[0].arguments[0].value
    return found and f"{found['from'][:16]} {found['to'][:16]}"
