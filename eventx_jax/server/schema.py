"""The OpenAPI description of the bodies. Events and rows are described from the types that hold them."""

from typing import Any

import msgspec

from eventx_jax.document import UNREAD, Event, Relation
from eventx_jax.formats.catalogue import WRITABLE
from eventx_jax.merging.rows import Row
from eventx_jax.server.requests import MAX_BYTES, MAX_CHARACTERS, MAX_DOCUMENTS

ERRORS = {
    400: "The body is not JSON",
    401: "The token is missing or wrong",
    403: "The server has no token, and the request is not from this machine",
    408: "The request stalled",
    413: f"Over {MAX_BYTES:,} bytes, {MAX_CHARACTERS:,} characters or {MAX_DOCUMENTS:,} documents",
    422: "The body is not a document, or an option is wrong",
    503: "The queue is full; try again after Retry-After seconds",
}

(_EVENTS, _RELATIONS, _ROWS), COMPONENTS = msgspec.json.schema_components(
    [list[Event], list[Relation], list[Row]], ref_template="#/components/schemas/{name}"
)
del COMPONENTS["Event"]["properties"]["fields"]  # in JSON, they stand beside its other keys
_BOUNDS = {"type": "object", "properties": {"start": {"type": "integer"}, "end": {"type": "integer"}}}
_UNREAD = {"type": "array", "items": _BOUNDS, "description": "Passages in a language that the model does not read"}
_NOTES = {"type": "array", "items": {"type": "string"}, "description": "What was guessed, or left out"}
_GIVEN = {"id": {"type": ["string", "integer", "null"]}, "text": {"type": "string"}}
INPUT = {
    "type": "object",
    "description": "Other keys pass through. With a `date`, year first, Chinese time arguments get values.",
    "properties": _GIVEN,
    "required": ["text"],
    "examples": [{"id": "a", "text": "昨晚，城东一仓库起火，2人受伤。", "date": "2024-01-02"}],
}
OUTPUT = {
    "type": "object",
    "properties": _GIVEN | {"events": _EVENTS, "relations": _RELATIONS, UNREAD: _UNREAD},
    "required": ["text", "events"],
}


def _holding(name: str, schema: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": {name: schema}, "required": [name]}


def _content(schema: dict[str, Any]) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": schema}}}


def _operation(body: dict[str, Any], result: dict[str, Any]) -> dict[str, Any]:
    problem = _content(_holding("detail", {"type": "string"}))
    errors = {str(code): {"description": why, **problem} for code, why in ERRORS.items()}
    return {"requestBody": {"required": True, **body}, "responses": {"200": result} | errors}


def _several(schema: dict[str, Any]) -> dict[str, Any]:
    return _holding("documents", {"type": "array", "items": schema})


def operation(batch: bool) -> dict[str, Any]:
    if batch:
        return _operation(_content(_several(INPUT)), _content(_several(OUTPUT)))
    return _operation(_content(INPUT), _content(OUTPUT))


def incidents_operation() -> dict[str, Any]:
    report = INPUT | {"description": "A `title` is joined to the text. A `date`, year first, helps to date incidents."}
    reply = _holding("incidents", _ROWS)
    reply["properties"]["notes"] = _NOTES
    return _operation(_content(_several(report)), _content(reply))


def file_operation() -> dict[str, Any]:
    binary = {"schema": {"type": "string", "format": "binary"}}
    noted = _several(OUTPUT)
    noted["properties"]["notes"] = _NOTES
    replies: dict[str, Any] = {each.media_type: {} for each in WRITABLE.values() if each.write}
    replies["application/json"] = {"schema": {"anyOf": [noted, {"type": "array"}]}}
    return _operation({"content": {"application/octet-stream": binary}}, {"content": replies})
