"""Keeps other users, other sites, and requests that are too large, away from the page's server."""

import re
import secrets

from starlette.datastructures import Headers, MutableHeaders, QueryParams
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from graphwsd import limits

_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
_NO_TOKEN = (
    "This server needs its token. Open the whole address that `graphwsd serve` printed. A program sends the header "
    "`Authorization: Bearer TOKEN`, with the token from `graphwsd serve --print-token`."
)
TOO_LARGE = f"The request is over {limits.REQUEST_BYTES:,} bytes. Use `graphwsd tag`."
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
    def __init__(self, app: ASGIApp, token: str) -> None:
        self.app, self._token = app, token.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        async def refuse(status: int, why: str) -> None:
            challenge = {"WWW-Authenticate": "Bearer"} if status == 401 else None
            await JSONResponse({"error": why}, status, challenge)(scope, receive, send_guarded)

        if why := _foreign(Headers(scope=scope), scope["path"]):
            return await refuse(403, why)
        if _is_api(scope["path"]) and not secrets.compare_digest(_offered(scope).encode(), self._token):
            return await refuse(401, _NO_TOKEN)
        if int(Headers(scope=scope).get("content-length", 0)) > limits.REQUEST_BYTES:
            return await refuse(413, TOO_LARGE)  # Starlette would answer this one in plain text
        return await RequestBodyLimitMiddleware(self.app, limits.REQUEST_BYTES)(scope, receive, send_guarded)


def _is_api(path: str) -> bool:
    """All else is the page's own files, which are the same for everyone."""
    return path.startswith("/api/")


def _offered(scope: Scope) -> str:
    """The request's token. A cookie would not do: browsers send one to every port of a host, whoever listens there."""
    scheme, _, token = Headers(scope=scope).get("authorization", "").partition(" ")
    return (
        token.strip() if scheme.lower() in ("bearer", "token") else QueryParams(scope["query_string"]).get("token", "")
    )


def _foreign(headers: Headers, path: str) -> str | None:
    """Why a request seems to come from another site. Any port will do as the Host's, so that a tunnel works."""
    host = headers.get("host", "")
    if not _LOOPBACK.fullmatch(host):
        return "This server answers only to 127.0.0.1 and localhost. Open the address that `graphwsd serve` printed."
    embedded = _is_api(path) and headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    if embedded or headers.get("origin", f"http://{host}") != f"http://{host}":
        return "Pages of other sites may not use this server. Call it from its own page, or from a program."
    return None
