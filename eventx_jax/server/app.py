"""The routes."""

import asyncio
from importlib.metadata import version
from typing import Annotated

import prometheus_client as prometheus
from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.security import HTTPBearer
from fastapi_offline import FastAPIOffline

from eventx_jax.extractor import load_incidents
from eventx_jax.formats.notes import Notes
from eventx_jax.render.page import server_page
from eventx_jax.server import schema
from eventx_jax.server.files import Upload
from eventx_jax.server.incidents import merged_reply, reports
from eventx_jax.server.on_demand import Model, OnDemand
from eventx_jax.server.page import Submission, Wanted
from eventx_jax.server.requests import authorize, batch_documents, parse_json, to_documents
from eventx_jax.server.service import INCIDENTS, Service

JSON = "application/json"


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

    @app.post("/page/{wanted}", include_in_schema=False)
    async def for_page(request: Request, wanted: Wanted) -> Response:
        async def work() -> Response:
            authorize(request, token)
            loop, submission = asyncio.get_running_loop(), Submission(wanted)
            async with service.bodies.read(request) as body:
                documents = await loop.run_in_executor(service.files, submission.documents, body)
                results = await service.extract(request, documents, INCIDENTS if wanted == "incidents" else "")
                reply = await loop.run_in_executor(service.merging, submission.reply, results)
                return Response(reply, media_type=JSON)

        return await service.counted(work)

    app.openapi().setdefault("components", {})["schemas"] = schema.COMPONENTS
    return app
