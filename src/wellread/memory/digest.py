"""What the user knows about a subject: their findings, as they approved them."""

from wellread.memory.library import Memory
from wellread.memory.lookup import Hit
from wellread.memory.merging import as_bullet
from wellread.memory.note import Note
from wellread.memory.related import bears_on
from wellread.report.model import Block, Citations, Finding, Report, Section, joined
from wellread.text import counted, shorten, spell_date

NOTES = 12
FINDINGS = 10  # of each note
NOTHING = "Nothing that you have remembered bears on this."


async def digest(memory: Memory, user: str, subject: str, blank: Report) -> Report:
    hits = await memory.lookup.findings(user, subject, NOTES)
    by_note: dict[str, list[Hit]] = {}
    for hit in hits:
        if bears_on(hit, subject):
            by_note.setdefault(hit.note.id, []).append(hit)
    current = [[hit for hit in its if not hit.stale] for its in by_note.values()]
    sections, citations = joined(_section(its) for its in current if its)
    stale = [its[0].note for its in by_note.values() if any(hit.stale for hit in its)]
    return blank.but(
        origin="memory" if sections else "none",
        sections=sections,
        citations=citations,
        withheld=[id_ for its in by_note.values() for id_ in its[0].report.withheld],
        private=any(hit.report.private for its in current for hit in its),
        notices=left_out(stale) or [NOTHING] * (not sections),
    )


def left_out(stale: list[Note]) -> list[str]:
    named = [f"“{shorten(n.question, 80)}” ({spell_date(n.retrieved)})" for n in stale[:3]]
    more = f" and {counted(len(stale) - 3, 'more note')}" if len(stale) > 3 else ""
    return [f"Left out as too old to rely on: {', '.join(named)}{more}."] if stale else []


def _section(hits: list[Hit]) -> tuple[Section, Citations]:
    note, report = hits[0].note, hits[0].report
    title = "Your own note" if note.own else shorten(note.question, 120)
    blocks = [Block(kind="heading", text=f"{title} · {spell_date(note.approved)}", depth=3)]
    blocks += [
        as_bullet(report, h.finding) for h in sorted(hits[:FINDINGS], key=lambda h: h.number)
    ]
    if more := len(hits[FINDINGS:]):
        rest = Finding(text=f"That note has {more} more on this.", kind="aside")
        blocks.append(Block(kind="paragraph", findings=[rest]))
    return Section(blocks=blocks), report.citations
