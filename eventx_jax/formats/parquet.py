"""Parquet: a row for each document, with the columns that its JSON has keys."""

import base64
import json
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

import msgspec.inspect

from eventx_jax.document import Argument, Document, Event, Relation
from eventx_jax.errors import EventXError, needing_extra
from eventx_jax.formats.jsonl import Value
from eventx_jax.formats.notes import Notes
from eventx_jax.formats.records import text_names
from eventx_jax.formats.source import BLOCK_BYTES, MOST_HELD, Source
from eventx_jax.formats.spool import Spool
from eventx_jax.formats.text import without_surrogates
from eventx_jax.keys import find_keys

ROWS_AT_ONCE = 1024
MOST_NESTED = 20  # Arrow cannot read back a type that is much deeper
AS_JSON = b"eventx.json"  # in the file's metadata: the keys of events and arguments whose values are JSON text

Row = dict[str, Any]


def arrow() -> Any:
    with needing_extra("parquet"):
        import pyarrow.parquet
    return pyarrow


def is_parquet(source: Source) -> bool:
    return source.head.startswith(b"PAR1\x15")


def read_parquet(source: Source) -> Iterator[Value]:
    pa = arrow()
    try:
        with source.seekable() as stream, pa.parquet.ParquetFile(stream) as file:
            as_json = json.loads((file.schema_arrow.metadata or {}).get(AS_JSON, "{}"))
            text_keys = find_keys(file.schema_arrow.names, text_names(source))[:1]
            rows = (row for batch in file.iter_batches(_rows_at_once(file, source)) for row in batch.to_pylist())
            for number, row in enumerate(rows, 1):
                with source.notes.reading(place := f"{source.name}, row {number}"):
                    row |= {key: source.decode(row[key]) for key in text_keys if isinstance(row[key], bytes)}
                    if as_json:
                        _parse_json_values(row, as_json)
                    yield Value(place, _plain(row))
    except pa.ArrowException as error:
        raise EventXError(f"not a readable Parquet file ({error})") from None


def _parse_json_values(row: Row, keys: dict[str, list[str]]) -> None:
    for kind, part in _parts(row):
        part |= {key: json.loads(part[key] or "null") for key in keys.get(kind, ()) if key in part}


