"""One round of searches and links. What fails is noted as a gap, and the rest is used."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from datetime import date
from functools import partial

from wellread.errors import SearchError
from wellread.evidence.copies import without_copies
from wellread.evidence.split import Page, split
from wellread.graph.together import together
from wellread.report.model import Passage
from wellread.sources.engine import Found, Search
from wellread.sources.tavily import QueryRejectedError, SearchRefusedError, Tavily
from wellread.storage.journal import Journal
from wellread.text import counted, shorten
from wellread.turn import Usage

SEARCHES_AT_ONCE = 8  # so that a refusal spares the rest


class Gathering:
    def __init__(self, engine: Tavily, journal: Journal) -> None:
        self.refusal: SearchRefusedError | None = None
        self.failures: dict[str, str] = {}  # by query
        self.rejected: set[str] = set()  # those of them that would only fail again
        self.begun: dict[str, asyncio.Task[list[Page] | None]] = {}
        self.since: dict[str, date] = {}  # by query, for those that want only what is newer
        self._unread: dict[str, str] = {}  # by link
        self._links: Sequence[str] = ()
        self._engine = engine
        self._journal = journal
        self._slots = asyncio.Semaphore(SEARCHES_AT_ONCE)

    @property
    def unread(self) -> list[str]:
        return _sentences({f"read {link}": cause for link, cause in self._unread.items()})

    @property
    def gaps(self) -> list[str]:
        failed = {f"search for “{shorten(q, 80)}”": cause for q, cause in self.failures.items()}
        return self.unread + _sentences(failed)

    async def read(self, links: Sequence[str]) -> list[Page]:
        if not links:
            return []
        self._links = links
        named = ", ".join(shorten(link, 200) for link in links)
        await self._journal.step(f"Opening {named}")
        try:
            found = await self._once(f"read {named}", partial(self._engine.extract, links), 0)
        except SearchError as error:
            self._unread[named] = str(error)
            return []
        for url, cause in found.failures.items():
            self._unread[url] = f"Tavily said “{cause}”. Check that the page is public."
        return found.pages

    async def search(self, queries: Sequence[str], how: Search) -> list[list[Page] | None]:
        """Each query's pages, or None if it failed. `how` has all of a search but its query."""
        keyless = " (without a Tavily key)" if self._engine.keyless else ""
        async with together() as tasks:
            jobs = [self.begin(how.but(query=query), tasks) for query in queries]
            for query in queries:
                await self._journal.step(f"Searching for “{shorten(query, 120)}”{keyless}")
            return [await job for job in jobs]

    def begin(self, search: Search, tasks: asyncio.TaskGroup) -> asyncio.Task[list[Page] | None]:
        if search.query not in self.begun:
            self.begun[search.query] = tasks.create_task(self._search(search))
        return self.begun[search.query]

    async def split(
        self, pages: Iterable[Page], held: Iterable[Passage] = ()
    ) -> dict[str, list[Passage]]:
        """By address, the passages of each page that has any of its own."""
        distinct: dict[str, Page] = {}
        for page in pages:
            distinct.setdefault(page.source.url, page)
        if not distinct:
            return {}
        await self._journal.step(f"Reading {counted(len(distinct), 'page')}")
        # One moment for the round, so that a report's age does not depend on which pages it cites.
        read = min(page.source.retrieved for page in distinct.values())
        dated = [page.but(source=page.source.but(retrieved=read)) for page in distinct.values()]
        by_page = await asyncio.to_thread(lambda: [split(page) for page in dated])
        for url, passages in zip(distinct, by_page, strict=True):
            if url in self._links and not passages:
                self._unread[url] = "It showed only a menu or a block page."
        own = await asyncio.to_thread(without_copies, by_page, held)
        return {passages[0].source.url: passages for passages in own}

    async def _search(self, search: Search) -> list[Page] | None:
        search = search.but(since=self.since.get(search.query, search.since))
        key = f"search {search.text} {search.query}"
        try:
            return (await self._once(key, partial(self._engine.search, search), 1)).pages
        except SearchError as error:
            self.failures[search.query] = str(error)
            if isinstance(error, QueryRejectedError):
                self.rejected.add(search.query)
            return None

    async def _once(self, key: str, call: Callable[[], Awaitable[Found]], searches: int) -> Found:
        async def paid() -> Found:
            async with self._slots:
                if self.refusal:
                    raise self.refusal
                try:
                    found = await call()
                except SearchRefusedError as error:
                    self.refusal = error
                    raise
            await self._journal.spend(Usage(searches=searches, dollars=found.dollars))
            return found

        return await self._journal.once(key, Found, paid)


def _sentences(missed: dict[str, str]) -> list[str]:
    jobs: dict[str, list[str]] = {}
    for job, cause in missed.items():
        jobs.setdefault(cause, []).append(job)
    return [f"Could not {' or '.join(these)}. {cause}" for cause, these in jobs.items()]
