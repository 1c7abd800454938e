"""Which sections a report has, and the evidence that each is written from."""

from collections.abc import Sequence

from wellread.evidence.rank import distinct, in_turn
from wellread.graph.brief import Assignment, Role
from wellread.graph.deep.budget import Budget, within
from wellread.graph.deep.dossier import Dossier, Strand
from wellread.report.model import Passage, Report

# After the summary, which is section 0, and the parts.
_CLOSING: list[Role] = ["further", "disputes", "comparison", "analysis"]


def parts(
    dossier: Dossier, budget: Budget, ids: Sequence[int], rounds: int | None
) -> list[Assignment]:
    """From the evidence of the first `rounds`, or of all."""
    return [_part(dossier, s, budget, rounds) for s in dossier.strands if s.part.id in ids]


def _part(dossier: Dossier, strand: Strand, budget: Budget, rounds: int | None) -> Assignment:
    passages = dossier.read(in_turn(strand.found[:rounds]))
    return Assignment(
        role="part",
        name=strand.name,
        index=1 + [s.part.id for s in dossier.strands].index(strand.part.id),
        heading=strand.part.title,
        subject=f"“{strand.part.title}”. {strand.part.question or _searches(strand)}",
        words=budget.part,
        passages=within(passages, budget.part_evidence),
        plan=dossier.plan,
        wanted=strand.asked or [strand.part.wording],
    )


def _searches(strand: Strand) -> str:
    queries = "; ".join(strand.part.queries)
    return queries and f"It was researched as: {queries}."


def whole(dossier: Dossier, budget: Budget) -> Assignment:
    return _across("whole", dossier, budget, budget.total, _best_of_each(dossier))


def extras(dossier: Dossier, budget: Budget, early: Sequence[int]) -> list[Assignment]:
    """What only research shows to be needed. The parts written `early` saw just the first round."""
    later = [s for s in dossier.strands if s.part.id in early and any(s.found[1:])]
    added = dossier.read(in_turn(in_turn(strand.found[1:]) for strand in later))
    queries = [query for s in later for query in s.searched if query not in s.part.queries]
    further = _across("further", dossier, budget, budget.extra, added, "; ".join(queries))
    disputed = dossier.read(dict.fromkeys(id_ for d in dossier.disputes for id_ in d.passages))
    points = "; ".join(dispute.subject for dispute in dossier.disputes)
    disputes = _across("disputes", dossier, budget, budget.extra, disputed, points)
    return [further.but(wanted=queries), disputes]


def conclusions(dossier: Dossier, budget: Budget, written: Sequence[Report]) -> list[Assignment]:
    table = _overview("comparison", dossier, budget, budget.comparison, written)
    analysis = _overview("analysis", dossier, budget, budget.analysis, written)
    return [*[table.but(subject=dossier.plan.comparison)] * bool(table.words), analysis]


def summary(dossier: Dossier, budget: Budget, written: Sequence[Report]) -> Assignment:
    return _overview("summary", dossier, budget, budget.summary, written)


def _overview(
    role: Role, dossier: Dossier, budget: Budget, words: int, written: Sequence[Report]
) -> Assignment:
    """From what passed the check in the sections that are `written`, or else from the evidence."""
    sound = [[f for f in report.claims if f.verdict != "unsupported"] for report in written]
    cited = in_turn([mark.passage for f in findings for mark in f.marks] for findings in sound)
    passages = distinct([*dossier.read(cited), *_best_of_each(dossier)])
    made = _across(role, dossier, budget, words, passages)
    gaps = [strand.gap for strand in dossier.strands if strand.gap]
    return made.but(so_far=list(filter(None, sound)), gaps=gaps)


def _best_of_each(dossier: Dossier) -> list[Passage]:
    return dossier.read(in_turn(strand.ids for strand in dossier.strands))


def _across(
    role: Role,
    dossier: Dossier,
    budget: Budget,
    words: int,
    passages: list[Passage],
    subject: str = "",
) -> Assignment:
    return Assignment(
        role=role,
        name=role,
        index=1 + len(dossier.strands) + _CLOSING.index(role) if role in _CLOSING else 0,
        heading=getattr(dossier.labels, role, ""),
        subject=subject,
        words=words,
        passages=within(passages, budget.overview_evidence(words)),
        plan=dossier.plan,
        wanted=[
            query for strand in dossier.strands for query in strand.asked or [strand.part.title]
        ],
    )