def _rows_at_once(file: Any, source: Source) -> int:
    """A value that many rows share is stored once, so any row may be as large as its whole group is."""
    sizes = (file.metadata.row_group(number).total_byte_size for number in range(file.num_row_groups))
    largest = max(sizes, default=0)
    if source.most_held < MOST_HELD and largest > source.most_held:
        raise source.too_large("unpacked, a group of its rows", source.most_held, "bytes")
    return min(max(8 * source.most_held // max(largest, 1), 1), ROWS_AT_ONCE)


def _parts(row: Row) -> Iterator[tuple[str, Row]]:
    """The events and arguments, which may hold values of any type."""
    for event in row.get("events") or []:
        yield "event", event
        yield from (("argument", argument) for argument in event["arguments"])


def _plain(value: Any) -> Any:
    """As both JSON and Arrow can hold it."""
    if isinstance(value, dict):
        return {without_surrogates(str(key)): _plain(each) for key, each in value.items()}
    if isinstance(value, (list, tuple)):
        return [_plain(each) for each in value]
    if isinstance(value, bytes):
        try:
            return value.decode()
        except UnicodeDecodeError:
            return base64.b64encode(value).decode()
    if isinstance(value, str):
        return without_surrogates(value)
    if value is None or isinstance(value, (int, float)):
        return value
    return value.isoformat() if hasattr(value, "isoformat") else str(value)


def _row(document: Document) -> Row:
    row = {"relations": []} | _plain(document.to_dict())
    for kind, part in _parts(row):
        part.setdefault("negated" if kind == "event" else "shared", False)
    return row


def _struct(kind: type, found: dict[Any, dict[str, Any]]) -> Any:
    """The Arrow type of one of the document's parts. `found` has those of the keys that may hold anything."""
    pa, types = arrow(), msgspec.inspect
    scalars: dict[Any, Any] = {types.IntType: pa.int64(), types.FloatType: pa.float64(), types.StrType: pa.string()}

    def arrow_type(declared: Any) -> Any:
        match declared:
            case types.UnionType():
                return arrow_type(declared.types[0])  # the other is None
            case types.ListType():
                return pa.list_(arrow_type(declared.item_type))
            case types.StructType():
                return _struct(declared.cls, found)
            case types.BoolType():
                return pa.bool_()
        return scalars.get(type(declared))

    declared = {field.name: arrow_type(field.type) for field in types.type_info(kind).fields}  # type: ignore[attr-defined]
    return pa.struct({name: each for name, each in declared.items() if each is not None} | found.get(kind, {}))


def _exact_type(value: Any) -> Any:
    """The Arrow type that gives it back unchanged, or None if it needs JSON."""
    pa = arrow()
    if (
        isinstance(value, dict)
        and value.keys() == {"from", "to"}
        and all(isinstance(each, str) for each in value.values())
    ):
        return pa.struct({"from": pa.string(), "to": pa.string()})
    if type(value) is int and abs(value) < 2**63:
        return pa.int64()
    return {str: pa.string(), bool: pa.bool_(), float: pa.float64()}.get(type(value))


def _widened(known: Any, values: list[Any]) -> Any:
    """The type that holds both, or None if there is none."""
    pa = arrow()
    try:
        schemas = [pa.schema([("value", each)]) for each in (known, pa.array(values).type)]
        widened = pa.unify_schemas(schemas, promote_options="permissive").field("value").type
    except (pa.ArrowException, OverflowError):
        return None
    return None if "struct<>" in str(widened) or _depth(widened) > MOST_NESTED else widened


def _depth(kind: Any) -> int:
    return 1 + max((_depth(kind.field(number).type) for number in range(kind.num_fields)), default=0)


class _Layout:
    """Each column's type, learnt from the rows."""

    def __init__(self) -> None:
        self._columns: dict[str, Any] = {}  # None where no type fits all
        self._keys: dict[str, dict[str, set]] = {"event": defaultdict(set), "argument": defaultdict(set)}
        self._typed = {"event": set(_struct(Event, {}).names), "argument": set(_struct(Argument, {}).names)}

    def learn(self, batch: list[Row]) -> None:
        for name in dict.fromkeys(name for row in batch for name in row if name not in ("text", "events", "relations")):
            if (known := self._columns.get(name, arrow().null())) is not None:
                self._columns[name] = _widened(known, [row.get(name) for row in batch])
        for kind, part in (each for row in batch for each in _parts(row)):
            for key in sorted(part.keys() - self._typed[kind]):
                self._keys[kind][key].add(_exact_type(part[key]))

    def schema(self) -> Any:
        pa, as_json = arrow(), self._as_json()
        found = {
            kind: {key: pa.string() if key in as_json[kind] else next(iter(types)) for key, types in seen.items()}
            for kind, seen in self._keys.items()
        }
        # A time's value has its column even where no argument has one.
        parts = {Event: found["event"], Argument: {"value": _exact_type({"from": "", "to": ""})} | found["argument"]}
        columns = {name: pa.string() if kind is None else kind for name, kind in self._columns.items()}
        own = {
            "text": pa.string(),
            "events": pa.list_(_struct(Event, parts)),
            "relations": pa.list_(_struct(Relation, {})),
        }
        return pa.schema(columns | own, metadata={AS_JSON: json.dumps(as_json)} if any(as_json.values()) else None)

    def _as_json(self) -> dict[str, list[str]]:
        return {
            kind: [key for key, types in seen.items() if len(types) > 1 or None in types]
            for kind, seen in self._keys.items()
        }

    def fit(self, batch: list[Row], notes: Notes) -> list[Row]:
        as_json = self._as_json()
        mixed = [name for name, kind in self._columns.items() if kind is None]
        for row in batch:
            for name in mixed:
                if row.get(name) is not None and not isinstance(row[name], str):
                    row[name] = json.dumps(row[name], ensure_ascii=False)
                    notes.lose("the types of values in a column that no one type fits, which is now text", repr(name))
            for kind, part in _parts(row):
                part |= {key: json.dumps(part[key], ensure_ascii=False) for key in as_json[kind] if key in part}
        return batch


def write_parquet(documents: Iterable[Document], notes: Notes) -> Iterator[bytes]:
    pa, layout, rows = arrow(), _Layout(), map(_row, documents)
    with Spool[list[Row]]() as waiting, tempfile.TemporaryFile() as written:
        while batch := list(islice(rows, ROWS_AT_ONCE)):
            layout.learn(batch)
            waiting.add(batch)
        schema = layout.schema()
        with pa.parquet.ParquetWriter(written, schema) as writer:
            for batch in waiting:
                writer.write_table(pa.Table.from_pylist(layout.fit(batch, notes), schema))
        written.seek(0)
        yield from iter(partial(written.read, BLOCK_BYTES), b"")
