"""Has the sections written side by side, and publishes the report."""

import asyncio

from wellread.graph.deep import layout
from wellread.graph.deep.assembly import assembled, unwritten
from wellread.graph.deep.dossier import Dossier
from wellread.graph.deep.repeats import without_repeats
from wellread.graph.deep.rounds import finished
from wellread.graph.deep.sections import Sections, Written
from wellread.graph.deep.study import Study
from wellread.graph.publishing import publish
from wellread.graph.route import Route
from wellread.graph.state import Services, State
from wellread.graph.together import together
from wellread.graph.writer import blank_report
from wellread.report.model import Report, joined


async def reporter(state: State, services: Services) -> State:
    study = Study(state, services)
    dossier, written = await _write(study, await study.own_dossier())
    missing = unwritten(dossier, written)
    for strand in dossier.strands:
        if not any(a.name == strand.name and report.sections for a, report in written):
            await study.mark(dossier, strand, "missing" if strand in missing else "done")
    report = await asyncio.to_thread(assembled, blank_report(state), dossier, written)
    return await publish(report, state, services)


async def _write(study: Study, dossier: Dossier) -> tuple[Dossier, Written]:
    budget = study.budget(dossier.plan)
    early = [s.part.id for s in dossier.strands if study.writes_early(dossier.plan) and s.found[0]]
    async with together() as tasks:
        sections = Sections(study, tasks, await _reusable(study, dossier, study.route.continues))
        await study.journal.step("Writing and checking the sections")
        sections.begin(dossier, layout.parts(dossier, budget, early, rounds=1))
        dossier = await finished(study, dossier)
        if budget.in_one_piece:
            sections.begin(dossier, [layout.whole(dossier, budget)])
            return dossier, await sections.written()

        late = [strand.part.id for strand in dossier.strands if strand.part.id not in early]
        sections.begin(dossier, layout.parts(dossier, budget, late, rounds=None))
        sections.begin(dossier, layout.extras(dossier, budget, early))

        async def so_far() -> list[Report]:
            """A brief's sections do not wait for each other."""
            return [] if study.depth == "brief" else [r for _, r in await sections.written()]

        editing = tasks.create_task(_edited(study, await so_far()))
        sections.begin(dossier, layout.conclusions(dossier, budget, await so_far()))
        sections.begin(dossier, [layout.summary(dossier, budget, await so_far())])
        edited = await editing
        return dossier, [(a, edited.get(a.name, report)) for a, report in await sections.written()]


async def _edited(study: Study, written: list[Report]) -> dict[str, Report]:
    """The parts, without their repeats."""
    parts = {s.name: report for report in written for s in report.sections if s.is_part}
    sections, citations = joined((r.sections[0], r.citations) for r in parts.values())
    sections = await without_repeats(sections, study.author.analyst, study.journal)
    return {s.name: parts[s.name].but(sections=[s], citations=citations) for s in sections}


async def _reusable(study: Study, dossier: Dossier, earlier: str | None) -> dict[str, Report]:
    """When a research is continued: the whole sections of the parts that have gained nothing."""
    turns, user = study.services.turns, study.state["user"]
    if not (earlier and (before := await study.dossier(earlier))):
        return {}
    turn = await turns.get(user, earlier)
    report = turn.report or blank_report(study.state).but(model=study.author.model)
    sections, citations = (report.sections, report.citations) if turn.report else turn.draft
    # That turn may itself have continued another, and been stopped before it took those over.
    first = Route.model_validate((await turns.research(user, earlier) or {})["route"]).continues
    seen = 1 if study.depth == "brief" and not first else before.rounds
    same = {strand.name for strand in dossier.strands if not any(strand.found[seen:])}
    whole = [joined([(s, citations)]) for s in sections if s.name in same and s.complete]
    return await _reusable(study, dossier, first) | {
        alone[0].name: report.but(sections=alone, citations=own, notices=[]) for alone, own in whole
    }
