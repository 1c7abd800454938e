"""Runs turns in this process, each in a task of its own that no interface owns."""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from wellread.errors import StorageError, WellreadError
from wellread.events import Status
from wellread.runs.driver import Driver
from wellread.runs.followers import Followers
from wellread.runs.ledger import Ledger
from wellread.storage.journal import RunLostError

T = TypeVar("T")

HEARTBEAT_SECONDS = 1
QUEUE_SECONDS = 0.1
UNEXPECTED = "Wellread met an unexpected error. Ask again; the server's log has the details."

log = logging.getLogger(__name__)


class Runner:
    def __init__(self, ledger: Ledger, driver: Driver, followers: Followers) -> None:
        self.ledger = ledger
        self._driver = driver
        self._followers = followers
        self._runs: dict[asyncio.Task[None], tuple[str, str]] = {}
        # By task, since a turn's next run can start before its last one has tidied up.
        self._work: dict[asyncio.Task[Any], str] = {}

    def start(self, user: str, turn: str) -> None:
        """For a run that the ledger has just given to this process."""
        task = asyncio.create_task(self._run(user, turn))
        self._runs[task] = user, turn
        task.add_done_callback(self._runs.pop)

    async def cancel(self, user: str, turn: str, *, or_plan: bool = True) -> None:
        if not await self.ledger.cancel(user, turn, or_plan=or_plan):
            return
        here = [work for work, its in self._work.items() if its == turn]
        for work in here:
            work.cancel()  # another process's run learns of it at its next heartbeat
        self._followers.wake(turn)
        if not here:
            await self._tidy(turn)  # its process may be dead

    async def attend(self, turn: str, job: Coroutine[Any, Any, T]) -> T:
        """Does the job under a heartbeat. Its failure is the run's; RunLostError means stopped."""
        work = asyncio.create_task(job)
        self._work[work] = turn
        try:
            while not (await asyncio.wait([work], timeout=HEARTBEAT_SECONDS))[0]:
                if not await self.ledger.beat(turn):
                    work.cancel()
            if work.cancelled():
                raise RunLostError
            return work.result()
        except RunLostError:
            raise
        except Exception as error:
            if not isinstance(error, WellreadError):
                log.exception("A run failed.")
            message = str(error) if isinstance(error, WellreadError) else UNEXPECTED
            await self.ledger.settle(turn, "failed", message)
            raise WellreadError(message) from error
        finally:
            del self._work[work]
            work.cancel()
            await asyncio.gather(work, return_exceptions=True)

    async def stand_by(self) -> None:
        """A server's standing job: the runs that others dropped, and the plans that are due."""
        while True:
            try:
                await self.resume_abandoned_once()
                for turn, user in (await self.ledger.due()).items():
                    if await self.ledger.start_due(turn):
                        self.start(user, turn)
            except StorageError as error:
                log.warning("%s", error)
            await asyncio.sleep(HEARTBEAT_SECONDS)

    async def resume_abandoned_once(self) -> None:
        alive = [turn for _, turn in self._runs.values()]
        if await self.ledger.any_abandoned(alive):
            for turn in await self.ledger.give_up(alive):
                await self._tidy(turn)
            for turn, user in (await self.ledger.adopt(alive)).items():
                self.start(user, turn)

    async def close(self, *, hand_over: bool) -> None:
        """Ends this process's runs: for the next server to resume, or for good."""
        await asyncio.sleep(0)  # a run that was only just started has no work to cancel yet
        runs = dict(self._runs)
        for work in self._work:
            work.cancel()
        await asyncio.gather(*runs, return_exceptions=True)
        with suppress(StorageError):
            for user, turn in runs.values():
                if not hand_over:
                    await self.cancel(user, turn, or_plan=False)  # which can wait for the chat
                await self.ledger.release(turn)

    async def _run(self, user: str, turn: str) -> None:
        with suppress(RunLostError, WellreadError):
            await self.ledger.settle(turn, await self.attend(turn, self._advance(user, turn)))
        self._followers.wake(turn)
        await self._tidy(turn)

    async def _tidy(self, turn: str) -> None:
        try:
            if await self.ledger.is_over(turn):
                await self._driver.forget(turn)
        except Exception as error:  # noqa: BLE001 - the turn is whole without this
            log.warning("A turn's checkpoints could not be removed. %s", error)

    async def _advance(self, user: str, turn: str) -> Status:
        while not await self.ledger.begin(turn):  # noqa: ASYNC110 - the run ahead may be elsewhere
            await asyncio.sleep(QUEUE_SECONDS)
        return await self._driver.advance(user, turn, await self.ledger.decision(turn))
