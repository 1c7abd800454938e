"""Following a run's events, whichever process runs it."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import suppress

from wellread.events import ACTIVE, Event, Paused, Resumed, Settled
from wellread.storage.turns import Turns

POLL_SECONDS = 0.25  # for runs in other processes; those in this one wake their followers


class Followers:
    def __init__(self, turns: Turns) -> None:
        self._turns = turns
        self._bells: dict[asyncio.Event, str] = {}

    def wake(self, turn: str) -> None:
        for bell, followed in self._bells.items():
            if followed == turn:
                bell.set()

    async def follow(self, user: str, turn: str) -> AsyncGenerator[Event]:
        bell = asyncio.Event()
        self._bells[bell] = turn
        seen = 0
        pause: Paused | None = None
        try:
            while True:
                bell.clear()
                status, starts, events = await self._turns.events_after(user, turn, seen)
                seen = max(events, default=seen)
                if pause and (events or status in ACTIVE):
                    pause = None
                    yield Resumed()
                for event in events.values():
                    yield event
                if status == "planned":
                    if pause != (pause := Paused(starts=starts)):
                        yield pause
                elif status not in ACTIVE:
                    yield Settled(status=status)
                    return
                with suppress(TimeoutError):
                    await asyncio.wait_for(bell.wait(), POLL_SECONDS)
        finally:
            del self._bells[bell]
