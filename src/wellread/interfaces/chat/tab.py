"""One open browser tab. It follows its conversation's runs, and never owns them."""

import asyncio
from collections.abc import Sequence
from uuid import uuid4

from chainlit.emitter import ChainlitEmitter
from chainlit.session import WebsocketSession
from chainlit.step import StepDict

from wellread.assistant import Assistant
from wellread.errors import WellreadError
from wellread.events import Settled
from wellread.interfaces.chat import pickers, view
from wellread.storage.tables import now
from wellread.turn import Turn


class Tab:
    def __init__(self, assistant: Assistant, session: WebsocketSession, user: str) -> None:
        self.session = session
        self.in_order = asyncio.Lock()
        self._assistant = assistant
        self._user = user
        self._emitter = ChainlitEmitter(session)
        self._following: dict[str, asyncio.Task[None]] = {}

    def shows(self, user: str, conversation: str) -> bool:
        return (self._user, self.session.thread_id) == (user, conversation)

    async def offer_pickers(self) -> None:
        """They stand as they did for the conversation's last question."""
        turns = await self._assistant.turns.of_conversation(self._user, self.session.thread_id)
        last = turns[-1].request if turns else None
        await self._emitter.set_modes(pickers.offered(self._assistant.writers, last))

    async def ask(self, message: str, picked: object) -> Turn | None:
        session = self.session
        try:
            mode, model = pickers.read(picked)
            turn = await self._assistant.ask(
                self._user, message, conversation=session.thread_id, mode=mode, model=model
            )
        except WellreadError as error:
            await self._complain(error)
            return None
        if not session.has_first_interaction:
            session.has_first_interaction = True
            session.thread_id_to_resume = session.thread_id  # so a reconnection catches up
            first = {"interaction": turn.request.message, "thread_id": session.thread_id}
            await self._emitter.emit("first_interaction", first)
            await self._emitter.send_window_message({"begun": session.thread_id})
        self.follow(turn.id)
        return turn

    async def join(self, turn: Turn) -> None:
        """Shows a question that another tab asked in this conversation."""
        await self._emitter.send_step(view.question(turn))
        self.follow(turn.id)

    async def leave(self) -> None:
        await self._emitter.send_window_message({"deleted": self.session.thread_id})

    async def stop(self) -> None:
        for turn in reversed(list(self._following)):  # the queued ones first, or they would start
            await self._assistant.cancel(self._user, turn)

    def follow(self, turn: str) -> None:
        if turn not in self._following:
            self._following[turn] = asyncio.create_task(self._follow(turn))

    def close(self) -> None:
        for task in self._following.values():
            task.cancel()

    async def _follow(self, id_: str) -> None:
        turns = self._assistant.turns
        shown: list[StepDict] = []
        try:
            await self._emitter.task_start()
            turn = await turns.get(self._user, id_)
            async for event in self._assistant.follow(self._user, id_):
                settled = isinstance(event, Settled)
                turn = await turns.get(self._user, id_) if settled else turn.after(event)
                shown = await self.show(turn, shown)
        except WellreadError as error:
            await self._complain(error)
        finally:
            del self._following[id_]
        if not self._following:
            await self._emitter.task_end()

    async def show(self, turn: Turn, shown: Sequence[StepDict] = ()) -> list[StepDict]:
        """Sends what differs from `shown`. The browser replaces a step that has the same id."""
        steps = view.replies(turn)
        for step in steps:
            if step not in shown:
                await self._emitter.send_step(step)
        for element in view.elements(turn, self._assistant):
            await self._emitter.send_element(element)
        return steps

    async def _complain(self, error: WellreadError) -> None:
        step = StepDict(
            id=uuid4().hex,
            type="assistant_message",
            name=view.NAME,
            createdAt=now().isoformat(),
            output=view.MARKDOWN.notice(str(error)),
        )
        await self._emitter.send_step(step)
