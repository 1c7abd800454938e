"""Showing a section while it is written. Sections written side by side take turns."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from wellread.events import Drafted
from wellread.report.model import Citations, Section
from wellread.storage.journal import Journal

# A browser spends about 15 ms on each update, so a fast model's text is shown in batches.
DRAFT_SECONDS = 0.08

Draft = tuple[Section, Citations]


class Sheet:
    def __init__(
        self,
        journal: Journal,
        index: int = 0,
        after: "Sheet | None" = None,
        frame: Callable[[Section], Section] = lambda section: section,
    ) -> None:
        self.frame = frame  # gives the writer's text its heading
        self._journal = journal
        self._index = index
        self._after = after
        self._in_view = asyncio.Event()  # the whole of its text
        self._telling = asyncio.Lock()
        self._draft: Draft = Section(), Citations()
        self._was_held = False

    @asynccontextmanager
    async def streaming(self, read: Callable[[str], Draft]) -> AsyncIterator[Callable[[str], None]]:
        """Yields what takes the text so far. That is read only when it can be shown."""
        text, grown = "", asyncio.Event()

        def update(so_far: str) -> None:
            nonlocal text
            text = so_far
            grown.set()

        async def keep_showing() -> None:
            await self._its_turn()
            while await grown.wait():
                grown.clear()
                section, citations = read(text)
                # Shielded, or a draft that is on its way to the record could pass the final text.
                await asyncio.shield(self.put(self.frame(section).but(complete=False), citations))
                await asyncio.sleep(DRAFT_SECONDS)

        showing = asyncio.create_task(keep_showing())
        try:
            yield update
        finally:
            showing.cancel()
            await asyncio.gather(showing, return_exceptions=True)

    async def put(self, section: Section, citations: Citations) -> None:
        """Before its turn it is only recorded, so that a stop does not lose it."""
        self._draft = section, citations
        await self._tell()

    async def reveal(self) -> None:
        """Shows the whole text once its turn has come, and gives the turn to the next."""
        await self._its_turn()
        if self._was_held:
            await self._tell()
        self._in_view.set()

    async def _its_turn(self) -> None:
        if self._after:
            await self._after._in_view.wait()

    async def _tell(self) -> None:
        async with self._telling:
            section, citations = self._draft
            self._was_held = held = bool(self._after and not self._after._in_view.is_set())
            if citations.sources:
                draft = Drafted(index=self._index, section=section, citations=citations, held=held)
                await self._journal.tell(draft)
