"""What the user knows about a subject: their findings, as they approved them."""

from wellread.memory.curating import resting_on
from wellread.memory.library import Memory
from wellread.memory.lookup import Hit
from wellread.memory.note import Note
from wellread.memory.related import bears_on
from wellread.report.model import Block, Citations, Report, Section, joined
from wellread.text import counted, shorten, spell_date

NOTES = 12
FINDINGS = 6  # of each note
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
    for hit in sorted(hits[:FINDINGS], key=lambda hit: hit.number):
        finding = hit.finding
        if finding.plain != finding.text:  # a table's row, which is a line here
            as_line = finding.but(text=finding.plain, spans=[])
            finding, _ = resting_on(as_line, report.citations.behind(finding))
        blocks.append(Block(kind="bullet", findings=[finding]))
    return Section(blocks=blocks), report.citations
