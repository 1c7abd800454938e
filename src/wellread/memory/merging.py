"""Moving findings from one note to another, with their evidence and their age."""

from collections.abc import Iterable, Sequence

from wellread.curation import Conflict
from wellread.memory.curating import Revised, repeating, resting_on, revised
from wellread.memory.statements import OMITTED, pieces
from wellread.report.model import Block, Finding, Report, Section, joined, shortest
from wellread.text import spell_date


def stands(conflict: Conflict, old: Report) -> bool:
    """Whether the note still says it. It may have been edited since the card was read."""
    finding = old.numbered.get(conflict.old_number)
    return bool(finding and conflict.old_text in pieces(finding.plain))


def replaced(old: Report, conflicts: Sequence[Conflict], new: Report) -> Report:
    """With the new sentences in the place of the old, and without what repeats those."""
    numbers = {conflict.old_number for conflict in conflicts}
    whole = [n for n in numbers if len(pieces(old.numbered[n].plain)) == 1]
    changes: dict[int, Revised | None] = dict.fromkeys(repeating(old, whole))
    for number in numbers:
        its = {c.old_text: c.text for c in conflicts if c.old_number == number}
        was, sentences = old.numbered[number], pieces(old.numbered[number].plain)
        sources = [f for f in new.claims if set(its.values()) & set(pieces(f.plain)) and f.marks]
        passages = [passage for finding in sources for passage in new.citations.behind(finding)]
        finding = sources[0]
        if set(sentences) - its.keys():  # the rest of a quotation is not contested
            passages += old.citations.behind(was)
            finding = was.but(shelf_life=shortest(was.shelf_life, finding.shelf_life))
        text = OMITTED.join(dict.fromkeys(its.get(sentence, sentence) for sentence in sentences))
        in_table = was.plain != was.text and finding.plain == text
        changes[number] = resting_on(
            finding.but(text=finding.text if in_table else text, spans=[]), passages
        )
    return revised(old, changes)


def carried(into: Report, old: Report, findings: Iterable[Finding]) -> Report:
    """With findings of another report listed at its end."""
    said = {claim.plain for claim in into.claims}
    blocks = [as_bullet(old, f.but(carried=True)) for f in findings if f.plain not in said]
    if not blocks:
        return into
    heading = Block(kind="heading", text=f"Kept from {spell_date(old.retrieved)}", depth=3)
    added = Section(blocks=[heading, *blocks]), old.citations
    sections, citations = joined([*((s, into.citations) for s in into.sections), added])
    return into.but(
        sections=sections,
        citations=citations,
        withheld=[*into.withheld, *old.withheld],
        private=into.private or old.private,
    )


def as_bullet(report: Report, finding: Finding) -> Block:
    if finding.plain != finding.text:  # a table's row, which becomes a line
        as_line = finding.but(text=finding.plain, spans=[])
        finding, _ = resting_on(as_line, report.citations.behind(finding))
    return Block(kind="bullet", findings=[finding])
