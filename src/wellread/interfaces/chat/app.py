"""Chainlit's own app, with our guard, login, page, history and handlers put into it."""

import logging
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from chainlit.config import config
from chainlit.server import app
from fastapi import APIRouter, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from wellread.assistant import Assistant
from wellread.errors import NotFoundError, UsageError, WellreadError
from wellread.interfaces.chat.browser import add_browser
from wellread.interfaces.chat.cards import add_cards
from wellread.interfaces.chat.evidence import add_evidence
from wellread.interfaces.chat.guard import Guard
from wellread.interfaces.chat.handlers import Handlers
from wellread.interfaces.chat.history import History
from wellread.interfaces.chat.login import Login
from wellread.interfaces.chat.notes import add_notes
from wellread.interfaces.chat.page import add_page
from wellread.interfaces.chat.plans import add_plans
from wellread.text import clean

_STATUSES = {NotFoundError: 404, UsageError: 400}


def build_app(assistant: Assistant, host: str, port: int) -> FastAPI:
    settings, prefix = assistant.settings, config.run.root_path
    # Chainlit reads its secret from the environment, and checks it before the app starts.
    os.environ["CHAINLIT_AUTH_SECRET"] = assistant.accounts.signing_secret()
    # It warns on each page load that chainlit.md has no translation.
    logging.getLogger("chainlit").setLevel(logging.ERROR)
    handlers = Handlers(assistant)
    config.code.data_layer = lambda: History(assistant, handlers.deleted)

    ours = APIRouter(prefix=prefix)
    Login(assistant).register(ours)
    handlers.register(ours)
    add_page(ours)
    add_evidence(ours, assistant)
    add_plans(ours, assistant)
    add_cards(ours, assistant, handlers.show)
    add_notes(ours, assistant, handlers.show)
    add_browser(ours)
    theirs = list(app.router.routes)
    app.router.routes.clear()
    app.include_router(ours)  # the first route that matches wins
    app.router.routes.extend(theirs)
    app.add_middleware(Guard, assistant=assistant, prefix=prefix, host=host)

    @app.exception_handler(WellreadError)
    async def explain(_: Request, error: WellreadError) -> JSONResponse:
        return JSONResponse({"detail": str(error)}, _STATUSES.get(type(error), 503))

    @app.exception_handler(RequestValidationError)
    async def refuse(_: Request, error: RequestValidationError) -> JSONResponse:
        """FastAPI's own reply is no sentence, and echoes input that may not be encodable."""
        fault = error.errors()[0]
        detail = f"That request is not valid ({fault['loc'][-1]}): {fault['msg']}."
        return JSONResponse({"detail": clean(detail)}, 422)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        admin, password = await assistant.accounts.secure_admin()
        if password:
            login = f"Log in as {admin.name} with the password {password} (shown only this once)."
        elif settings.admin_pass:
            login = f"Log in as {admin.name} with the password in ADMIN_PASS."
        else:
            login = f"Log in as {admin.name}. If you have lost the password, set ADMIN_PASS."
        model = (
            assistant.services.author().model or "none, so answers are quoted from their sources"
        )
        shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(
            host, f"[{host}]" if ":" in host else host
        )
        address = settings.public_url or f"http://{shown}:{port}{prefix}"
        async with assistant:
            lines = [f"Wellread is ready at {address}/", login, f"Model: {model}.", *settings.hints]
            print("\n".join(lines), flush=True)
            yield

    app.router.lifespan_context = lifespan
    return app
