"""Give events' time arguments an ISO interval."""

import logging
import re
from functools import cache

from eventx_jax.document import Document
from eventx_jax.times.anchoring import needs_earlier
from eventx_jax.times.datelines import report_day
from eventx_jax.times.dates import parse_date, written_date
from eventx_jax.times.languages import grammar_at
from eventx_jax.times.periods import has_year
from eventx_jax.times.timeline import Phrase, Timeline

TIME_ROLE = re.compile(r"(?i)^(time|date)\b|时间|日期")  # Time, 发生时间

log = logging.getLogger(__name__)


@cache
def _warn_of_unclear_dates() -> None:
    log.warning("some dates are unclear, so their documents' times get no value; write them as 2024-01-02")


def with_time_values(document: Document) -> Document:
    """A stage of extraction. A phrase that cannot be resolved surely gets no value."""
    times = [
        (argument, reading)
        for event in document.events
        for argument in event.arguments
        if TIME_ROLE.search(argument.role)
        and (reading := grammar_at(document.text, *argument.bounds).read(argument.text))
        and not reading.rough
    ]
    if not times:
        return document
    if (written := written_date(document)) is not None and parse_date(written) is None:
        _warn_of_unclear_dates()
    timeline = Timeline(document.text, report_day(document))
    for argument, reading in times:
        period = timeline.resolve(*_with_its_day(Phrase(reading, *argument.bounds), timeline))
        if period and has_year(period.day) and has_year(period.end):
            argument.value = {"from": period.start.isoformat(), "to": period.end.isoformat()}
    return document


def _with_its_day(phrase: Phrase, timeline: Timeline) -> Phrase:
    """The words beside it may say which day is meant, as in "last [Friday]" and "[3 p.m.] on Monday"."""
    own = phrase.reading.start
    whole = timeline.whole_phrase(*phrase) if needs_earlier(own) and not phrase.reading.end else None
    if not whole or whole.reading.end or whole.reading.rough:
        return phrase
    # It stays as wide as it is written: "[Monday] night" is all of Monday.
    point = whole.reading.start
    if not own.seconds:
        point = point._replace(seconds=None)
    if own.months and not own.days:
        point = point._replace(days=None)
    return whole._replace(reading=phrase.reading._replace(start=point))
