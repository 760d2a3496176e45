"""Bind, compile, listen, and on SIGTERM finish the requests in hand."""

import logging
import signal
import socket
from collections.abc import Callable, Collection
from typing import cast

import uvicorn

from eventx_jax.errors import EventXError
from eventx_jax.extractor import Extractor
from eventx_jax.extractor import load as load_events
from eventx_jax.models.router import Router
from eventx_jax.server.app import build_app
from eventx_jax.server.connections import TimedConnection
from eventx_jax.server.on_demand import Model, OnDemand
from eventx_jax.server.requests import is_loopback
from eventx_jax.text.language import Language

DRAIN_SECONDS = 120

log = logging.getLogger(__name__)


def build_server(extractor: Model, token: str | None, incidents: Model | None = None) -> uvicorn.Server:
    config = uvicorn.Config(
        build_app(extractor, token, incidents),
        http=TimedConnection,
        ws="none",  # an upgrade would take the connection out of its timer's hands
        log_level="warning",
        access_log=False,  # a URL can hold text
        timeout_graceful_shutdown=DRAIN_SECONDS,
    )
    return uvicorn.Server(config)


def serve(
    load: Callable[[], Extractor],
    host: str,
    port: int,
    token: str | None,
    finds_incidents: bool = False,
    ready: Collection[Language] = (),
) -> None:
    """`load` gives a model of events, or one that `finds_incidents`. The other routes use a shipped model.

    If it has a model for each language, those for the `ready` ones are compiled first, and the rest when needed.
    """
    if not (token or is_loopback(host)):
        raise EventXError(
            f"--host {host} lets other machines in, so it needs a token: set EVENTX_TOKEN to a long secret"
        )
    # Naming the protocol makes asyncio turn off Nagle's algorithm, which would add 40 ms to each reply.
    with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, proto=socket.IPPROTO_TCP) as listener:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            listener.bind((host, port))
        except (OSError, OverflowError) as error:
            raise EventXError(
                f"cannot listen on {host}, port {port} ({error}); pass another --port or --host"
            ) from None
        extractor = load()
        log.info("Compiling the model")
        cast(Router, extractor.finder).warm_up(ready)
        if finds_incidents:
            server = build_server(OnDemand(load_events), token, incidents=extractor)
        else:
            server = build_server(extractor, token)
        # Once it has drained, uvicorn raises the signal again. This handler makes that a clean exit.
        signal.signal(signal.SIGTERM, server.handle_exit)
        listener.listen(server.config.backlog)
        log.info("Listening on http://%s:%d", f"[{host}]" if ":" in host else host, listener.getsockname()[1])
        server.run([listener])
