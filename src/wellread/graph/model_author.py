"""Routing and writing with a model. Whatever the model fails at, quote mode takes over."""

import asyncio
from collections.abc import Callable, Sequence
from functools import cache

import regex

from wellread.errors import ModelError
from wellread.evidence.claims import Claim, Opinion, origin
from wellread.evidence.split import is_prose
from wellread.graph.author import Author
from wellread.graph.brief import Brief
from wellread.graph.coverage import Need, covered
from wellread.graph.deep.analysts import ModelAnalyst
from wellread.graph.opinions import opinions
from wellread.graph.paraphrases import confirmed
from wellread.graph.prompting import reply_prompt, route_prompt, write_prompt
from wellread.graph.proposal import Proposal, accept
from wellread.graph.restatements import restated
from wellread.graph.route import Asked, Route
from wellread.graph.sheet import Draft, Sheet
from wellread.llm.client import Model, Prompt
from wellread.report.model import Citations, Passage, Report, Value
from wellread.report.parse import parse_section
from wellread.storage.journal import Journal

_NOTHING = regex.compile(r"\W*NOTHING\W*")  # a section's writer has no passage that bears on it
_MARK_BEGUN = regex.compile(r"[\[【][\d,\s-]*$")


class _Written(Value):
    text: str
    failure: str | None


class ModelAuthor:
    def __init__(self, writer: Model, router: Model, rescuer: Author) -> None:
        self.model = writer.provider.model
        self.analyst = ModelAnalyst(writer, router, rescuer.analyst)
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

    async def confirm(
        self, question: str, journal: Journal, remembered: Sequence[str]
    ) -> list[bool]:
        return await confirmed(self._router, question, remembered, journal)

    async def covers(self, request: str, needs: Sequence[Need], journal: Journal) -> list[bool]:
        return await covered(self._router, request, needs, journal)

    async def restates(
        self, journal: Journal, pairs: Sequence[tuple[str, str]]
    ) -> list[bool | None]:
        return await restated(self._router, pairs, journal)

    async def reply(self, brief: Brief, journal: Journal) -> Report:
        prompt = reply_prompt(brief, self._writer.provider.context_tokens)
        written = await self._generate("write", prompt, brief.words, lambda _: None, journal)
        if written.failure:
            report = await self._rescuer.reply(brief, journal)
            return report.but(hints=[written.failure])
        section = parse_section(written.text, [], Citations())
        return brief.blank.but(model=self.model, sections=[section])

    async def write(self, brief: Brief, sheet: Sheet, journal: Journal) -> Report:
        prompt, offered, words = write_prompt(brief, self._writer.provider.context_tokens)

        @cache
        def restated(sentence: str) -> Passage | None:
            """Small models often write from the passages and cite none."""
            return origin(sentence, offered) if is_prose(sentence) else None

        def read(text: str) -> Draft:
            citations = Citations()
            return parse_section(text, offered, citations, restated), citations

        key = f"write {brief.assignment.name}" if brief.assignment else "write"
        async with sheet.streaming(lambda text: read(_MARK_BEGUN.sub("", text))) as show:
            written = await self._generate(key, prompt, words, show, journal)
        if brief.assignment and _NOTHING.fullmatch(written.text):
            return brief.blank
        section, citations = await asyncio.to_thread(read, written.text)
        if not citations.sources:
            if brief.assignment and brief.assignment.is_optional and not written.failure:
                return brief.blank
            cause = written.failure or "The model found no answer that it could cite."
            return await self._rescue(brief, sheet, journal, cause)
        report = brief.blank.but(model=self.model, sections=[section], citations=citations)
        if written.failure:
            whole = "section" if brief.assignment else "report"
            notice = f"This {whole} is incomplete. {written.failure}"
            return report.but(notices=[notice, *report.notices], complete=False)
        return report

    async def check(self, claims: Sequence[Claim], journal: Journal) -> list[Opinion | None]:
        return await opinions(self._router, claims, journal)

    async def _generate(
        self, key: str, prompt: Prompt, words: int, show: Callable[[str], None], journal: Journal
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

        return await journal.once(key, _Written, call)

    async def _rescue(self, brief: Brief, sheet: Sheet, journal: Journal, cause: str) -> Report:
        report = await self._rescuer.write(brief, sheet, journal)
        instead = "These are the closest passages, word for word."
        notice = f"{cause} {instead if brief.quoted_words else 'The report is without it.'}"
        return report.but(notices=[notice, *report.notices], complete=False)
