"""The date of a report: its record's, or else that of the dateline at the head of its text."""

import re
from datetime import date

from eventx_jax.document import Document
from eventx_jax.times.dates import day_in_china, parse_date, written_date

DATELINE = re.compile(r"(?:(\d{4})年)?(\d\d?)月(\d\d?)日\s?[电電讯訊]")  # 中新网12月14日电


def report_date(document: Document) -> str | None:
    """YYYY-MM-DD, or --MM-DD when all that is known is a dateline with no year."""
    if (written := written_date(document)) is not None and (moment := parse_date(written)):
        return day_in_china(moment).isoformat()
    if not (match := DATELINE.search(document.text, 0, 300)):
        return None
    try:
        day = date(int(match[1] or 2000), int(match[2]), int(match[3])).isoformat()
    except ValueError:
        return None
    return day if match[1] else f"-{day[4:]}"
