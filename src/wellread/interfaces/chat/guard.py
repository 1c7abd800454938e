"""What every request must pass before Chainlit sees it."""

import re
import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from chainlit.auth.cookie import get_token_from_cookies
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wellread.assistant import Assistant

BODY_BYTES = 1_000_000
HEADERS = {
    # Chainlit compiles the card in the browser, which takes eval. No other origin is allowed.
    "Content-Security-Policy": (
        "default-src 'self'; script-src 'self' 'unsafe-inline' 'unsafe-eval'; "
        "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; font-src 'self' data:; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

# Any other route is closed: uploads, sharing, element editing, MCP, and other ways to log in.
_OPEN = re.compile(
    r"GET /(|login|thread/[^/]+|(assets|public|avatars)/.+|favicon|logo|health"
    r"|auth/config|project/translations)|POST /(login|logout)"
)
_LOGGED_IN = re.compile(
    r"GET /(user|project/settings|project/thread/[^/]+|evidence/.+)|(GET|POST) /ws/socket\.io/?"
    r"|POST /(set-session-cookie|project/threads|decide|reopen|rate|plan/(hold|review|cancel))"
    r"|(PUT|DELETE) /project/thread|(GET|PUT) /cards/[^/]+"
    r"|GET /(memory(/[^/]*)?|reports|notes|notes/[^/]+/history)|(GET|PUT|DELETE) /notes/[^/]+"
    r"|POST /notes(/[^/]+/(preview|refresh))?"
)


class Guard:
    def __init__(self, app: ASGIApp, assistant: Assistant, prefix: str, host: str) -> None:
        self._app = app
        self._accounts = assistant.accounts
        self._prefix = prefix
        self._public = urlsplit(assistant.settings.public_url or "")
        self._names = {
            "localhost",
            host.lower(),
            socket.gethostname().lower(),
            self._public.hostname,
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        if not scope["path"].startswith(self._prefix + "/"):  # a proxy may strip the prefix
            scope["path"] = self._prefix + ("/" if scope["path"] == self._prefix else scope["path"])

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        request = HTTPConnection(scope)
        if (refusal := await self._refusal(request)) is None:
            return await self._app(scope, receive, send_with_headers)
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close", "code": 1008})
        status, detail = refusal
        response: Response = JSONResponse({"detail": detail}, status)
        if status == 401 and "text/html" in request.headers.get("accept", ""):  # a bookmarked page
            response = RedirectResponse(f"{self._prefix}/login", 303)
        return await response(scope, receive, send_with_headers)

    async def _refusal(self, request: HTTPConnection) -> tuple[int, str] | None:
        headers = request.headers
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            return 400, "This is not the chat's address. To use it, set WELLREAD_URL to it."
        public = f"{self._public.scheme}://{self._public.netloc}"
        if headers.get("origin", public).lower() not in (
            f"http://{host}",
            f"https://{host}",
            public,
        ):
            return 403, "Requests from other sites are refused. Behind a proxy, set WELLREAD_URL."
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > BODY_BYTES:
            return 413, "The request is too large, or does not say its length."
        path = request.scope["path"].removeprefix(self._prefix)
        route = f"{request.scope.get('method', 'GET')} {path}"
        if _OPEN.fullmatch(route) and request.scope["type"] == "http":
            return None
        if not _LOGGED_IN.fullmatch(route):
            return 404, "Not found."
        token = get_token_from_cookies(request.cookies)
        return (
            None if token and await self._accounts.is_logged_in(token) else (401, "Log in first.")
        )

    def _is_ours(self, host: str) -> bool:
        """Another site can point its own name at this server, but not an IP address."""
        name = re.sub(r":\d+$", "", host).strip("[]")
        try:
            ip_address(name)
        except ValueError:
            return name in self._names
        return True
