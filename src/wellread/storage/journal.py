"""What a run writes as it goes. Only the run's present owner can write."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from datetime import datetime
from typing import TypeVar

from pydantic import BaseModel
from sqlalchemy import Connection, delete, insert, select, update

from wellread.events import Drafted, Stepped, Told
from wellread.report.model import Passage, Report
from wellread.storage.database import Database, Store, insert_new, reads, writes
from wellread.storage.tables import calls, events, now, passages, reports, turns
from wellread.turn import Usage

M = TypeVar("M", bound=BaseModel)


class RunLostError(Exception):
    """The run was stopped, deleted or taken over, so this process must leave it."""


class Journal(Store):
    def __init__(self, database: Database, turn: str, owner: str, wake: Callable[[], None]) -> None:
        super().__init__(database)
        self._turn = turn
        self._owner = owner
        self._wake = wake

    async def step(self, text: str) -> None:
        await self.tell(Stepped(text=text))

    async def tell(self, event: Told) -> None:
        await self._append(event)
        self._wake()

    async def once(self, key: str, shape: type[M], call: Callable[[], Awaitable[M]]) -> M:
        """The result of a paid call. A resumed run gets the stored one, and does not pay again."""
        if stored := await self._result(key):
            return shape.model_validate_json(stored)
        result = await call()
        await self._keep_result(key, result.model_dump_json())
        return result

    @writes
    def spend(self, sql: Connection, usage: Usage) -> None:
        """Counted even after a stop, since it was paid for."""
        sums = {name: turns.c[name] + amount for name, amount in usage}
        sql.execute(update(turns).where(turns.c.id == self._turn).values(sums))

    @writes
    def count_down(self, sql: Connection, starts: datetime | None) -> None:
        """Sets when the plan starts by itself, if it is still waiting then."""
        self._hold(sql)
        sql.execute(update(turns).filter_by(id=self._turn).values(starts=starts))

    @writes
    def offer(
        self, sql: Connection, offered: Sequence[Passage], research: Mapping[str, object]
    ) -> None:
        self._hold(sql)
        sql.execute(update(turns).filter_by(id=self._turn).values(research=research))
        sql.execute(delete(passages).where(passages.c.turn_id == self._turn))
        rows = [
            {"turn_id": self._turn, "position": position, "body": passage.model_dump_json()}
            for position, passage in enumerate(offered)
        ]
        if rows:
            sql.execute(insert(passages), rows)

    @writes
    def publish(self, sql: Connection, report: Report) -> None:
        self._hold(sql)
        row = {"body": report.model_dump_json(), "offered": report.offer and report.question}
        if insert_new(sql, reports, turn_id=self._turn, version=report.version, **row):
            sql.execute(update(turns).where(turns.c.id == self._turn).values(answered=now()))
        sql.execute(delete(events).where(events.c.turn_id == self._turn, events.c.section >= 0))

    @writes
    def _append(self, sql: Connection, event: Told) -> None:
        number = self._hold(sql)
        section = event.index if isinstance(event, Drafted) else None
        if section is not None:
            sql.execute(delete(events).filter_by(turn_id=self._turn, section=section))
        row = {"turn_id": self._turn, "number": number, "section": section}
        sql.execute(insert(events).values(**row, body=event.model_dump_json()))

    @reads
    def _result(self, sql: Connection, key: str) -> str | None:
        result: str | None = sql.scalar(
            select(calls.c.result).filter_by(turn_id=self._turn, key=key)
        )
        return result

    @writes
    def _keep_result(self, sql: Connection, key: str, result: str) -> None:
        self._hold(sql)
        insert_new(sql, calls, turn_id=self._turn, key=key, result=result)

    def _hold(self, sql: Connection) -> int:
        """Locks the run's row, and gives the next event number."""
        number: int | None = sql.scalar(
            update(turns)
            .filter_by(id=self._turn, owner=self._owner, status="running")
            .values(last_event=turns.c.last_event + 1, heartbeat=now())
            .returning(turns.c.last_event)
        )
        if number is None:
            raise RunLostError
        return number
