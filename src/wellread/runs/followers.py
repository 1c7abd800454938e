"""Following a run's events, whichever process runs it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from wellread.events import ACTIVE, Event, Settled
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

    async def follow(self, user: str, turn: str) -> AsyncIterator[Event]:
        bell = asyncio.Event()
        self._bells[bell] = turn
        seen = 0
        try:
            while True:
                bell.clear()
                status, events = await self._turns.events_after(user, turn, seen)
                seen = max(events, default=seen)
                for event in events.values():
                    yield event
                if status not in ACTIVE:
                    yield Settled(status=status)
                    return
                with suppress(TimeoutError):
                    await asyncio.wait_for(bell.wait(), POLL_SECONDS)
        finally:
            del self._bells[bell]
