"""What a request must be: from whom, how large, and of what shape."""

import hmac
import ipaddress
import json
import math
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import Any

from fastapi import HTTPException, Request

from eventx_jax.document import Document
from eventx_jax.errors import EventXError
from eventx_jax.formats.records import unlabelled
from eventx_jax.server.batcher import Overloaded

MAX_BYTES = 8_000_000  # a million Chinese characters fit, even as JSON escapes
MAX_CHARACTERS = 1_000_000
MAX_DOCUMENTS = 1000


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def authorize(request: Request, token: str | None) -> None:
    if token:
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not hmac.compare_digest(given.strip().encode("latin-1"), token.encode()):
            message = "send the server's token, as the header `Authorization: Bearer TOKEN`"
            raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})
        return
    # A web page elsewhere could otherwise reach this server through its visitor's browser.
    host = request.headers.get("host", "localhost")
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    origin = request.headers.get("origin")
    if not is_loopback(name.lower()) or (origin and origin.partition("://")[2] != host):
        raise HTTPException(
            403, "without a token, only requests to localhost from its own pages are served; set EVENTX_TOKEN"
        )


def _finite(number: str) -> float:
    if not math.isfinite(value := float(number)):
        raise ValueError(f"{number} is not a finite number")
    return value


class Bodies:
    """The bodies of the requests in hand. Bytes are limited and not requests, so a stalled upload blocks nobody."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._held = 0

    @asynccontextmanager
    async def read(self, request: Request) -> AsyncIterator[bytearray]:
        """The body keeps its room until the block ends."""
        too_large = HTTPException(413, f"the body is over {MAX_BYTES:,} bytes; send less at a time")
        if int(request.headers.get("content-length", 0)) > MAX_BYTES:
            raise too_large
        body = bytearray()
        try:
            async for chunk in request.stream():
                body += chunk
                self._held += len(chunk)
                if len(body) > MAX_BYTES:
                    raise too_large
                if self._held > self._room:
                    raise Overloaded
            yield body
        finally:
            self._held -= len(body)


def parse_json(body: bytearray) -> Any:
    try:
        return json.loads(body, parse_float=_finite, parse_constant=_finite)
    except (RecursionError, ValueError) as error:
        raise HTTPException(400, f'the body is not JSON in UTF-8 ({error}); send {{"text": "…"}}') from None


def unprocessable(message: str) -> HTTPException:
    return HTTPException(422, message.encode("utf-8", "backslashreplace").decode())


def within_limits(documents: Iterable[Document]) -> list[Document]:
    """It stops reading at the first that is too many."""
    kept, characters = [], 0
    for document in documents:
        kept.append(document)
        characters += len(document.text)
        if len(kept) > MAX_DOCUMENTS:
            raise HTTPException(413, f"a request may have {MAX_DOCUMENTS:,} documents; send fewer at a time")
        if characters > MAX_CHARACTERS:
            raise HTTPException(413, f"a request may have {MAX_CHARACTERS:,} characters of text; send less at a time")
    return kept


def to_documents(records: list[Any], batch: bool) -> list[Document]:
    def document(number: int, record: Any) -> Document:
        try:
            return Document.from_dict(unlabelled(record) if isinstance(record, dict) else record)
        except EventXError as error:
            raise unprocessable(f"documents[{number}]: {error}" if batch else str(error)) from None

    return within_limits(document(number, record) for number, record in enumerate(records))


def batch_documents(body: bytearray) -> list[Document]:
    match parse_json(body):
        case {"documents": list(records)}:
            return to_documents(records, batch=True)
    raise HTTPException(422, 'expected {"documents": [{"text": "…"}, …]}')
