"""The OpenAPI description of the bodies. Events are described from the types that hold them."""

from typing import Any

import msgspec

from eventx_jax.document import Event, Relation
from eventx_jax.server.requests import MAX_BYTES, MAX_CHARACTERS, MAX_DOCUMENTS

ERRORS = {
    400: "The body is not JSON",
    401: "The token is missing or wrong",
    403: "The server has no token, and the request is not from this machine",
    408: "The request stalled",
    413: f"Over {MAX_BYTES:,} bytes, {MAX_CHARACTERS:,} characters or {MAX_DOCUMENTS:,} documents",
    422: "The JSON is not a document",
    503: "The queue is full; try again after Retry-After seconds",
}

(_EVENTS, _RELATIONS), COMPONENTS = msgspec.json.schema_components(
    [list[Event], list[Relation]], ref_template="#/components/schemas/{name}"
)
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
    "properties": _GIVEN | {"events": _EVENTS, "relations": _RELATIONS},
    "required": ["text", "events"],
}


def _holding(name: str, schema: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": {name: schema}, "required": [name]}


def operation(batch: bool) -> dict[str, Any]:
    def content(schema: dict[str, Any]) -> dict[str, Any]:
        return {"content": {"application/json": {"schema": schema}}}

    given, result = (
        _holding("documents", {"type": "array", "items": each}) if batch else each for each in (INPUT, OUTPUT)
    )
    problem = content(_holding("detail", {"type": "string"}))
    return {
        "requestBody": {"required": True, **content(given)},
        "responses": {"200": content(result)}
        | {str(code): {"description": why, **problem} for code, why in ERRORS.items()},
    }
