"""Writing one section and checking it, while others are written beside it."""

from functools import partial

from wellread.graph.brief import Assignment, Brief
from wellread.graph.checker import verified
from wellread.graph.deep.dossier import Dossier
from wellread.graph.deep.labels import Labels
from wellread.graph.deep.study import Study
from wellread.graph.sheet import Sheet
from wellread.graph.together import together
from wellread.plan import Stage
from wellread.report.model import Block, Report, Section, joined


class Sections:
    """Sections are shown in the order in which they are begun."""

    def __init__(self, study: Study, blank: Report, unmentioned: list[str]) -> None:
        self._study = study
        self._blank = blank
        self._unmentioned = unmentioned
        self._last: Sheet | None = None

    def sheet(self, assignment: Assignment, labels: Labels) -> Sheet:
        frame = partial(_framed, assignment, labels)
        self._last = Sheet(self._study.journal, assignment.index, self._last, frame)
        return self._last

    async def write(self, assignment: Assignment, sheet: Sheet, dossier: Dossier) -> Report:
        """A report of this one section, or of none if there was nothing to say."""
        study, strand = self._study, dossier.strand(assignment.name)

        async def mark(stage: Stage) -> None:
            if strand:
                await study.mark(dossier, strand, stage)

        route = study.route.but(wanted=assignment.wanted)
        brief = Brief(
            study.state["message"],
            route,
            assignment.passages,
            None,
            self._blank,
            self._unmentioned,
            assignment,
        )
        await mark("writing")
        write = partial(study.author.write, brief, sheet, study.journal)
        report = await study.journal.once(f"section {assignment.name}", Report, write)
        if not report.citations.sources:
            await sheet.reveal()
            await mark("missing")
            return report.but(sections=[])
        section = sheet.frame(report.sections[0])
        report = report.but(sections=[section])
        async with together() as tasks:
            checking = tasks.create_task(
                verified(report, assignment.passages, study.author, study.journal)
            )
            await sheet.put(section.but(complete=False), report.citations)
            tasks.create_task(sheet.reveal())
            await mark("checking")
            report = await checking
            section = report.sections[0].but(complete=report.complete)
            await sheet.put(section, report.citations)
            await mark("done")
        return report.but(sections=[section])

    async def reuse(
        self, section: Section, sheet: Sheet, earlier: Report, dossier: Dossier
    ) -> Report:
        """A section that an earlier turn has paid for."""
        sections, citations = joined([(section, earlier.citations)])
        await sheet.put(sections[0], citations)
        await sheet.reveal()
        if strand := dossier.strand(section.name):
            await self._study.mark(dossier, strand, "done")
        return self._blank.but(model=earlier.model, sections=sections, citations=citations)


def _framed(assignment: Assignment, labels: Labels, section: Section) -> Section:
    """The headings are code's, so the report has one shape whatever its writers do."""
    role, blocks = assignment.role, list(section.blocks)
    if role == "whole":
        return section.but(name=role)
    if role == "summary":
        blocks = [block for block in blocks if block.kind != "heading"]
        listed = (at for at, block in enumerate(blocks) if block.kind in ("bullet", "numbered"))
        if at := next(listed, 0):
            blocks.insert(at, heading(labels.key_findings))
    else:
        if blocks and blocks[0].kind == "heading" and blocks[0].depth < 3:
            del blocks[0]
        blocks = [b.but(depth=max(b.depth, 3)) if b.kind == "heading" else b for b in blocks]
    framed = Section(name=assignment.name, blocks=[heading(assignment.heading), *blocks])
    return framed.changed(lambda f: f.but(kind="analysis")) if role == "analysis" else framed


def heading(text: str) -> Block:
    return Block(kind="heading", text=text, depth=2)
