"""Who plans, judges the evidence and edits: a model, or rules where there is none or it fails."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Protocol, TypeVar

from pydantic import BaseModel, Field

from wellread.errors import ModelError
from wellread.evidence.split import Page
from wellread.graph.deep import leads, outline, prompting
from wellread.graph.deep.dossier import Analysis, Dispute, Dossier, Score
from wellread.graph.deep.labels import Labels, Translation, plain, remark
from wellread.graph.deep.outline import Commission, Drawn
from wellread.graph.deep.prompting import Headed
from wellread.graph.proposal import STRICT, grounded, is_translated
from wellread.graph.route import Route
from wellread.graph.together import together
from wellread.llm.client import Model, Prompt
from wellread.storage.journal import Journal

M = TypeVar("M", bound=BaseModel)
Scout = Callable[[], Awaitable[list[Page]]]
Pairs = list[tuple[int, int]]  # a repeat and its original, counted through the sections from 0

PART_TOKENS = 150  # of a reply


class Analyst(Protocol):
    async def plan(self, commission: Commission, scout: Scout, journal: Journal) -> Drawn: ...

    async def analyse(
        self, route: Route, dossier: Dossier, tokens: int, searches: int, journal: Journal
    ) -> Analysis:
        """Reads at most `tokens`. The next round can make `searches`."""

    async def repeats(self, sections: Sequence[Headed], journal: Journal) -> Pairs: ...

    async def labels(self, language: str, journal: Journal) -> Labels: ...

    async def price(self, tokens_in: int, tokens_out: int) -> float | None: ...


class RuleAnalyst:
    async def plan(self, commission: Commission, scout: Scout, journal: Journal) -> Drawn:
        return outline.by_rules(commission)

    async def analyse(
        self, route: Route, dossier: Dossier, tokens: int, searches: int, journal: Journal
    ) -> Analysis:
        return leads.analyse(dossier)

    async def repeats(self, sections: Sequence[Headed], journal: Journal) -> Pairs:
        """The same words from another passage may be about another subject."""
        every = [finding for _, findings in sections for finding in findings]
        keys = [(finding.text, {mark.passage for mark in finding.marks}) for finding in every]
        return [(at, keys.index(key)) for at, key in enumerate(keys) if key in keys[:at]]

    async def labels(self, language: str, journal: Journal) -> Labels:
        return Labels()

    async def price(self, tokens_in: int, tokens_out: int) -> float | None:
        return 0


class _Score(BaseModel):
    model_config = STRICT

    number: int
    coverage: int = Field(json_schema_extra={"minimum": 1, "maximum": 5})
    gap: str
    next_queries: list[str]


class _Contradiction(BaseModel):
    model_config = STRICT

    subject: str
    excerpts: list[int]


class Assessment(BaseModel):
    model_config = STRICT

    parts: list[_Score]
    contradictions: list[_Contradiction]


class _Repeat(BaseModel):
    model_config = STRICT

    sentence: int
    same_as: int


class Repeats(BaseModel):
    model_config = STRICT

    repeats: list[_Repeat]


class ModelAnalyst:
    def __init__(self, writer: Model, fast: Model, rescuer: Analyst) -> None:
        self._writer = writer
        self._fast = fast
        self._rescuer = rescuer

    async def plan(self, commission: Commission, scout: Scout, journal: Journal) -> Drawn:
        scouted = await self._while_connecting(scout)
        await journal.step("Changing the plan" if commission.plan else "Planning the research")
        prompt = prompting.plan_prompt(commission, scouted, self._writer.provider.context_tokens)
        tokens = PART_TOKENS * (commission.limits.parts + 3)
        read = " ".join(f"{page.source.title} {page.text[:1000]}" for page in scouted)
        watch = outline.look_ahead(commission, read)
        try:
            reply = await self._writer.decide(
                prompt, commission.shape, journal.spend, tokens, watch
            )
        except ModelError as error:
            await journal.step(f"Planning by your own words. {error}")
            return await self._rescuer.plan(commission, scout, journal)
        return outline.accept(reply, commission, read)

    async def analyse(
        self, route: Route, dossier: Dossier, tokens: int, searches: int, journal: Journal
    ) -> Analysis:
        fits = min(tokens, self._writer.provider.context_tokens * 9 // 16)
        prompt, shown = prompting.analysis_prompt(route, dossier, fits, searches)
        room = PART_TOKENS * (len(dossier.strands) + 2)
        try:
            reply = await self._writer.decide(prompt, Assessment, journal.spend, room)
        except ModelError as error:
            await journal.step(f"Following up names in the sources instead. {error}")
            return await self._rescuer.analyse(route, dossier, tokens, searches, journal)
        read = " ".join([*(p.wording for p in dossier.plan.parts), *(p.in_context for p in shown)])
        translated = is_translated(route.query, route.language)
        scores = [
            Score(
                part=dossier.strands[score.number - 1].part.id,
                coverage=min(max(score.coverage, 1), 5),
                gap=remark(score.gap) if score.coverage < 5 else "",
                queries=grounded(score.next_queries, route.query, read, translated)[:2],
            )
            for score in reply.parts
            if 1 <= score.number <= len(dossier.strands)
        ]
        disputes = []
        for point in reply.contradictions[:3]:
            sides = [shown[n - 1] for n in point.excerpts if 1 <= n <= len(shown)][:4]
            if len({passage.source.url for passage in sides}) > 1:
                subject = plain(point.subject, 200)
                disputes.append(Dispute(subject=subject, passages=[p.id for p in sides]))
        return Analysis(scores=scores, disputes=disputes)

    async def repeats(self, sections: Sequence[Headed], journal: Journal) -> Pairs:
        exact = await self._rescuer.repeats(sections, journal)
        reply = await self._optional(
            "repeats", prompting.repeats_prompt(sections), Repeats, journal
        )
        return exact + [(r.sentence - 1, r.same_as - 1) for r in (reply.repeats if reply else [])]

    async def labels(self, language: str, journal: Journal) -> Labels:
        prompt = prompting.labels_prompt(language)
        reply = await self._optional("labels", prompt, Translation, journal)
        return reply.labels if reply else Labels()

    async def price(self, tokens_in: int, tokens_out: int) -> float | None:
        return await self._writer.price(tokens_in, tokens_out)

    async def _while_connecting(self, scout: Scout) -> list[Page]:
        """In a new process, the model's client takes as long to load as a search to answer."""
        async with together() as tasks:
            tasks.create_task(self._writer.client.get())
            return await scout()

    async def _optional(
        self, key: str, prompt: Prompt, shape: type[M], journal: Journal
    ) -> M | None:
        """A call that the report can do without."""
        if prompt.tokens + 1000 > self._fast.provider.context_tokens:
            return None
        try:
            call = partial(self._fast.decide, prompt, shape, journal.spend, 1000)
            return await journal.once(key, shape, call)
        except ModelError:
            return None
