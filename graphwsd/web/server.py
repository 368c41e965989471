"""Runs the page's server on loopback."""

import socket

import uvicorn
from starlette.types import ASGIApp

from graphwsd.errors import InputError
from graphwsd.progress import log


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
