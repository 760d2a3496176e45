"""Hang up on clients that stall. uvicorn times out only the pause after a reply."""

import asyncio
import json
from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

PATIENCE = 30  # seconds
SLOWEST = 1000  # bytes a second
TICK = 1  # seconds between checks


class TimedConnection(H11Protocol):
    """A client has `PATIENCE` seconds in hand. They run down while the server waits for it to send or to read, and
    every `SLOWEST` bytes win one back. So a slow upload goes through, and a byte now and then does not.
    """

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._seconds_left: float = PATIENCE
        self._unsent = 0  # bytes of the reply, at the last check

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._next_check = self.loop.call_later(TICK, self._check)

    def connection_lost(self, exc: Exception | None) -> None:
        self._next_check.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._credit(len(data))
        super().data_received(data)

    def on_response_complete(self) -> None:
        self._seconds_left = PATIENCE
        super().on_response_complete()

    def _credit(self, moved_bytes: int) -> None:
        self._seconds_left = min(self._seconds_left + moved_bytes / SLOWEST, PATIENCE)

    def _check(self) -> None:
        self._next_check = self.loop.call_later(TICK, self._check)
        unsent = self.transport.get_write_buffer_size()
        self._credit(max(self._unsent - unsent, 0))
        self._unsent = unsent
        request_is_whole = self.conn.their_state in (h11.DONE, h11.MUST_CLOSE, h11.MIGHT_SWITCH_PROTOCOL)
        if request_is_whole and not unsent:
            return  # it is the client that waits
        self._seconds_left -= TICK
        if self._seconds_left <= 0:
            self._hang_up()

    def _hang_up(self) -> None:
        if self._unsent or self.transport.is_closing():
            self.transport.abort()  # closing would wait for the client to read
            return
        if self.conn.our_state in (h11.IDLE, h11.SEND_RESPONSE):  # no reply has begun
            self.transport.write(_timeout_reply())
        self.transport.close()


def _timeout_reply() -> bytes:
    body = json.dumps({"detail": f"the request stalled for {PATIENCE} s; send it again"})
    head = [
        "HTTP/1.1 408 Request Timeout",
        "connection: close",
        "content-type: application/json",
        f"content-length: {len(body)}",
    ]
    return "\r\n".join([*head, "", body]).encode()
