"""Rejects every request that does not come from the page that this process opened.

The token is the first segment of every path. A cookie would also be sent to other servers on this computer.
"""

from secrets import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = "127.0.0.1"
_SECURITY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class AccessControlMiddleware:
    """Passes to `app` only the same-origin requests to `port` whose path starts with `token`."""

    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self._app = app
        self._hosts = [f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")]
        self._token = token.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_SECURITY_HEADERS)
            await send(message)

        reason = self._get_rejection_reason(scope)
        await (PlainTextResponse(reason, 403) if reason else self._app)(scope, receive, send_with_headers)

    def _get_rejection_reason(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if host not in self._hosts or headers.get("origin", f"http://{host}") != f"http://{host}":
            return "The studio accepts requests only from its own page, on this computer."
        if not compare_digest(scope["raw_path"][1:].partition(b"/")[0], self._token):
            return "Open the complete address that printkit studio printed. It is different each time."
        return None
