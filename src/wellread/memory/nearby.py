"""Which notes are near a question. The index behind it catches up from the record."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256

import numpy as np
from sqlalchemy import Connection, select

from wellread.errors import WellreadError
from wellread.evidence.embedder import Embedder, Vectors
from wellread.evidence.index import ExactIndex, Index
from wellread.lazy import Lazy
from wellread.storage.database import Database, Store, insert_new, reads, writes
from wellread.storage.tables import notes, users, vectors

BATCH = 500

log = logging.getLogger(__name__)


class Nearby(Store):
    def __init__(self, database: Database, embedder: Embedder, index: Lazy[Index]) -> None:
        super().__init__(database)
        self.index = index
        self._embedder = embedder
        self._spare = ExactIndex()
        self._caught_up: dict[tuple[Index, str], tuple[int, int]] = {}
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def notes(self, user: str, question: str, count: int) -> dict[str, float]:
        """The nearest notes' ids, each with the similarity of its question to this one."""
        async with self._turns[user]:
            try:
                return await self._search(await self.index.get(), user, question, count)
            except WellreadError:
                raise
            except Exception as error:  # noqa: BLE001 - Chroma's failures have no common base
                log.warning("Chroma failed (%s); searching the database instead.", error)
                self._caught_up.clear()
                return await self._search(self._spare, user, question, count)

    async def catch_up(self) -> None:
        """Indexes every user's notes now, so that no question waits for it."""
        for user in await self._users():
            await self.notes(user, "", 1)

    async def close(self) -> None:
        if index := self.index.built:
            await asyncio.to_thread(index.close)

    async def _search(self, index: Index, user: str, question: str, count: int) -> dict[str, float]:
        collection = "notes-" + sha256(f"{user} {self._embedder.name}".encode()).hexdigest()[:32]
        revision = await self._revision(user)
        seen, size = self._caught_up.get((index, user), (0, 0))
        if seen != revision:
            size = await self._catch_up(index, user, collection)
            self._caught_up[index, user] = revision, size
        if not size:
            return {}
        (vector,) = await self._embedder.embed([question])
        return await asyncio.to_thread(index.nearest, collection, vector, count)

    async def _catch_up(self, index: Index, user: str, collection: str) -> int:
        wanted = await self._ids(user)
        held = await asyncio.to_thread(index.ids, collection)
        for ids in _batches(list(held - wanted)):
            await asyncio.to_thread(index.remove, collection, ids)
        for ids in _batches(list(wanted - held)):
            found, questions = await self._stored(ids)
            if questions:
                embedded = await self._embedder.embed(list(questions.values()))
                made = dict(zip(questions, embedded, strict=True))
                await self._store(made)
                found |= made
            if found:
                await asyncio.to_thread(
                    index.add, collection, list(found), np.array(list(found.values()))
                )
        return len(wanted)

    @reads
    def _users(self, sql: Connection) -> list[str]:
        return list(sql.scalars(select(users.c.id).where(users.c.memory_revision > 0)))

    @reads
    def _revision(self, sql: Connection, user: str) -> int:
        return int(sql.scalar(select(users.c.memory_revision).filter_by(id=user)) or 0)

    @reads
    def _ids(self, sql: Connection, user: str) -> set[str]:
        return set(sql.scalars(select(notes.c.id).filter_by(user_id=user, replaced_by=None)))

    @reads
    def _stored(
        self, sql: Connection, ids: Sequence[str]
    ) -> tuple[dict[str, Vectors], dict[str, str]]:
        """The vectors that these notes have, and the questions of those that have none."""
        own = (vectors.c.note_id == notes.c.id) & (vectors.c.model == self._embedder.name)
        query = select(notes.c.id, notes.c.question, vectors.c.vector).outerjoin(vectors, own)
        rows = sql.execute(query.where(notes.c.id.in_(ids))).all()
        return (
            {row.id: np.frombuffer(row.vector, "<f4") for row in rows if row.vector},
            {row.id: row.question for row in rows if not row.vector},
        )

    @writes
    def _store(self, sql: Connection, made: dict[str, Vectors]) -> None:
        # A note may have been forgotten since it was read.
        remaining = select(notes.c.id).where(notes.c.id.in_(made)).with_for_update(read=True)
        for note in sql.scalars(remaining).all():
            vector = made[note].astype("<f4").tobytes()
            insert_new(sql, vectors, note_id=note, model=self._embedder.name, vector=vector)


def _batches(ids: list[str]) -> list[list[str]]:
    return [ids[at : at + BATCH] for at in range(0, len(ids), BATCH)]
