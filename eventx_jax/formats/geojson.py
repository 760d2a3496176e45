"""Merged incidents as GeoJSON (RFC 7946), for GIS tools."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from eventx_jax.formats.jsonl import json_array
from eventx_jax.formats.notes import Notes

if TYPE_CHECKING:
    from eventx_jax.merging.rows import Row


def write_incidents(rows: Sequence["Row"], notes: Notes) -> Iterator[bytes]:
    yield b'{"type": "FeatureCollection", "features": '
    yield from json_array(map(_feature, rows))
    yield b"}\n"


def _feature(row: "Row") -> dict[str, Any]:
    """One with no place has no geometry, and so is in a layer's table though not on its map."""
    point = [row["longitude"], row["latitude"]]
    flat = {name: value for name, value in row.items() if name != "sources"}
    return {
        "type": "Feature",
        "id": row["id"],
        "geometry": None if None in point else {"type": "Point", "coordinates": point},
        "properties": flat | {"reports": len(row["sources"]), "sources": row["sources"]},
    }
