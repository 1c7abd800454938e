"""Routing and writing with a model. Whatever the model fails at, quote mode takes over."""

import asyncio
from collections.abc import Callable, Sequence
from functools import cache

import regex

from wellread.errors import ModelError
from wellread.events import Drafted
from wellread.evidence.claims import Claim, Opinion, origin
from wellread.evidence.split import is_prose
from wellread.graph.author import Author, Brief
from wellread.graph.opinions import opinions
from wellread.graph.prompting import reply_prompt, route_prompt, write_prompt
from wellread.graph.proposal import Proposal, accept
from wellread.graph.route import Asked, Route
from wellread.llm.client import Model, Prompt
from wellread.report.model import Citations, Passage, Report, Section, Value
from wellread.report.parse import parse_section
from wellread.storage.journal import Journal

# A browser spends about 15 ms on each update, so a fast model's text is shown in batches.
DRAFT_SECONDS = 0.08
_MARK_BEGUN = regex.compile(r"[\[【][\d,\s-]*$")


class _Written(Value):
    text: str
    failure: str | None


class ModelAuthor:
    def __init__(self, writer: Model, router: Model, rescuer: Author) -> None:
        self.model = writer.provider.model
        self._writer = writer
        self._router = router
        self._rescuer = rescuer

    async def route(self, asked: Asked, by_rules: Route, journal: Journal) -> Route:
        await journal.step("Working out what to look for")
        prompt = route_prompt(asked, self._router.provider.context_tokens)
        try:
            proposal = await journal.once(
                "route", Proposal, lambda: self._router.decide(prompt, Proposal, journal.spend)
            )
        except ModelError as error:
            await journal.step(f"Going by your own words. {error}")
            return await self._rescuer.route(asked, by_rules, journal)
        return accept(proposal, asked, by_rules)

    async def reply(self, brief: Brief, journal: Journal) -> Report:
        prompt = reply_prompt(brief, self._writer.provider.context_tokens)
        written = await self._generate(prompt, brief.effort.words, lambda _: None, journal)
        if written.failure:
            report = await self._rescuer.reply(brief, journal)
            return report.but(hints=[written.failure])
        section = parse_section(written.text, [], Citations())
        return brief.blank.but(model=self.model, sections=[section])

    async def write(self, brief: Brief, journal: Journal) -> Report:
        prompt, offered, words = write_prompt(brief, self._writer.provider.context_tokens)

        @cache
        def restated(sentence: str) -> Passage | None:
            """Small models often write from the passages and cite none."""
            return origin(sentence, offered) if is_prose(sentence) else None

        def read(text: str) -> tuple[Section, Citations]:
            citations = Citations()
            return parse_section(text, offered, citations, restated), citations

        drafts = _Drafts(read, journal)
        showing = asyncio.create_task(drafts.show())
        try:
            written = await self._generate(prompt, words, drafts.update, journal)
        finally:
            showing.cancel()
            await asyncio.gather(showing, return_exceptions=True)

        section, citations = read(written.text)
        if not citations.sources:
            cause = written.failure or "The model found no answer that it could cite."
            return await self._rescue(brief, journal, cause)
        report = brief.blank.but(model=self.model, sections=[section], citations=citations)
        if written.failure:
            notice = f"This report is incomplete. {written.failure}"
            return report.but(notices=[notice, *report.notices], complete=False)
        return report

    async def check(self, claims: Sequence[Claim], journal: Journal) -> list[Opinion | None]:
        return await opinions(self._router, claims, journal)

    async def _generate(
        self, prompt: Prompt, words: int, show: Callable[[str], None], journal: Journal
    ) -> _Written:
        async def call() -> _Written:
            text = ""

            def grow(so_far: str) -> None:
                nonlocal text
                show(text := so_far)

            try:
                await self._writer.write(prompt, words, grow, journal.spend)
            except ModelError as error:
                return _Written(text=text, failure=str(error))
            return _Written(text=text, failure=None)

        return await journal.once("write", _Written, call)

    async def _rescue(self, brief: Brief, journal: Journal, cause: str) -> Report:
        report = await self._rescuer.write(brief, journal)
        return report.but(
            notices=[f"{cause} These are the closest passages, word for word.", *report.notices],
            complete=False,
        )


class _Drafts:
    """Tells the run's followers of the text so far, once it cites something."""

    def __init__(self, read: Callable[[str], tuple[Section, Citations]], journal: Journal) -> None:
        self._read = read
        self._journal = journal
        self._text = ""
        self._grown = asyncio.Event()

    def update(self, text: str) -> None:
        self._text = text
        self._grown.set()

    async def show(self) -> None:
        while await self._grown.wait():
            self._grown.clear()
            section, citations = self._read(_MARK_BEGUN.sub("", self._text))
            if citations.sources:
                await self._journal.tell(Drafted(index=0, section=section, citations=citations))
            await asyncio.sleep(DRAFT_SECONDS)
