"""One round of searches and links. What fails is noted as a gap, and the rest is used."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import chain, zip_longest

from wellread.errors import SearchError
from wellread.evidence.copies import without_copies
from wellread.evidence.split import Page, split
from wellread.graph.route import EFFORT, Route
from wellread.report.model import Passage
from wellread.sources.engine import Found, Search
from wellread.sources.tavily import SearchRefusedError, Tavily
from wellread.storage.journal import Journal
from wellread.text import counted, shorten
from wellread.turn import Usage

SEARCHES_AT_ONCE = 3


class Gathering:
    def __init__(self, engine: Tavily, journal: Journal) -> None:
        self._engine = engine
        self._journal = journal
        self._slots = asyncio.Semaphore(SEARCHES_AT_ONCE)
        self._refusal: SearchRefusedError | None = None
        self._missed: dict[str, list[str]] = {}

    @property
    def gaps(self) -> list[str]:
        return [f"Could not {' or '.join(jobs)}. {cause}" for cause, jobs in self._missed.items()]

    async def passages(self, route: Route) -> list[list[Passage]]:
        """The passages of each page that has any of its own."""
        pages = await self._pages(route)
        if route.links and route.wanted and not (pages or route.searches):
            # The link may be only part of the question, as in "why is localhost:3000 refused?".
            pages = await self._pages(route.but(links=[], searches=route.wanted))
        if pages:
            await self._journal.step(f"Reading {counted(len(pages), 'page')}")
        by_page = await asyncio.to_thread(lambda: [split(page) for page in pages])
        for page, passages in zip(pages, by_page, strict=True):
            if page.source.url in route.links and not passages:
                self._miss(f"read {page.source.url}", "It showed only a menu or a block page.")
        return await asyncio.to_thread(without_copies, by_page)

    async def _pages(self, route: Route) -> list[Page]:
        jobs = []
        if route.links:
            links = ", ".join(shorten(link, 200) for link in route.links)
            await self._journal.step(f"Opening {links}")
            jobs.append((f"read {links}", partial(self._extract, route.links)))
        for query in route.searches:
            keyless = " (without a Tavily key)" if self._engine.keyless else ""
            await self._journal.step(f"Searching for “{shorten(query, 120)}”{keyless}")
            # An undated page can answer "how many live there today?", so only news is bounded.
            since = route.since if route.topic != "general" else None
            search = Search(
                query=query, topic=route.topic, since=since, results=EFFORT[route.intent].results
            )
            jobs.append((f"search for “{shorten(query, 80)}”", partial(self._search, search)))
        found = await asyncio.gather(*(self._do(n, *job) for n, job in enumerate(jobs)))
        in_turn = filter(None, chain.from_iterable(zip_longest(*found)))
        pages: dict[str, Page] = {}
        for page in in_turn:
            pages.setdefault(page.source.url, page)
        # One moment for the round, so that a report's age does not depend on which pages it cites.
        read = min((page.source.retrieved for page in pages.values()), default=None)
        return [page.but(source=page.source.but(retrieved=read)) for page in pages.values()]

    async def _extract(self, links: list[str]) -> Found:
        found = await self._engine.extract(links)
        await self._journal.spend(Usage(dollars=found.dollars))
        return found

    async def _search(self, search: Search) -> Found:
        found = await self._engine.search(search)
        await self._journal.spend(Usage(searches=1, dollars=found.dollars))
        return found

    async def _do(self, number: int, job: str, call: Callable[[], Awaitable[Found]]) -> list[Page]:
        async with self._slots:
            try:
                if self._refusal:
                    raise self._refusal
                found = await self._journal.once(f"{number} {job}", Found, call)
            except SearchError as error:
                if isinstance(error, SearchRefusedError):
                    self._refusal = error
                self._miss(job, str(error))
                return []
        for url, cause in found.failures.items():
            self._miss(f"read {url}", f"Tavily said “{cause}”. Check that the page is public.")
        return found.pages

    def _miss(self, job: str, cause: str) -> None:
        self._missed.setdefault(cause, []).append(job)
