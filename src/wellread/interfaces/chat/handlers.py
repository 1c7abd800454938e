"""What the browser sends from the chat, passed on to the right tabs."""

from typing import Annotated, Any

from chainlit import socket as stock
from chainlit.chat_context import chat_contexts
from chainlit.config import config
from chainlit.server import sio
from chainlit.session import WebsocketSession
from chainlit.types import Starter
from chainlit.user_session import user_sessions
from fastapi import APIRouter, Body

from wellread.assistant import Assistant
from wellread.interfaces.chat.ids import IdInBody
from wellread.interfaces.chat.login import LoggedIn, token_of
from wellread.interfaces.chat.tab import Tab
from wellread.turn import Turn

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

    def register(self, router: APIRouter) -> None:
        # Chainlit's own handler would tie a run to its tab, and could reorder two quick messages.
        sio.handlers["/"] = {
            "connect": stock.connect,
            "clear_session": stock.clean_session,
            "connection_successful": self._connected,
            "client_message": self._message,
            "stop": self._stop,
            "disconnect": self._disconnected,
        }
        router.post("/rate")(self._rate)
        config.code.set_starters = _starters
        # Chainlit looks for these two to know that there is an app, and that it has a history.
        config.code.on_message = config.code.on_chat_resume = _nothing

    async def deleted(self, user: str, conversation: str) -> None:
        """Even the tab that deletes a conversation opens it again first, and would stay there."""
        for tab in self._showing(user, conversation):
            await tab.leave()

    async def show(self, turn: Turn) -> None:
        for tab in self._showing(turn.user, turn.conversation):
            await tab.show(turn)

    def _tab(self, sid: str) -> Tab:
        if sid not in self._tabs:
            session = WebsocketSession.require(sid)
            assert session.user  # `connect` refuses anybody else
            self._tabs[sid] = Tab(self._assistant, session, session.user.identifier)
        return self._tabs[sid]

    def _showing(self, user: str, conversation: str) -> list[Tab]:
        return [tab for tab in self._tabs.values() if tab.shows(user, conversation)]

    async def _connected(self, sid: str) -> None:
        tab = self._tab(sid)
        async with tab.in_order:
            await stock.connection_successful(sid)
            await tab.offer_pickers()
            chat_contexts.pop(tab.session.id, None)  # a copy of the history, which it never frees
            unfinished = user_sessions.get(tab.session.id, {}).pop("unfinished", {})
            for turn, steps in unfinished.items():
                tab.follow(turn, steps)

    async def _message(self, sid: str, payload: dict[str, Any]) -> None:
        tab, message = self._tab(sid), payload["message"]
        async with tab.in_order:
            # A socket stays open after its login has run out.
            if not await self._assistant.accounts.is_logged_in(token_of(tab.session)):
                await sio.emit("reload", {}, to=sid)
            elif turn := await tab.ask(message):
                for other in self._showing(turn.user, turn.conversation):
                    if other is not tab:
                        await other.join(turn)

    async def _stop(self, sid: str) -> None:
        tab = self._tab(sid)
        async with tab.in_order:
            await tab.stop()

    async def _rate(
        self,
        user: LoggedIn,
        turn: IdInBody,
        helpful: Annotated[bool | None, Body()] = None,
        comment: Annotated[str, Body()] = "",
    ) -> None:
        await self._assistant.turns.rate(user.identifier, turn, helpful, comment)
        await self.show(await self._assistant.turns.get(user.identifier, turn))

    async def _disconnected(self, sid: str, *_: object) -> None:
        if tab := self._tabs.pop(sid, None):
            async with tab.in_order:
                tab.close()
        await stock.disconnect(sid)


async def _starters(*_: object) -> list[Starter]:
    return [Starter(label=question, message=question) for question in STARTERS]


async def _nothing(*_: object) -> None:
    pass
