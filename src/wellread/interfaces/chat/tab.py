"""One open browser tab. It follows its conversation's runs, and never owns them."""

import asyncio
import time
from collections.abc import Iterable, Mapping
from contextlib import aclosing
from typing import Any
from uuid import uuid4

from chainlit.element import ElementDict
from chainlit.emitter import ChainlitEmitter
from chainlit.session import WebsocketSession
from chainlit.step import StepDict

from wellread.assistant import Assistant
from wellread.errors import WellreadError
from wellread.events import ACTIVE
from wellread.interfaces.chat import pickers, view
from wellread.interfaces.chat.markup import MARKDOWN
from wellread.interfaces.chat.snapshots import snapshots
from wellread.storage.tables import now
from wellread.turn import Turn

# After an update a tab rests for as long as its browser needs, and for longer than we took.
DRAWN_CHARS_A_SECOND = 50_000
REST_FOR_WORK = 3
LONGEST_REST = 1


class Tab:
    def __init__(self, assistant: Assistant, session: WebsocketSession, user: str) -> None:
        self.session = session
        self.in_order = asyncio.Lock()
        self._assistant = assistant
        self._user = user
        self._emitter = ChainlitEmitter(session)
        self._following: dict[str, asyncio.Task[None]] = {}
        self._paused: set[str] = set()  # those whose plans wait, which leaves the tab free
        self._busy = False
        self._steps: dict[str, Mapping[str, StepDict | None]] = {}  # as sent, by turn and id
        self._elements: dict[str, ElementDict] = {}

    def shows(self, user: str, conversation: str) -> bool:
        return (self._user, self.session.thread_id) == (user, conversation)

    async def offer_pickers(self) -> None:
        """They stand as they did for the conversation's last question."""
        turns = await self._assistant.turns.of_conversation(self._user, self.session.thread_id)
        last = turns[-1].request if turns else None
        await self._emitter.set_modes(pickers.offered(self._assistant, last))

    async def ask(self, message: Mapping[str, Any]) -> Turn | None:
        """The new turn, if the message made one."""
        session, followed = self.session, set(self._following)
        try:
            mode, depth, model = pickers.read(message.get("modes"))
            turn = await self._assistant.ask(
                self._user,
                str(message.get("output") or ""),
                conversation=session.thread_id,
                mode=mode,
                model=model,
                depth=depth,
                review=self._assistant.settings.plan_review,
            )
        except WellreadError as error:
            await self._complain(error)
            return None
        if turn.id in followed:
            # It answered a plan. The card shows what was said, and would be pushed out of sight.
            await self._emitter.delete_step(StepDict(id=str(message.get("id"))))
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
        for turn in reversed(self._working):  # the queued ones first, or they would start
            await self._assistant.cancel(self._user, turn)

    def follow(self, turn: str, steps: Iterable[str] = ()) -> None:
        """`steps` are the ids of those that the history has put on the page."""
        if turn not in self._following:
            self._steps[turn] = dict.fromkeys(steps)
            self._following[turn] = asyncio.create_task(self._follow(turn))

    def close(self) -> None:
        for task in self._following.values():
            task.cancel()

    async def show(self, turn: Turn) -> int:
        """Sends what has changed, and gives its length. A step replaces the one with its id."""
        steps, elements = view.reply(turn, self._assistant)
        before = self._steps.get(turn.id, {})
        self._steps[turn.id] = after = {step["id"]: step for step in steps}
        for gone in before.keys() - after.keys():
            await self._emitter.delete_step(StepDict(id=gone))
        # Sections move down to make room for the summary. From the last up, none is ever absent.
        changed = [step for step in steps if step["id"] not in before]
        changed += [step for step in reversed(steps) if step != before.get(step["id"], step)]
        for step in changed:
            await self._emitter.send_step(step)
        for element in elements:
            if element != self._elements.get(element["id"]):
                self._elements[element["id"]] = element
                await self._emitter.send_element(element)
        return sum(len(step["output"]) for step in changed)

    @property
    def _working(self) -> list[str]:
        return [turn for turn in self._following if turn not in self._paused]

    async def _follow(self, id_: str) -> None:
        try:
            async with aclosing(snapshots(self._assistant, self._user, id_)) as turns:
                async for turn in turns:
                    (self._paused.add if turn.status == "planned" else self._paused.discard)(id_)
                    await self._tell_if_busy()
                    began = time.thread_time()
                    drawing = await self.show(turn) / DRAWN_CHARS_A_SECOND
                    work = time.thread_time() - began
                    if turn.status in ACTIVE:
                        await asyncio.sleep(min(max(drawing, work * REST_FOR_WORK), LONGEST_REST))
            if turn.request.decides:  # the message was the answer to an earlier turn's card
                await self.show(await self._assistant.turns.get(self._user, turn.request.decides))
        except WellreadError as error:
            await self._complain(error)
        finally:
            del self._following[id_]
        await self._tell_if_busy()

    async def _tell_if_busy(self) -> None:
        """A busy tab has a Stop button, and cannot send a message."""
        if self._busy != (busy := bool(self._working)):
            self._busy = busy
            await (self._emitter.task_start() if busy else self._emitter.task_end())

    async def _complain(self, error: WellreadError) -> None:
        step = StepDict(
            id=uuid4().hex,
            type="assistant_message",
            name=view.NAME,
            createdAt=now().isoformat(),
            output=MARKDOWN.notice(str(error)),
        )
        await self._emitter.send_step(step)
