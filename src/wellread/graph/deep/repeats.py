"""The editing pass: a fact that an earlier section has given is cut, and its marks move there."""

from collections.abc import Iterator, Sequence

from wellread.evidence.support import PARTLY_FROM, support
from wellread.evidence.terms import terms
from wellread.graph.deep.analysts import Analyst
from wellread.memory.context import leans_on_chat
from wellread.report.model import Finding, Section
from wellread.storage.journal import Journal


async def without_repeats(
    sections: Sequence[Section], analyst: Analyst, journal: Journal
) -> list[Section]:
    """The sections must share their citations. The analyst proposes, and code decides."""
    by_section = [list(_sentences(section)) for section in sections]
    if sum(map(bool, by_section)) < 2:
        return list(sections)
    every = [(at, finding) for at, findings in enumerate(by_section) for finding in findings]
    headed = [(s.blocks[0].text, own) for s, own in zip(sections, by_section, strict=True)]
    leaned_on = {id(finding) for section in sections for finding in _leaned_on(section)}
    left = [len(list(section.findings)) for section in sections]
    changes: dict[int, Finding | None] = {}  # by identity, since two findings may be equal
    for later, earlier in sorted(set(await analyst.repeats(headed, journal))):
        if not 0 <= earlier < later < len(every):
            continue
        (home, repeat), (other, original) = every[later], every[earlier]
        kept = changes.get(id(original), original)
        free = id(repeat) not in changes and id(repeat) not in leaned_on
        subject = set(terms(headed[other][0])) - set(terms(headed[home][0]))
        if kept and free and home != other and left[home] > 1 and _repeats(repeat, kept, subject):
            known = {mark.passage for mark in kept.marks}
            moved = [m.but(at=kept.marks[-1].at) for m in repeat.marks if m.passage not in known]
            changes |= {id(original): kept.but(marks=kept.marks + moved), id(repeat): None}
            left[home] -= 1
    return [section.changed(lambda f: changes.get(id(f), f)) for section in sections]


def _sentences(section: Section) -> Iterator[Finding]:
    """Those that may be cut or gain a mark. A table or a numbered list keeps its rows."""
    for block in section.blocks:
        if block.kind in ("paragraph", "bullet", "quote"):
            yield from (
                f
                for f in block.findings
                if f.kind == "fact" and f.verdict == "supported" and f.marks
            )


def _leaned_on(section: Section) -> Iterator[Finding]:
    """A neighbour needs it for its subject, or for its mark."""
    for block in section.blocks:
        for at, finding in enumerate(block.findings):
            before, after = block.findings[max(at - 1, 0) : at], block.findings[at + 1 : at + 2]
            if any(not f.marks for f in before + after) or any(
                leans_on_chat(f.text) for f in after
            ):
                yield finding


def _repeats(repeat: Finding, original: Finding, subject: set[str]) -> bool:
    """It adds nothing, and has the original's source or names the `subject` of its section."""
    sources = [{mark.source for mark in finding.marks} for finding in (repeat, original)]
    one_subject = sources[0] & sources[1] or subject & set(terms(repeat.text))
    fit = support(repeat.text, original.text)
    return bool(one_subject) and fit.score >= PARTLY_FROM and not fit.lacks
