"""Has the sections written side by side, and makes one report of them."""

import asyncio
from collections.abc import Sequence

from wellread.evidence.terms import unmentioned
from wellread.graph.brief import Assignment
from wellread.graph.checker import differences
from wellread.graph.deep import closing, layout
from wellread.graph.deep.dossier import Dossier
from wellread.graph.deep.repeats import without_repeats
from wellread.graph.deep.rounds import finished
from wellread.graph.deep.sections import Sections, heading
from wellread.graph.deep.study import Study
from wellread.graph.state import Services, State
from wellread.graph.together import together
from wellread.graph.writer import NO_SOURCES, blank_report, finish
from wellread.report.model import Block, Citations, Report, Section, joined
from wellread.text import URL, counted

Written = list[tuple[Assignment, Report]]


async def reporter(state: State, services: Services) -> State:
    study = Study(state, services)
    dossier, written = await _write(study, await study.own_dossier())
    report = await finish(await _assembled(study, dossier, written), state, services)
    await study.journal.publish(report)
    return State(offer=report.offer)


async def _write(study: Study, dossier: Dossier) -> tuple[Dossier, Written]:
    lengths, early = study.lengths(dossier.plan), study.writes_early(dossier.plan)
    texts = [passage.in_context for passage in dossier.passages.values()]
    unknown = unmentioned(URL.sub("", study.state["message"]), texts)
    sections = Sections(study, blank_report(study.state).but(hints=[]), unknown)
    earlier, kept = await _reusable(study, dossier)
    jobs: list[tuple[Assignment, asyncio.Task[Report]]] = []

    async with together() as tasks:

        def begin(assignment: Assignment) -> None:
            if not assignment.passages:
                return
            sheet = sections.sheet(assignment, dossier.labels)
            if earlier and (section := kept.get(assignment.name)):
                job = sections.reuse(section, sheet, earlier, dossier)
            else:
                job = sections.write(assignment, sheet, dossier)
            jobs.append((assignment, tasks.create_task(job)))

        if dossier.passages:
            await study.journal.step(f"Writing {counted(len(dossier.strands), 'part')}")
        begun = [s.part.id for s in dossier.strands if early and s.found[0]]
        for strand in dossier.strands:
            if strand.part.id in begun:
                begin(layout.part(dossier, strand, lengths, rounds=1))
        dossier = await finished(study, dossier)
        if lengths.in_one_piece:
            begin(layout.whole(dossier, lengths))
        else:
            for strand in dossier.strands:
                if strand.part.id not in begun:
                    begin(layout.part(dossier, strand, lengths, rounds=None))
            for assignment in layout.closing(dossier, lengths, begun):
                begin(assignment)
            if study.depth == "brief":
                begin(layout.summary(dossier, lengths, []))
            elif body := [r for r in [await job for _, job in jobs] if r.sections]:
                await study.journal.step("Writing the summary, and removing repeats")
                begin(layout.summary(dossier, lengths, body))
                editing = tasks.create_task(
                    _edited(study, [(a, j.result()) for a, j in jobs if j.done()])
                )
                edited = dict(await editing)
                return dossier, [(a, edited.get(a.name) or await job) for a, job in jobs]
    return dossier, [(assignment, job.result()) for assignment, job in jobs]


async def _edited(study: Study, written: Written) -> dict[str, Report]:
    """The parts, without their repeats."""
    parts = {a.name: report for a, report in written if a.role == "part" and report.sections}
    sections, citations = joined((r.sections[0], r.citations) for r in parts.values())
    sections = await without_repeats(sections, study.author.analyst, study.journal)
    return {s.name: parts[s.name].but(sections=[s], citations=citations) for s in sections}


async def _reusable(study: Study, dossier: Dossier) -> tuple[Report | None, dict[str, Section]]:
    """When a research is continued: the whole sections of the parts that have gained nothing."""
    if not (study.route.continues and (before := await study.dossier(study.route.continues))):
        return None, {}
    turn = await study.services.turns.get(study.state["user"], study.route.continues)
    drafts, citations = turn.draft
    report = turn.report or blank_report(study.state).but(
        sections=drafts, citations=citations, model=study.author.model
    )
    seen = 1 if study.depth == "brief" else before.rounds
    same = {strand.name for strand in dossier.strands if not any(strand.found[seen:])}
    return report, {s.name: s for s in report.sections if s.name in same and s.complete}


async def _assembled(study: Study, dossier: Dossier, written: Written) -> Report:
    written = sorted(written, key=lambda pair: pair[0].index)
    notices = [*dossier.unread, *closing.failures(dossier), *_notices(written)]
    hints = [*study.state["hints"], *dossier.hints, *filter(None, [dossier.plan.notice])]
    report = blank_report(study.state).but(notices=notices, hints=hints, complete=not notices)
    pieces = [(a, r.sections[0], r.citations) for a, r in written if r.sections]
    said = {a.role if a.role != "part" else a.name for a, _, _ in pieces}
    if not any(a.role in ("part", "further", "whole") for a, _, _ in pieces):
        for strand in dossier.strands:
            await study.mark(dossier, strand, "missing")
        return report.but(notices=notices or [NO_SOURCES])

    def is_covered(name: str, found: list[list[str]]) -> bool:
        elsewhere = ("whole" in said and any(found)) or ("further" in said and any(found[1:]))
        return name in said or elsewhere

    unwritten = [s for s in dossier.strands if not is_covered(s.name, s.found)]
    for strand in dossier.strands:
        if strand.name not in said or any(strand.found[1:]):
            await study.mark(dossier, strand, "missing" if strand in unwritten else "done")
    apart = [(section, citations) for _, section, citations in pieces]
    at = next((at for at, (a, _, _) in enumerate(pieces) if a.role == "analysis"), len(pieces))
    apart[at:at] = await asyncio.to_thread(_differences, dossier, written, "disputes" in said)
    sections, citations = joined(apart)
    title = Section(name="title", blocks=[Block(kind="title", text=dossier.plan.title)])
    every = [
        *[title] * ("whole" not in said),
        *sections,
        closing.not_found(dossier, unwritten),
        *[closing.method(dossier)] * ("whole" not in said),
    ]
    return report.but(
        sections=[section for section in every if section.blocks],
        citations=citations,
        model=next((r.model for _, r in written if r.model), None),
    )


def _notices(written: Written) -> list[str]:
    """Each once, with the sections that it is about unless it is about them all."""
    headings: dict[str, list[str]] = {}
    for assignment, report in written:
        for notice in report.notices:
            headings.setdefault(notice, []).append(f"“{assignment.heading}”")
    return [
        notice if len(which) == len(written) else f"{', '.join(which)}: {notice}"
        for notice, which in headings.items()
    ]


def _differences(
    dossier: Dossier, written: Written, headed: bool
) -> Sequence[tuple[Section, Citations]]:
    """The conflicting figures that code finds in each part's own evidence."""
    citations = Citations()
    tables = differences(
        [(r.findings, a.passages) for a, r in written if a.role != "summary"], citations
    )
    blocks = [heading(dossier.labels.disputes)] * (not headed) + tables
    return [(Section(name="differences", blocks=blocks), citations)] if tables else []
