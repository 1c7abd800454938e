"""Which sections a report has, and the evidence that each is written from."""

from collections.abc import Sequence

from wellread.evidence.rank import in_turn
from wellread.graph.brief import Assignment, Role
from wellread.graph.deep.budget import Lengths, within
from wellread.graph.deep.dossier import Dossier, Strand
from wellread.report.model import Passage, Report

# After the summary, which is section 0, and the parts.
_CLOSING: list[Role] = ["further", "comparison", "disputes", "analysis"]


def parts(
    dossier: Dossier, lengths: Lengths, ids: Sequence[int], rounds: int | None
) -> list[Assignment]:
    """From the evidence of the first `rounds`, or of all."""
    return [_part(dossier, s, lengths, rounds) for s in dossier.strands if s.part.id in ids]


def _part(dossier: Dossier, strand: Strand, lengths: Lengths, rounds: int | None) -> Assignment:
    passages = dossier.read(in_turn(strand.found[:rounds]))
    return Assignment(
        role="part",
        name=strand.name,
        index=1 + [s.part.id for s in dossier.strands].index(strand.part.id),
        heading=strand.part.title,
        subject=strand.part.wording,
        words=lengths.part,
        passages=within(passages, lengths.part_evidence),
        plan=dossier.plan,
        wanted=strand.searched or [strand.part.wording],
    )


def whole(dossier: Dossier, lengths: Lengths) -> Assignment:
    return _across("whole", dossier, lengths, lengths.total, _best_of_each(dossier))


def closing(dossier: Dossier, lengths: Lengths, early: Sequence[int]) -> list[Assignment]:
    """What follows the parts. Those that were written `early` saw only the first round."""
    later = [s for s in dossier.strands if s.part.id in early and any(s.found[1:])]
    added = dossier.read(in_turn(in_turn(strand.found[1:]) for strand in later))
    queries = [query for s in later for query in s.searched if query not in s.part.queries]
    disputed = dossier.read(dict.fromkeys(id_ for d in dossier.disputes for id_ in d.passages))
    points = "; ".join(dispute.subject for dispute in dossier.disputes)
    best = _best_of_each(dossier)
    every = [
        _across("further", dossier, lengths, lengths.extra, added, "; ".join(queries), queries),
        _across("comparison", dossier, lengths, lengths.comparison, best, dossier.plan.comparison),
        _across("disputes", dossier, lengths, lengths.extra, disputed, points),
        _across("analysis", dossier, lengths, lengths.analysis, best),
    ]
    return [assignment for assignment in every if assignment.words and assignment.passages]


def summary(dossier: Dossier, lengths: Lengths, written: Sequence[Report]) -> Assignment:
    """From the sections that are `written`, or else straight from the evidence."""
    if not written:
        return _across("summary", dossier, lengths, lengths.summary, _best_of_each(dossier))
    sound = [[f for f in report.claims if f.verdict != "unsupported"] for report in written]
    cited = in_turn([mark.passage for f in findings for mark in f.marks] for findings in sound)
    passages = [dossier.passages[id_] for id_ in cited]
    made = _across("summary", dossier, lengths, lengths.summary, passages)
    return made.but(passages=within(passages, 2 * lengths.evidence(lengths.summary)), so_far=sound)


def _best_of_each(dossier: Dossier) -> list[Passage]:
    return dossier.read(in_turn(strand.ids for strand in dossier.strands))


def _across(
    role: Role,
    dossier: Dossier,
    lengths: Lengths,
    words: int,
    passages: list[Passage],
    subject: str = "",
    wanted: list[str] | None = None,
) -> Assignment:
    # A table takes many facts for each of its words, and a dispute needs both of its sides.
    tokens = lengths.evidence(words) * (2 if role in ("comparison", "disputes") else 1)
    return Assignment(
        role=role,
        name=role,
        index=1 + len(dossier.strands) + _CLOSING.index(role) if role in _CLOSING else 0,
        heading=getattr(dossier.labels, role, ""),
        subject=subject,
        words=words,
        passages=within(passages, tokens),
        plan=dossier.plan,
        wanted=wanted or [query for strand in dossier.strands for query in strand.searched],
    )
