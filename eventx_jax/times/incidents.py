"""Give each incident the date on which it happened."""

import re
from datetime import date, timedelta

from eventx_jax.document import Document
from eventx_jax.incident import incidents_of, with_incidents
from eventx_jax.times.datelines import report_date

DAY = re.compile(r"(?:(?:(\d{4})年)?(\d\d?)月)?(\d\d?)[日号]")  # 2023年12月18日


def _date(phrase: str, report: str | None) -> str | None:
    match = DAY.search(phrase)
    if match and match[1]:
        return date(*map(int, match.groups())).isoformat()
    if not report:
        return f"--{int(match[2]):02}-{int(match[3]):02}" if match and match[2] else None
    today = date.fromisoformat(report.replace("--", "2000-"))
    for day in (today - timedelta(back) for back in range(366)):
        if match and day.day == int(match[3]) and day.month == int(match[2] or day.month):
            return f"--{day:%m-%d}" if report.startswith("--") else day.isoformat()
    return None


def with_incident_dates(document: Document) -> Document:
    """A stage of extraction."""
    if not (incidents := incidents_of(document)):
        return document
    report = report_date(document)
    for incident in incidents:
        try:
            incident.date = next(filter(None, (_date(span.text, report) for span in incident.time)), None)
        except ValueError:
            incident.date = None
    return with_incidents(document, incidents)
