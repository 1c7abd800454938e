"""Writing and checking sections side by side."""

import asyncio
from collections.abc import Iterable, Mapping
from functools import partial

from wellread.evidence.split import is_prose
from wellread.evidence.terms import terms, unmentioned
from wellread.graph.brief import Assignment, Brief
from wellread.graph.checker import verified
from wellread.graph.deep.dossier import Dossier
from wellread.graph.deep.labels import Labels
from wellread.graph.deep.study import Study
from wellread.graph.sheet import Sheet
from wellread.graph.writer import blank_report
from wellread.plan import Stage
from wellread.report.model import Block, Report, Section, Span
from wellread.text import URL, count_words

# Each as a report of that one section, or of none if there was nothing to say.
Written = list[tuple[Assignment, Report]]


class Sections:
    """They are shown in the order in which they are begun."""

    def __init__(self, study: Study, tasks: asyncio.TaskGroup, kept: Mapping[str, Report]) -> None:
        """`kept` has those that an earlier turn has paid for."""
        self._study = study
        self._tasks = tasks
        self._kept = kept
        self._jobs: list[tuple[Assignment, asyncio.Task[Report]]] = []
        self._last: Sheet | None = None

    def begin(self, dossier: Dossier, assignments: Iterable[Assignment]) -> None:
        for assignment in assignments:
            if assignment.passages:
                frame = partial(_framed, assignment, dossier.labels)
                self._last = Sheet(self._study.journal, assignment.index, self._last, frame)
                job = self._tasks.create_task(self._make(assignment, self._last, dossier))
                self._jobs.append((assignment, job))

    async def written(self) -> Written:
        return [(assignment, await job) for assignment, job in self._jobs]

    async def _make(self, assignment: Assignment, sheet: Sheet, dossier: Dossier) -> Report:
        study = self._study

        async def mark(stage: Stage) -> None:
            if strand := dossier.strand(assignment.name):
                await study.mark(dossier, strand, stage)

        if report := self._kept.get(assignment.name):
            await sheet.put(report.sections[0], report.citations)
            self._tasks.create_task(sheet.reveal())
            await mark("done")
            return report
        await mark("writing")
        write = partial(self._write, assignment, sheet, dossier)
        report = await study.journal.once(f"section {assignment.name}", Report, write)
        if not report.sections:
            self._tasks.create_task(sheet.reveal())
            return report

        check = verified(report, assignment.passages, study.author, study.journal)
        checking = self._tasks.create_task(check)
        await sheet.put(report.sections[0].but(complete=False), report.citations)
        self._tasks.create_task(sheet.reveal())
        await mark("checking")
        report = await checking
        await sheet.put(report.sections[0], report.citations)
        await mark("done")
        return report

    async def _write(self, assignment: Assignment, sheet: Sheet, dossier: Dossier) -> Report:
        study, message = self._study, self._study.state["message"]
        texts = [passage.in_context for passage in dossier.passages.values()]
        brief = Brief(
            message=message,
            route=study.route.but(wanted=assignment.wanted),
            passages=assignment.passages,
            earlier=None,
            blank=blank_report(study.state),
            unmentioned=unmentioned(URL.sub("", message), texts),
            assignment=assignment,
        )
        report = await study.author.write(brief, sheet, study.journal)
        sections = report.sections if report.citations.sources else []
        searches = assignment.wanted if assignment.role in ("part", "whole") else []
        framed = [sheet.frame(s).but(complete=report.complete, searches=searches) for s in sections]
        return report.but(sections=framed)


def _framed(assignment: Assignment, labels: Labels, section: Section) -> Section:
    """The headings are code's, so the report has one shape whatever its writers do."""
    role, blocks = assignment.role, list(map(_as_meant, section.blocks))
    if role == "whole":
        return section.but(name=role)
    if role == "summary":
        blocks = [block for block in blocks if block.kind != "heading"]
        listed = (at for at, block in enumerate(blocks) if block.kind in ("bullet", "numbered"))
        if at := next(listed, 0):
            blocks.insert(at, heading(labels.key_findings))
    else:
        own = blocks[0] if blocks and blocks[0].kind == "heading" else None
        if own and (own.depth < 3 or terms(own.text) == terms(assignment.heading)):
            del blocks[0]
        blocks = [b.but(depth=max(b.depth, 3)) if b.kind == "heading" else b for b in blocks]
    framed = Section(name=assignment.name, blocks=[heading(assignment.heading), *blocks])
    return framed.changed(lambda f: f.but(kind="analysis")) if role == "analysis" else framed


def _as_meant(block: Block) -> Block:
    """Writers who are told to add no heading often set one in bold."""
    if block.kind == "paragraph" and len(block.findings) == 1:
        (line,) = block.findings
        bold = line.spans == [Span(start=0, end=len(line.text), style="strong")]
        if bold and not (line.marks or is_prose(line.text)) and count_words(line.text) <= 10:
            return Block(kind="heading", text=line.text, depth=3)
    return block


def heading(text: str) -> Block:
    return Block(kind="heading", text=text, depth=2)
