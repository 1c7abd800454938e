"""Logging in and out. A login is a row in the record, so logging out really ends it."""

from secrets import token_urlsafe
from typing import Annotated

from chainlit.auth import create_jwt, get_current_user
from chainlit.auth.cookie import clear_auth_cookie, get_token_from_cookies, set_auth_cookie
from chainlit.config import config
from chainlit.server import sio
from chainlit.session import WebsocketSession, ws_sessions_id
from chainlit.user import PersistedUser, User
from fastapi import APIRouter, Depends, Form, HTTPException, Request
from fastapi.responses import JSONResponse
from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from starlette.requests import cookie_parser

from wellread.assistant import Assistant

# The strict limit is on a name from one address, so that a stranger cannot lock its owner out.
FOR_NAME_AND_ADDRESS = parse("5/minute")
FOR_ADDRESS = parse("30 per 10 minutes")
FOR_NAME = parse("200/hour")

LoggedIn = Annotated[PersistedUser, Depends(get_current_user)]


def token_of(session: WebsocketSession) -> str:
    cookies = cookie_parser((session.environ or {}).get("HTTP_COOKIE", ""))
    return get_token_from_cookies(cookies) or ""


class Login:
    def __init__(self, assistant: Assistant) -> None:
        self._accounts = assistant.accounts
        self._behind_tls = (assistant.settings.public_url or "").startswith("https:")
        self._attempts = MovingWindowRateLimiter(MemoryStorage())

    def register(self, router: APIRouter) -> None:
        router.post("/login")(self.log_in)
        router.post("/logout")(self.log_out)
        # Its being set is what makes Chainlit require a login. Our route is the one that calls it.
        config.code.password_auth_callback = self._check

    async def log_in(
        self, request: Request, username: Annotated[str, Form()], password: Annotated[str, Form()]
    ) -> JSONResponse:
        address, name = request.client.host if request.client else "", username.strip()[:100]
        counts = [
            (FOR_NAME_AND_ADDRESS, f"{address} {name}"),
            (FOR_ADDRESS, address),
            (FOR_NAME, name),
        ]
        # Counted before the slow check, or many at once would all get through.
        if not all(self._attempts.hit(*count) for count in counts):
            raise HTTPException(429, "throttled", {"Retry-After": "60"})
        user = await self._check(username, password)
        if user is None:
            raise HTTPException(401, "credentialsSignin")
        for count in counts:
            self._attempts.clear(*count)

        token = create_jwt(user)
        await self._accounts.log_in(user.identifier, token)
        response = JSONResponse({"success": True})
        set_auth_cookie(request, response, token)
        if self._behind_tls or request.url.scheme == "https":
            response.headers["set-cookie"] += "; Secure"
        return response

    async def log_out(self, request: Request) -> JSONResponse:
        if token := get_token_from_cookies(request.cookies):
            await self._accounts.log_out(token)
            for session in list(ws_sessions_id.values()):
                if token_of(session) == token:
                    await sio.emit("reload", {}, to=session.socket_id)  # to the login page
                    await sio.disconnect(session.socket_id)
        response = JSONResponse({"success": True})
        clear_auth_cookie(request, response)
        return response

    async def _check(self, name: str, password: str) -> User | None:
        user = await self._accounts.check_password(name, password)
        # The nonce tells apart two logins that were made in the same second.
        return User(identifier=user.id, metadata={"nonce": token_urlsafe(16)}) if user else None
