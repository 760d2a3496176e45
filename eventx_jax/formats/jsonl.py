"""One document a line."""

import json
from collections.abc import Iterable, Iterator

from eventx_jax.document import Document
from eventx_jax.errors import EventXError


def read_jsonl(lines: Iterable[str], source: str, labelled: bool = True) -> Iterator[Document]:
    """Unless `labelled`, events and relations in the records are ignored."""
    for number, line in enumerate(lines, 1):
        # Files joined end to end keep their byte-order marks.
        if not (line := line.lstrip("\ufeff").strip()):
            continue
        place = f"{source}, line {number}"
        try:
            record = json.loads(line)
            if isinstance(record, dict):
                place += f" (id {record['id']!r})" if "id" in record else ""
                record |= {} if labelled else {"events": None, "relations": None}
            yield Document.from_dict(record)
        except json.JSONDecodeError as error:
            raise EventXError(
                f"{place}: not JSON ({error.msg}, column {error.colno}); put one object on each line"
            ) from None
        except (EventXError, RecursionError, ValueError) as error:
            raise EventXError(f"{place}: {error}") from None


def to_line(document: Document) -> bytes:
    # Half an emoji, as scrapers leave them, cannot be UTF-8 but is a valid JSON escape.
    return json.dumps(document.to_dict(), ensure_ascii=False).encode("utf-8", "backslashreplace") + b"\n"
