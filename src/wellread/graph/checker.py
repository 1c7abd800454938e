"""Gives every finding a verdict, mends wrong marks, and publishes the report."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence

from wellread.errors import WellreadError
from wellread.evidence.claims import Claim, claims_of
from wellread.evidence.conflicts import Statement, conflicts
from wellread.evidence.particulars import Setting, names_in
from wellread.evidence.terms import is_mostly_english
from wellread.graph.author import Author
from wellread.graph.publishing import publish
from wellread.graph.sheet import Sheet
from wellread.graph.state import Services, State
from wellread.graph.writer import written
from wellread.report.model import CELL, Block, Citations, Finding, Passage, Report, Section
from wellread.storage.journal import Journal, RunLostError
from wellread.text import counted

log = logging.getLogger(__name__)

Judged = tuple[Finding, list[Passage]]  # with the passages that it should cite


async def checker(state: State, services: Services) -> State:
    journal, author = services.journal(state["turn"]), services.author(state.get("author"))
    report = await written(state, services)
    offered = await services.turns.offered(state["user"], state["turn"])

    async def announce(claims: int) -> None:
        await journal.step(f"Checking {counted(claims, 'claim')} against the sources")
        await Sheet(journal).put(report.sections[0], report.citations)

    checked = await verified(report, offered, author, journal, announce)
    checked = await asyncio.to_thread(_with_differences, checked, offered)
    return await publish(checked, state, services)


async def verified(
    report: Report,
    offered: list[Passage],
    author: Author,
    journal: Journal,
    announce: Callable[[int], Awaitable[None]] | None = None,
) -> Report:
    """With its verdicts. `announce` is told how many claims are about to be put to the author."""

    async def judge(claims: list[Claim]) -> list[Judged]:
        asked = [claim for claim in claims if claim.needs_opinion]
        if asked and announce:
            await announce(len(asked))
        opinions = iter(await author.check(asked, journal) if asked else [])
        return [(c.judged(next(opinions) if c.needs_opinion else None), c.passages) for c in claims]

    try:
        by_section = await asyncio.to_thread(read_claims, report, offered)
        return with_verdicts(report, [await judge(claims) for claims in by_section], offered)
    except (WellreadError, RunLostError):
        raise
    except Exception:
        # The report has been paid for, and it tells its reader that it is unchecked.
        log.exception("A report could not be checked.")
        return report


def read_claims(report: Report, offered: Sequence[Passage]) -> list[list[Claim]]:
    """Each section's claims, after the local checks."""
    texts = [report.question, *(passage.text for passage in offered)]
    english = is_mostly_english(" ".join(finding.text for finding in report.findings))
    english = english and report.language in (None, "English")
    setting = Setting(english, names=set().union(*map(names_in, texts)))
    by_section = []
    for section in report.sections:
        claims: list[Claim] = []
        heading = ""
        for block in section.blocks:
            heading = block.text if block.kind == "heading" else heading
            claims += claims_of(block, offered, setting, heading)
        by_section.append(claims)
    return by_section


def with_verdicts(
    report: Report, judged: Sequence[list[Judged]], offered: Sequence[Passage]
) -> Report:
    by_id = {passage.id: passage for passage in offered}
    placed = [[(f, _places(f, passages, by_id)) for f, passages in section] for section in judged]
    # Sources keep the order that the reader saw, less any that no mark is left on.
    used = {passage.source.url for part in placed for _, places in part for _, passage in places}
    citations = Citations(sources=[s for s in report.citations.sources if s.url in used])
    sections = []
    for section, part in zip(report.sections, placed, strict=True):
        findings = iter(
            finding.but(marks=[citations.mark(passage, at) for at, passage in places])
            for finding, places in part
        )
        blocks = [b.but(findings=[next(findings) for _ in b.findings]) for b in section.blocks]
        sections.append(section.but(blocks=blocks))
    return report.but(sections=sections, citations=citations)


def differences(
    written: Iterable[tuple[list[Finding], Sequence[Passage]]], citations: Citations
) -> list[Block]:
    """A table for each figure that another of its writer's passages gives otherwise."""
    pairs = {
        frozenset(pair): pair
        for findings, offered in written
        for pair in conflicts([f for f in findings if f.verdict != "unsupported"], offered)
    }
    return [_side_by_side(pair, citations) for pair in pairs.values()]


def _with_differences(report: Report, offered: Sequence[Passage]) -> Report:
    citations = report.citations.model_copy(deep=True)
    if not (tables := differences([(report.findings, offered)], citations)):
        return report
    heading = "Sources differ" if report.language in (None, "English") else "≠"
    section = Section(blocks=[Block(kind="heading", text=heading, depth=3), *tables])
    return report.but(sections=[*report.sections, section], citations=citations)


def _places(
    finding: Finding, passages: list[Passage], by_id: dict[str, Passage]
) -> list[tuple[int, Passage]]:
    """Where its marks go. They change only for a passage that was found to support it."""
    places = [(mark.at, by_id[mark.passage]) for mark in finding.marks]
    if finding.verdict != "supported" or {p.id for _, p in places} == {p.id for p in passages}:
        return places
    return [(places[-1][0] if places else len(finding.text), passage) for passage in passages]


def _side_by_side(pair: Sequence[Statement], citations: Citations) -> Block:
    heads, marks, text = [], [], ""
    for statement in pair:
        heads.append(statement.passage.source.site_and_date)
        text += (CELL if text else "") + statement.text
        marks.append(citations.mark(statement.passage, len(text)))
    row = Finding(text=text, marks=marks, kind="aside", verdict="supported")
    return Block(kind="table", text=CELL.join(heads), findings=[row])
