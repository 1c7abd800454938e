"""Following a turn at the pace of its reader."""

import asyncio
from collections.abc import AsyncGenerator

from wellread.assistant import Assistant
from wellread.events import Resumed, Settled
from wellread.turn import Turn


async def snapshots(assistant: Assistant, user: str, id_: str) -> AsyncGenerator[Turn]:
    """The turn as it stands whenever it has changed. Events that came meanwhile count as one."""
    turn = await assistant.turns.get(user, id_)
    changed = asyncio.Event()

    async def keep_up() -> None:
        nonlocal turn
        async for event in assistant.follow(user, id_):
            if isinstance(event, Resumed | Settled):  # no event carries a review or a report
                turn = await assistant.turns.get(user, id_)
            else:
                turn = turn.after(event)
            changed.set()

    reading = asyncio.create_task(keep_up())
    reading.add_done_callback(lambda _: changed.set())
    try:
        while not reading.done():
            yield turn
            await changed.wait()
            changed.clear()
        reading.result()
        yield turn
    finally:
        reading.cancel()
