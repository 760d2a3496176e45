"""The routes and their metrics."""

import asyncio
import logging
import time
import traceback
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from importlib.metadata import version
from typing import Annotated

import prometheus_client as prometheus
from fastapi import Depends, FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.security import HTTPBearer
from fastapi_offline import FastAPIOffline
from starlette.requests import ClientDisconnect

from eventx_jax.document import Document
from eventx_jax.extractor import load_incidents
from eventx_jax.formats.notes import Notes
from eventx_jax.render.page import server_page
from eventx_jax.server import schema
from eventx_jax.server.batcher import Lane, Overloaded
from eventx_jax.server.files import Upload
from eventx_jax.server.incidents import merged_reply, reports
from eventx_jax.server.on_demand import Model, OnDemand
from eventx_jax.server.requests import Bodies, authorize, batch_documents, parse_json, to_documents
from eventx_jax.text.groups import cost

# A request over this many characters takes a lane of its own, so that short ones never wait behind it.
LARGE = 16_000
SMALL_ROOM, LARGE_ROOM = 500_000, 4_000_000  # characters that may wait
BODY_ROOM = 256_000_000  # bytes, of all the requests in hand
INCIDENTS = "incidents_"  # begins the names of that model's lanes
JSON = "application/json"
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


def build_app(extractor: Model, token: str | None = None, incidents: Model | None = None) -> FastAPI:
    """`extractor` finds events. Without `incidents`, the shipped model finds those."""
    service = Service(extractor, incidents or OnDemand(load_incidents))
    app = FastAPIOffline(
        title="EventX", version=version("eventx-jax"), redoc_url=None, swagger_ui_parameters={"validatorUrl": None}
    )
    described = [Depends(HTTPBearer(auto_error=False))] if token else []  # gives the OpenAPI page its Authorize button

    @app.post("/incidents", openapi_extra=schema.incidents_operation(), dependencies=described)
    async def find_incidents(request: Request) -> Response:
        """One row for each real incident that these documents report."""

        async def work() -> Response:
            authorize(request, token)
            loop, notes = asyncio.get_running_loop(), Notes(quiet=True)
            async with service.bodies.read(request) as body:
                documents = await loop.run_in_executor(service.merging, reports, body, notes)
                results = await service.extract(request, documents, INCIDENTS)
                reply = await loop.run_in_executor(service.merging, merged_reply, results, notes)
                return Response(reply, media_type=JSON)

        return await service.counted(work)

    @app.post("/extract", openapi_extra=schema.operation(batch=False), dependencies=described)
    async def extract(request: Request) -> Response:
        """The events in one document."""

        async def work() -> Response:
            authorize(request, token)
            async with service.bodies.read(request) as body:
                [result] = await service.extract(request, to_documents([parse_json(body)], batch=False))
                return Response(result, media_type=JSON)

        return await service.counted(work)

    @app.post("/extract/batch", openapi_extra=schema.operation(batch=True), dependencies=described)
    async def extract_batch(request: Request) -> Response:
        """The events in several documents, in their order."""

        async def work() -> Response:
            authorize(request, token)
            async with service.bodies.read(request) as body:
                results = await service.extract(request, batch_documents(body))
                return Response(b'{"documents": [%b]}' % b", ".join(results), media_type=JSON)

        return await service.counted(work)

    @app.post("/extract/file", openapi_extra=schema.file_operation(), dependencies=described)
    async def extract_file(request: Request, upload: Annotated[Upload, Depends()]) -> Response:
        """The events in a file of any format, which is the body."""

        async def work() -> Response:
            authorize(request, token)
            loop = asyncio.get_running_loop()
            async with service.bodies.read(request) as body:
                documents = await loop.run_in_executor(service.files, upload.documents, body)
                results = await service.extract(request, documents)
                return await loop.run_in_executor(service.files, upload.reply, results)

        return await service.counted(work)

    @app.exception_handler(RequestValidationError)
    async def bad_option(request: Request, error: RequestValidationError) -> Response:
        """As every other error is worded."""
        problems = (f"{each['loc'][-1]}: {each['msg']}" for each in error.errors())
        return JSONResponse({"detail": "; ".join(problems)}, 422)

    @app.get("/health")
    async def health() -> dict[str, str]:
        """Answers once the model is compiled. It needs no token."""
        return {"status": "ok"}

    @app.get(
        "/metrics",
        response_class=Response,
        responses={code: {"description": schema.ERRORS[code]} for code in (401, 403)},
        dependencies=described,
    )
    async def metrics(request: Request) -> Response:
        """For Prometheus."""
        authorize(request, token)
        return Response(prometheus.generate_latest(service.registry), media_type=prometheus.CONTENT_TYPE_LATEST)

    @app.get("/", include_in_schema=False)
    async def page() -> HTMLResponse:
        return HTMLResponse(server_page())

    app.openapi().setdefault("components", {})["schemas"] = schema.COMPONENTS
    return app
