"""The remembered findings that a report contradicts."""

import asyncio
from collections.abc import Collection, Mapping
from hashlib import sha256

from wellread.curation import Conflict
from wellread.memory import statements
from wellread.memory.comparing import relations
from wellread.memory.nearby import Nearby
from wellread.memory.note import Note
from wellread.memory.notes import Notes
from wellread.memory.statements import Statement
from wellread.report.model import Finding, Report

NEAR_EACH = 3  # notes, that may contradict a finding


async def contradictions(
    notes: Notes,
    nearby: Nearby,
    user: str,
    report: Report,
    findings: Mapping[int, Finding],
    besides: str,
    also: Collection[str] = (),
) -> list[Conflict]:
    """`besides` is the report's own note. The notes in `also` are read however far they are."""
    cited = {number: finding for number, finding in findings.items() if finding.marks}
    near = await nearby.by_words(user, [finding.plain for finding in cited.values()], NEAR_EACH)
    if not (opened := await notes.opened(user, {*near, *also} - {besides})):
        return []

    def remembered() -> list[tuple[Statement, Note, Report]]:
        return [(s, note, old) for note, old in opened for s in statements.of_report(old)]

    theirs = await asyncio.to_thread(remembered)
    ours = [s for n, finding in cited.items() for s in statements.of_finding(report, n, finding)]
    found = await relations(ours, [s for s, _, _ in theirs], nearby.embedder, every=True)
    # A report that gives both figures itself contradicts neither.
    repeated = {old for (_, old), relation in found.items() if relation == "same"}
    conflicts = {}
    for (new, old), relation in found.items():
        if relation != "conflict" or old in repeated:
            continue
        for note, its in ((note, its) for said, note, its in theirs if said == old):
            id_ = sha256(f"{new.number} {note.id} {old.text}".encode()).hexdigest()[:12]
            conflicts[id_] = Conflict(
                id=id_,
                number=new.number,
                text=new.text,
                retrieved=report.retrieved_for(cited[new.number]),
                note=note.id,
                question=note.question,
                old_number=old.number,
                old_text=old.text,
                old_retrieved=its.retrieved_for(its.numbered[old.number]),
                replace=False,
            )
    return list(conflicts.values())
