"""What the routes share: the queues in front of the models, and the metrics."""

import asyncio
import logging
import time
import traceback
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor

import prometheus_client as prometheus
from fastapi import HTTPException, Request, Response
from starlette.requests import ClientDisconnect

from eventx_jax.document import Document
from eventx_jax.server.batcher import Lane, Overloaded
from eventx_jax.server.on_demand import Model
from eventx_jax.server.requests import Bodies
from eventx_jax.text.groups import cost

# A request over this many characters takes a lane of its own, so that short ones never wait behind it.
LARGE = 16_000
SMALL_ROOM, LARGE_ROOM = 500_000, 4_000_000  # characters that may wait
BODY_ROOM = 256_000_000  # bytes, of all the requests in hand
INCIDENTS = "incidents_"  # begins the names of that model's lanes
CLIENT_LEFT = 499  # as nginx has it; only the metrics see this status

log = logging.getLogger(__name__)


class Service:
    def __init__(self, events: Model, incidents: Model) -> None:
        self.lanes: dict[str, Lane] = {}
        for prefix, model in (("", events), (INCIDENTS, incidents)):
            self.lanes[f"{prefix}small"] = Lane(model.extract, threads=2, batch=LARGE, room=SMALL_ROOM)
            self.lanes[f"{prefix}large"] = Lane(model.extract, threads=1, batch=LARGE, room=LARGE_ROOM)
        self.bodies = Bodies(BODY_ROOM)
        self.files = ThreadPoolExecutor(2)  # each file in hand may unpack to much more than its body
        self.merging = ThreadPoolExecutor(2)
        self.registry = registry = prometheus.CollectorRegistry()
        prometheus.ProcessCollector(registry=registry)
        self.requests = prometheus.Counter("eventx_requests", "Requests to extract", ["status"], registry=registry)
        self.seconds = prometheus.Histogram("eventx_request_seconds", "Time to a successful reply", registry=registry)
        self.documents = prometheus.Counter("eventx_documents", "Documents read", registry=registry)
        self.characters = prometheus.Counter("eventx_characters", "Characters read", registry=registry)
        waiting = prometheus.Gauge("eventx_waiting_characters", "In each queue", ["lane"], registry=registry)
        for name, lane in self.lanes.items():
            waiting.labels(name).set_function(lambda lane=lane: lane.waiting)  # type: ignore[misc]

    async def extract(self, request: Request, documents: list[Document], prefix: str = "") -> list[bytes]:
        lane = self.lanes[prefix + ("large" if cost(documents) > LARGE else "small")]
        results = await _unless_client_leaves(request, lane.submit(documents))
        self.documents.inc(len(documents))
        self.characters.inc(sum(len(document.text) for document in documents))
        return results

    async def counted(self, work: Callable[[], Awaitable[Response]]) -> Response:
        started = time.perf_counter()
        try:
            reply = await work()
        except Exception as error:
            refusal = _refusal(error)
            self.requests.labels(refusal.status_code).inc()
            raise refusal from None
        self.requests.labels(200).inc()
        self.seconds.observe(time.perf_counter() - started)
        return reply


async def _unless_client_leaves(request: Request, job: Future[list[bytes]]) -> list[bytes]:
    """Call it once the body has been read."""

    async def wait_for_disconnect() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    results = asyncio.wrap_future(job)
    left = asyncio.create_task(wait_for_disconnect())
    either: list[asyncio.Future] = [results, left]
    try:
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if not results.done():
            raise ClientDisconnect
        return results.result()
    finally:
        left.cancel()
        results.cancel()  # which cancels the job too


def _refusal(error: Exception) -> HTTPException:
    if isinstance(error, HTTPException):
        return error
    if isinstance(error, Overloaded):
        return HTTPException(503, "the queue is full; try again shortly", {"Retry-After": "1"})
    if isinstance(error, ClientDisconnect):
        return HTTPException(CLIENT_LEFT, "the client disconnected")
    # Not the error's message, which may quote the text.
    log.error("Extraction failed: %s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
    return HTTPException(500, "extraction failed; the server's log says where")
