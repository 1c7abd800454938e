"""One report from its sections."""

from wellread.graph.checker import differences
from wellread.graph.deep import closing
from wellread.graph.deep.dossier import Dossier, Strand
from wellread.graph.deep.sections import Written, heading
from wellread.graph.writer import NO_SOURCES
from wellread.report.model import Block, Citations, Report, Section, joined

NO_SUMMARY = "The model wrote no summary, so these sections may not answer the request."


def assembled(blank: Report, dossier: Dossier, written: Written) -> Report:
    written = sorted(written, key=lambda pair: pair[0].index)
    notices = [*dossier.unread, *closing.failures(dossier), *_notices(written)]
    hints = [*blank.hints, *dossier.hints, *filter(None, [dossier.plan.notice])]
    report = blank.but(notices=notices, hints=hints, complete=not notices)
    missing = unwritten(dossier, written)
    if missing == dossier.strands:
        return report.but(notices=notices or [NO_SOURCES])

    apart = {a.name: (r.sections[0], r.citations) for a, r in written if r.sections}
    opening = next((r for a, r in written if a.role == "summary"), None)
    if opening and not (opening.sections or opening.notices) and any(r.model for _, r in written):
        report = report.but(notices=[*notices, NO_SUMMARY], complete=False)
    last = [apart.pop(name) for name in ("comparison", "analysis") if name in apart]
    differing = _differing(dossier, written, headed="disputes" in apart)
    sections, citations = joined([*apart.values(), differing, *last])
    sections.append(closing.not_found(dossier, missing))
    if "whole" not in apart:  # which has the form that was asked for
        title = Section(name="title", blocks=[Block(kind="title", text=dossier.plan.title)])
        said_twice = sections[0].blocks[0].text == dossier.plan.title
        sections = [*[title] * (not said_twice), *sections, closing.method(dossier)]
    return report.but(
        sections=[section for section in sections if section.blocks],
        citations=citations,
        model=next((r.model for _, r in written if r.model), None),
    )


def unwritten(dossier: Dossier, written: Written) -> list[Strand]:
    """The parts of which the report says nothing."""
    said = {assignment.name for assignment, report in written if report.sections}

    def is_covered(strand: Strand) -> bool:
        later = "further" in said and any(strand.found[1:])
        return strand.name in said or later or ("whole" in said and bool(strand.ids))

    return [strand for strand in dossier.strands if not is_covered(strand)]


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


def _differing(dossier: Dossier, written: Written, headed: bool) -> tuple[Section, Citations]:
    """The conflicting figures that code finds in each part's own evidence."""
    citations = Citations()
    facts = [(r.findings, a.passages) for a, r in written if a.role in ("part", "further", "whole")]
    tables = differences(facts, citations)
    blocks = [heading(dossier.labels.disputes)] * bool(tables and not headed) + tables
    return Section(name="differences", blocks=blocks), citations
