"""Which notes are near a text. The indexes behind it catch up from the record."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import numpy as np

from wellread.errors import EmbeddingError, StorageError, WellreadError
from wellread.evidence.embedder import Embedder, Vectors
from wellread.evidence.index import ChromaIndex, ExactIndex, Index, Stack
from wellread.evidence.rank import in_turn
from wellread.evidence.word_index import by_words, checksums
from wellread.lazy import Lazy
from wellread.memory.entries import WORDS, Entries, Key, packed, texts, unpacked
from wellread.report.model import Report
from wellread.storage.database import Database

BATCH = 200  # notes
# Seconds. A longer backlog, as after a change of model, is left to run behind the questions.
PATIENCE = 10
RETRY_CHROMA = 60
WATCH_SECONDS = 2
LATELY = 32  # texts whose vectors are kept

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Near:
    notes: list[str]  # the likeliest first
    vector: Vectors | None  # the text's, if the embedding model can read it
    weights: dict[str, float]  # of its terms, which add up to 1


class Nearby:
    def __init__(self, database: Database, embedder: Embedder, index: Lazy[Index]) -> None:
        self.index = index
        self.embedder = embedder
        self._entries = Entries(database)
        self._spare = ExactIndex()
        self._spare_until = 0.0
        self._lately: dict[str, Vectors] = {}
        self._words: defaultdict[str, Stack] = defaultdict(Stack)
        # Each by the index, or None for the words, and the user.
        self._seen: dict[tuple[Index | None, str], int] = {}
        self._turns: defaultdict[tuple[Index | None, str], asyncio.Lock] = defaultdict(asyncio.Lock)
        self._jobs: dict[asyncio.Task[None], tuple[str, float]] = {}  # its user, and its deadline

    async def questions(self, user: str, question: str, count: int) -> dict[str, float]:
        """The nearest notes' ids, each with the similarity of its question to this one."""
        return (await self._nearest(user, "questions", question, count))[1]

    async def evidence(self, user: str, text: str, count: int) -> Near:
        """The notes that have something like the text, in its words or in its meaning."""

        async def by_its_words() -> tuple[dict[str, float], dict[str, float]]:
            await self._up_to_date(None, user)
            return await asyncio.to_thread(by_words, self._words[user], text, count)

        by_meaning = self._nearest(user, "evidence", text, count)
        (vector, meant), (worded, weights) = await asyncio.gather(by_meaning, by_its_words())
        notes = in_turn([[Key.of(key).note for key in worded], list(meant)])
        return Near(notes[:count], vector, weights)

    async def by_words(self, user: str, texts: Collection[str], count: int) -> set[str]:
        """For each text, the notes that have most of its rarer words."""
        await self._up_to_date(None, user)

        def nearest() -> set[str]:
            keys = (key for text in texts for key in by_words(self._words[user], text, count)[0])
            return {Key.of(key).note for key in keys}

        return await asyncio.to_thread(nearest)

    async def purge(self, user: str) -> None:
        """Takes what was forgotten out of Chroma. A server does so for any other process."""
        if isinstance(self.index.built, ChromaIndex):
            self.begin(user)
            await self.finish(user)

    def begin(self, user: str) -> None:
        """Starts to index what has changed, so that the next question need not wait for it."""
        self._behind(user, self.catch_up(user))

    async def catch_up(self, user: str) -> None:
        await self._up_to_date(None, user)
        await self._up_to_date(await self._index(), user)

    async def stand_by(self) -> None:
        """A server's standing job: what other processes remember or forget reaches its index."""
        known: dict[str, int] = {}
        while True:
            with suppress(StorageError):
                revisions = await self._entries.revisions()
                for user, _ in revisions.items() - known.items():
                    self.begin(user)
                known = revisions
            await asyncio.sleep(WATCH_SECONDS)

    async def finish(self, user: str | None = None) -> None:
        """Waits for the work in hand, unless that has turned out to be long."""
        if jobs := {job: by for job, (its, by) in self._jobs.items() if user in (its, None)}:
            await asyncio.wait(jobs, timeout=max(min(jobs.values()) - time.monotonic(), 0))

    async def close(self) -> None:
        for job in self._jobs:
            job.cancel()
        await asyncio.gather(*self._jobs, return_exceptions=True)
        if index := self.index.built:
            await asyncio.to_thread(index.close)

    async def _nearest(
        self, user: str, kind: str, text: str, count: int
    ) -> tuple[Vectors | None, dict[str, float]]:
        """With no vector, notes are found by their words. The researcher names a missing model."""
        if not (self.embedder.reads(text) and (revision := await self._entries.revision(user))):
            return None, {}
        index = await self._index()
        if self._seen.get((index, user)) != revision:
            self._behind(user, self._up_to_date(index, user))
        try:
            if (vector := self._lately.get(text)) is None:  # a turn looks its question up twice
                vector = (await self.embedder.embed([text]))[0]
                self._lately = dict([*self._lately.items(), (text, vector)][-LATELY:])
        except EmbeddingError:
            return None, {}
        if self._seen.get((index, user)) != revision:
            await self.finish(user)
        if index is await self._index():
            try:
                near = await asyncio.to_thread(index.nearest, self._name(user, kind), vector, count)
                return vector, {Key.of(key).note: similarity for key, similarity in near.items()}
            except Exception as error:  # noqa: BLE001 - Chroma's failures have no common base
                self._give_up(index, error)
        return await self._nearest(user, kind, text, count)

    async def _index(self) -> Index:
        if time.monotonic() >= self._spare_until:
            try:
                return await self.index.get()
            except Exception as error:  # noqa: BLE001
                self._give_up(None, error)
        return self._spare

    def _give_up(self, index: Index | None, error: Exception) -> None:
        if isinstance(index, ExactIndex) or isinstance(error, WellreadError):
            raise error
        log.warning("Chroma failed (%s); searching the database instead.", error)
        self._seen = {key: seen for key, seen in self._seen.items() if key[0] is not index}
        self._spare_until = time.monotonic() + RETRY_CHROMA

    def _behind(self, user: str, work: Coroutine[Any, Any, None]) -> None:
        def ended(job: asyncio.Task[None]) -> None:
            del self._jobs[job]
            if not job.cancelled() and (error := job.exception()):
                log.warning("Memory could not be indexed. %s", error)

        job = asyncio.create_task(work)
        self._jobs[job] = user, time.monotonic() + PATIENCE
        job.add_done_callback(ended)

    async def _up_to_date(self, index: Index | None, user: str) -> None:
        async with self._turns[index, user]:
            revision = await self._entries.revision(user)
            if self._seen.get((index, user), 0) == revision:
                return
            wanted = await self._entries.keys(user)
            try:
                await (self._vectors(index, user, wanted) if index else self._terms(user, wanted))
                self._seen[index, user] = revision
            except EmbeddingError:
                return
            except Exception as error:  # noqa: BLE001
                self._give_up(index or self._spare, error)

    async def _terms(self, user: str, wanted: set[str]) -> None:
        async def made(report: Report) -> bytes:
            every = [*texts(report), *(s for part in report.sections for s in part.searches)]
            return (await asyncio.to_thread(checksums, "\n".join(every))).tobytes()

        stack = self._words[user]
        held = stack.keys()
        stack.change({}, held - wanted)
        async for blobs in self._blobs(WORDS, wanted - held, made):
            stack.change({key: np.frombuffer(blob, "<u4") for key, blob in blobs.items()})

    async def _vectors(self, index: Index, user: str, wanted: set[str]) -> None:
        questions, evidence = names = [self._name(user, k) for k in ("questions", "evidence")]

        async def made(report: Report) -> bytes:
            return packed(await self.embedder.embed(texts(report)))

        def tidy() -> set[str]:
            if isinstance(index, ChromaIndex) and (index, user) not in self._seen:
                first = sha256(f"{user} {self.embedder.name}".encode()).hexdigest()[:32]
                index.drop_others((self._name(user), f"notes-{first}"), names)
            lacking: set[str] = set()
            for name in names:
                lacking |= wanted - (held := index.keys(name))
                for keys in _batches(held - wanted):
                    index.remove(name, keys)
            return lacking

        def add(blobs: dict[str, bytes]) -> None:
            rows = {key: unpacked(blob) for key, blob in blobs.items()}
            index.add(evidence, rows)
            index.add(questions, {key: its[:1].copy() for key, its in rows.items()})

        async for blobs in self._blobs(self.embedder.name, await asyncio.to_thread(tidy), made):
            await asyncio.to_thread(add, blobs)

    async def _blobs(
        self, model: str, keys: Collection[str], make: Callable[[Report], Awaitable[bytes]]
    ) -> AsyncIterator[dict[str, bytes]]:
        """Those that the record has, and then the rest, each of which is stored as it is made."""
        lacking = set(keys)
        for batch in _batches(keys):
            yield (stored := await self._entries.stored(model, batch))
            lacking -= stored.keys()
        for key in lacking:
            if report := await self._entries.report(Key.of(key)):
                await self._entries.store(model, Key.of(key), blob := await make(report))
                yield {key: blob}

    def _name(self, user: str, kind: str = "") -> str:
        """With no kind, what the names of all the user's collections begin with."""
        model = sha256(self.embedder.name.encode()).hexdigest()[:8]
        return f"memory-{user}-" + (kind and f"{kind}-{model}")


def _batches(keys: Collection[str]) -> list[list[str]]:
    every = list(keys)
    return [every[at : at + BATCH] for at in range(0, len(every), BATCH)]
