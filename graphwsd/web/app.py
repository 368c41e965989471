"""The server of the page and its JSON API, on loopback."""

import mimetypes
import socket
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from graphwsd.errors import GraphwsdError, InputError
from graphwsd.files import encodable
from graphwsd.graph.client import Graph
from graphwsd.graph.sources import WORDNET
from graphwsd.progress import log
from graphwsd.web.guard import TOO_LARGE, Guard
from graphwsd.web.routes import router

_TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml"}


def make_app(graph: Graph, token: str, lexicon: str = WORDNET) -> FastAPI:
    """Every request to the API must carry `token`. `lexicon` is the one for requests that name none."""
    for ending, kind in _TYPES.items():  # Windows's registry may say otherwise, and a browser then runs no script
        mimetypes.add_type(kind, ending)
    app = FastAPI(title="graphwsd", openapi_url="/api/openapi.json", docs_url=None, redoc_url=None)
    app.state.graph, app.state.lexicon = graph, lexicon
    app.include_router(router)
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    app.add_middleware(Guard, token)
    for error in (GraphwsdError, RequestValidationError, HTTPException):
        app.add_exception_handler(error, _refusal)
    return app


def _refusal(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        faults = "; ".join(f"{'.'.join(map(str, one['loc']))}: {one['msg']}" for one in error.errors())
        status, why = 400, f"{faults}. /api/openapi.json describes each request."
    elif isinstance(error, HTTPException) and error.status_code == 413:
        status, why = 413, TOO_LARGE
    elif isinstance(error, HTTPException):
        status, why = error.status_code, f"{error.detail}. /api/openapi.json lists what this server answers."
    else:
        status, why = 400 if isinstance(error, InputError) else 503, str(error)
    return JSONResponse({"error": encodable(why)}, status)


def listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server(("127.0.0.1", port))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # else each answer waits 40 ms for an ACK
        return listener
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (")[0]
        raise InputError(f"Cannot serve on port {port}: {cause}. Choose another with --port.") from None


def server_for(app: ASGIApp) -> uvicorn.Server:
    settings = uvicorn.Config(app, log_level="warning", ws="none", proxy_headers=False, timeout_graceful_shutdown=2)
    return uvicorn.Server(settings)


def run(app: ASGIApp, listener: socket.socket, token: str) -> None:
    log.info("Serving on http://%s:%d/?token=%s (Ctrl-C stops it).", *listener.getsockname(), token)
    server_for(app).run([listener])
