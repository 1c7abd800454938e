"""What the browser sends over its socket, passed on to the right tab."""

from typing import Any

from chainlit import socket as stock
from chainlit.action import Action
from chainlit.config import config
from chainlit.context import context
from chainlit.server import sio
from chainlit.session import WebsocketSession
from chainlit.types import Starter
from chainlit.user_session import user_sessions

from wellread.assistant import Assistant
from wellread.interfaces.chat.login import token_of
from wellread.interfaces.chat.tab import Tab

STARTERS = [
    "How does a heat pump work in cold weather?",
    "What is the latest news on solid-state batteries?",
    "Compare PostgreSQL and SQLite for a small web app",
    "Write an in-depth report on what causes inflation",
]


class Handlers:
    def __init__(self, assistant: Assistant) -> None:
        self._assistant = assistant
        self._tabs: dict[str, Tab] = {}  # by socket

    def register(self) -> None:
        # Chainlit's own handler would tie a run to its tab, and could reorder two quick messages.
        sio.handlers["/"] = {
            "connect": stock.connect,
            "clear_session": stock.clean_session,
            "connection_successful": self._connected,
            "client_message": self._message,
            "stop": self._stop,
            "disconnect": self._disconnected,
        }
        config.code.action_callbacks["decide"] = self._decide
        config.code.set_starters = _starters
        # Chainlit looks for these two to know that there is an app, and that it has a history.
        config.code.on_message = config.code.on_chat_resume = _nothing

    def _tab(self, sid: str) -> Tab:
        if sid not in self._tabs:
            session = WebsocketSession.require(sid)
            assert session.user  # `connect` refuses anybody else
            self._tabs[sid] = Tab(self._assistant, session, session.user.identifier)
        return self._tabs[sid]

    async def _connected(self, sid: str) -> None:
        tab = self._tab(sid)
        async with tab.in_order:
            await stock.connection_successful(sid)
            for turn in user_sessions.get(tab.session.id, {}).pop("active", []):
                tab.follow(turn)

    async def _message(self, sid: str, payload: dict[str, Any]) -> None:
        tab = self._tab(sid)
        async with tab.in_order:
            # A socket stays open after its login has run out.
            if await self._assistant.accounts.is_logged_in(token_of(tab.session)):
                await tab.ask(str(payload["message"].get("output") or ""))
            else:
                await sio.emit("reload", {}, to=sid)

    async def _stop(self, sid: str) -> None:
        tab = self._tab(sid)
        async with tab.in_order:
            await tab.stop()

    async def _decide(self, action: Action) -> None:
        assert isinstance(context.session, WebsocketSession)
        turn, remember = action.payload.get("turn"), action.payload.get("remember")
        if isinstance(turn, str) and turn.isalnum() and isinstance(remember, bool):
            await self._tab(context.session.socket_id).decide(turn, remember)

    async def _disconnected(self, sid: str, *_: object) -> None:
        if tab := self._tabs.pop(sid, None):
            async with tab.in_order:
                tab.close()
        await stock.disconnect(sid)


async def _starters(*_: object) -> list[Starter]:
    return [Starter(label=question, message=question) for question in STARTERS]


async def _nothing(*_: object) -> None:
    pass
