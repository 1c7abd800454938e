"""The sections that code writes from the dossier: what was not found, and the method."""

from collections.abc import Iterator, Sequence

from wellread.graph.deep.dossier import Dossier, Strand
from wellread.graph.deep.sections import heading
from wellread.report.model import CELL, Block, Finding, Section, Span


def failures(dossier: Dossier) -> list[str]:
    """A notice for each cause, with the parts that it left unresearched."""
    parts: dict[str, list[Strand]] = {}
    for strand in dossier.strands:
        if strand.failure:
            parts.setdefault(strand.failure, []).append(strand)

    def named(strands: list[Strand]) -> str:
        return ", ".join(f"“{s.part.title}”{' (in part)' * bool(s.ids)}" for s in strands)

    return [f"Not researched: {named(strands)}. {cause}" for cause, strands in parts.items()]


def not_found(dossier: Dossier, unwritten: Sequence[Strand]) -> Section:
    labels = dossier.labels
    blocks = []
    for strand in dossier.strands:
        remarks = [strand.gap] if strand.gap else []
        if strand.pending and strand.asked:
            remarks.append(f"{labels.not_searched}: {'; '.join(strand.pending)}")
        elif strand.pending:
            remarks.append(labels.not_researched)
        if strand in unwritten and not remarks:
            remarks = [labels.no_evidence]
        if remarks:
            blocks.append(_labelled(strand.part.title, " ".join(remarks)))
    return Section(name="not found", blocks=[heading(labels.not_found), *blocks] if blocks else [])


def method(dossier: Dossier) -> Section:
    labels, plan = dossier.labels, dossier.plan
    scored = any(strand.coverage for strand in dossier.strands)
    columns = [labels.part, labels.searches, labels.passages, *[labels.coverage] * scored]

    def row(strand: Strand) -> Finding:
        coverage = f"{strand.coverage}/5" if strand.coverage else "–"
        cells = [strand.part.title, len(strand.searched), len(strand.ids), *[coverage] * scored]
        return _aside(CELL.join(map(str, cells)))

    def remarks() -> Iterator[Block]:
        for question in plan.questions:
            yield _labelled(labels.assumed, question.assumption)
        for wish in plan.wishes:
            yield _labelled(labels.asked, wish)
        if plan.dropped:
            yield _labelled(labels.left_out, "; ".join(plan.dropped))

    if not dossier.ending:  # the evidence is a note's, which does not say how it was come by
        return Section()
    counts = f"{labels.rounds}: {dossier.rounds} · {labels.pages}: {len(dossier.pages)}"
    blocks = [
        heading(labels.method),
        Block(kind="table", text=CELL.join(columns), findings=list(map(row, dossier.strands))),
        Block(kind="paragraph", findings=[_aside(f"{counts} · {getattr(labels, dossier.ending)}")]),
        *remarks(),
    ]
    return Section(name="method", blocks=blocks)


def _labelled(label: str, text: str) -> Block:
    lead = label if label.endswith(("?", "？")) else f"{label}:"
    finding = _aside(f"{lead} {text}").but(spans=[Span(start=0, end=len(lead), style="strong")])
    return Block(kind="paragraph", findings=[finding])


def _aside(text: str) -> Finding:
    return Finding(text=text, kind="aside")
