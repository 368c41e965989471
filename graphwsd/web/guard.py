"""Keeps other sites, and requests that are too large, away from the page's server."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from graphwsd import limits

_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        async def refuse(status: int, why: str) -> None:
            await JSONResponse({"error": why}, status)(scope, receive, send_guarded)

        if why := _foreign(Headers(scope=scope), scope["path"]):
            return await refuse(403, why)
        body, more = bytearray(), True
        while more:  # counted as it comes, since a chunked body declares no length
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body += message.get("body", b"")
            more = message.get("more_body", False)
            if len(body) > limits.REQUEST_BYTES:
                return await refuse(413, f"The request is over {limits.REQUEST_BYTES:,} bytes. Use `graphwsd tag`.")
        unread = [{"type": "http.request", "body": bytes(body)}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return await self.app(scope, replay, send_guarded)


def _foreign(headers: Headers, path: str) -> str | None:
    """Why a request seems to come from another site. Any port will do as the Host's, so that a tunnel works."""
    host = headers.get("host", "")
    if not _LOOPBACK.fullmatch(host):
        return "This server answers only to 127.0.0.1 and localhost. Open the address that `graphwsd serve` printed."
    embedded = path.startswith("/api/") and headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    if embedded or headers.get("origin", f"http://{host}") != f"http://{host}":
        return "Pages of other sites may not use this server. Call it from its own page, or from a program."
    return None
