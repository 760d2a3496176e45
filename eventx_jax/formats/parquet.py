"""Parquet: a row for each document, with the columns that its JSON has keys."""

import base64
import json
import pickle
import tempfile
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from eventx_jax.document import Document
from eventx_jax.errors import EventXError, needing_extra
from eventx_jax.formats.text import without_surrogates

with needing_extra("parquet"):
    import pyarrow as pa
    from pyarrow import parquet

ROWS_AT_ONCE = 1024

_SPAN = [("start", pa.int64()), ("end", pa.int64()), ("text", pa.string())]
_SCORE = ("score", pa.float64())
_INTERVAL = pa.struct([("from", pa.string()), ("to", pa.string())])
_ARGUMENT = pa.struct([*_SPAN, ("role", pa.string()), _SCORE, ("shared", pa.bool_()), ("value", _INTERVAL)])
_EVENT = pa.struct(
    [
        ("trigger", pa.struct(_SPAN)),
        ("type", pa.string()),
        _SCORE,
        ("negated", pa.bool_()),
        ("arguments", pa.list_(_ARGUMENT)),
    ]
)
_RELATION = pa.struct([("type", pa.string()), ("source", pa.int64()), ("target", pa.int64()), _SCORE])
KNOWN = {"text": pa.string(), "events": pa.list_(_EVENT), "relations": pa.list_(_RELATION)}


def _plain(value: Any) -> Any:
    """As JSON can hold it."""
    if isinstance(value, dict):
        return {str(key): _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    if isinstance(value, str):
        return without_surrogates(value)
    return value if isinstance(value, int | float | None) else getattr(value, "isoformat", value.__str__)()


def parquet_values(path: Path) -> Iterator[tuple[str, Any]]:
    """Each row, with its place."""
    try:
        with parquet.ParquetFile(path) as file:
            rows = (row for batch in file.iter_batches(ROWS_AT_ONCE) for row in batch.to_pylist())
            for number, row in enumerate(rows, 1):
                yield f"{path}, row {number}", _plain(row)
    except pa.ArrowException as error:
        raise EventXError(f"{path}: not a readable Parquet file ({error})") from None


def _row(document: Document) -> dict[str, Any]:
    record = {"relations": []} | _plain(document.to_dict())
    for event in record["events"]:
        event.setdefault("negated", False)
        for argument in event["arguments"]:
            argument.setdefault("shared", False)
    return record


def _widened(known: Any, values: list[Any]) -> Any:
    """The type that holds both, or None if there is none."""
    try:
        schemas = [pa.schema([("value", each)]) for each in (known, pa.array(values).type)]
        widened = pa.unify_schemas(schemas, promote_options="permissive").field("value").type
    except (pa.ArrowException, OverflowError):
        return None
    return None if "struct<>" in str(widened) else widened


def _as_text(value: Any) -> str | None:
    return value if isinstance(value, str | None) else json.dumps(value, ensure_ascii=False)


def parquet_bytes(documents: Iterable[Document]) -> Iterator[bytes]:
    """The rows wait in a temporary file until every column's type is known. A column of mixed types becomes text."""
    types: dict[str, Any] = {}
    rows, batches = map(_row, documents), 0
    with tempfile.TemporaryFile() as waiting, tempfile.TemporaryFile() as written:
        while batch := list(islice(rows, ROWS_AT_ONCE)):
            for name in dict.fromkeys(name for row in batch for name in row if name not in KNOWN):
                if (known := types.get(name, pa.null())) is not None:
                    types[name] = _widened(known, [row.get(name) for row in batch])
            pickle.dump(batch, waiting)
            batches += 1
        mixed = [name for name, kind in types.items() if kind is None]
        schema = pa.schema(types | dict.fromkeys(mixed, pa.string()) | KNOWN)
        waiting.seek(0)
        with parquet.ParquetWriter(written, schema) as writer:
            for _ in range(batches):
                batch = [row | {name: _as_text(row.get(name)) for name in mixed} for row in pickle.load(waiting)]
                writer.write_table(pa.Table.from_pylist(batch, schema))
        written.seek(0)
        yield from iter(lambda: written.read(1 << 20), b"")
