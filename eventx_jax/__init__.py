"""Event extraction: what happened in a text, to whom, when, where and why; and news as a table of incidents."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from eventx_jax.document import Argument, Document, Event, Relation, Span
from eventx_jax.errors import EventXError

if TYPE_CHECKING:
    from eventx_jax.bulk.rows import incidents
    from eventx_jax.extractor import Extractor, load
    from eventx_jax.formats import read

__all__ = ["Argument", "Document", "Event", "EventXError", "Extractor", "Relation", "Span", "incidents", "load", "read"]

_LAZY = {"Extractor": "extractor", "incidents": "bulk.rows", "load": "extractor", "read": "formats"}


def __getattr__(name: str) -> Any:
    # Importing JAX takes most of a second, which commands that run no model should not pay.
    if name in _LAZY:
        return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
