"""A report as the user has curated it. What was unticked leaves no trace in it."""

from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import datetime
from itertools import groupby, product

from wellread.curation import Curation, Why
from wellread.evidence.conflicts import unmatched
from wellread.evidence.figures import figures
from wellread.evidence.rank import in_turn
from wellread.evidence.support import support
from wellread.memory import statements
from wellread.memory.comparing import HALF_THE_WORDS, overlap, relation
from wellread.memory.statements import Statement, pieces
from wellread.memory.trimming import trimmed
from wellread.report.model import (
    CELL,
    Block,
    Citations,
    Finding,
    Mark,
    Passage,
    Report,
    Section,
    Source,
    joined,
)
from wellread.storage.tables import now

KEY_FINDINGS = 10
OWN_WORDS = "Your own words"
_OVERVIEWS = ("summary", "comparison", "analysis")

Revised = tuple[Finding, list[Passage]]


def unticked(
    report: Report, curation: Curation, by_default: Mapping[int, Why], before: Collection[int] = ()
) -> dict[int, Why | None]:
    """The findings that are left out, each with the reason unless that is the user's untick.

    Those that were ticked `before` go only with what the user unticks now.
    """
    said = {n: choice.keep for n, choice in curation.choices.items() if choice.keep is not None}
    said = {n: True for n, choice in curation.choices.items() if choice.text} | said
    out: dict[int, Why | None] = {n: why for n, why in by_default.items() if not said.get(n)}
    earlier = repeating(report, [n for n, why in out.items() if why != "unsupported"])
    now_out = [n for n, keep in said.items() if not keep and n not in out]
    repeats = [n for n in earlier if n not in before]
    repeats += repeating(report, [*now_out, *corrected(report, curation)])
    out |= dict.fromkeys(now_out)
    return out | {n: "repeats" for n in repeats if n not in out and n not in said}


def corrected(report: Report, curation: Curation) -> list[int]:
    claims = report.numbered
    return [n for n, c in curation.choices.items() if c.text and _corrects(c.text, claims[n])]


def repeating(report: Report, numbers: Iterable[int]) -> list[int]:
    """The other findings that say again what these do, or sum them up, or draw on them."""
    claims, numbers = report.numbered, set(numbers)
    if not numbers:
        return []
    every = statements.of_report(report)
    gone = [statement for statement in every if statement.number in numbers]
    premises = {mark.passage for n in numbers for mark in claims[n].marks}
    names = _section_names(report)

    def repeats(one: Statement, other: Statement) -> bool:
        sums_up = any(names[s.number - 1] in _OVERVIEWS for s in (one, other))
        if unmatched(one.text, other.text) and unmatched(other.text, one.text):
            return False  # two rows of a table, say
        cited = [{mark.passage for mark in claims[s.number].marks} for s in (one, other)]
        if cited[0] & cited[1] and _gives_its_figure(one.text, other.text):
            return True
        if one.basis & other.basis:
            return sums_up or overlap(one.text, other.text) >= HALF_THE_WORDS
        return "same" in (relation(one, other), relation(other, one))

    found = [s.number for s in every if any(repeats(s, other) for other in gone)]
    analysis = (n for n, claim in claims.items() if claim.kind == "analysis")
    found += [n for n in analysis if premises.intersection(m.passage for m in claims[n].marks)]
    return [n for n in dict.fromkeys(found) if n not in numbers and claims[n].kind != "own"]


def _section_names(report: Report) -> list[str]:
    """For each finding in turn."""
    return [section.name for section in report.sections for _ in section.findings]


def _gives_its_figure(text: str, other: str) -> bool:
    amounts = [
        [f for f in figures(t) if not (f.is_year or f.is_day or f.spelt)] for t in (text, other)
    ]
    return any(mine.agrees(theirs) for mine, theirs in product(*amounts))


def key_findings(report: Report, notable: Iterable[int]) -> list[int]:
    """Those that need a look, then the summary's, then the first of each section."""
    names = _section_names(report)
    by_section = {k: list(ns) for k, ns in groupby(report.numbered, lambda n: names[n - 1])}
    first = [*list(notable)[: KEY_FINDINGS // 2], *by_section.pop("summary", [])]
    claims, by_text = report.numbered, dict[str, int]()
    for number in [*first, *in_turn(by_section.values())]:
        by_text.setdefault(claims[number].text, number)
    return list(by_text.values())[:KEY_FINDINGS]


def curated(report: Report, curation: Curation, left_out: Iterable[int], own_note: bool) -> Report:
    """An edit renews only the user's own note. What was researched keeps its age."""
    claims = report.numbered
    changes: dict[int, Revised | None] = {}
    for number, choice in curation.choices.items():
        finding = claims[number]
        if choice.shelf_life:
            finding = finding.but(shelf_life=choice.shelf_life, life_chosen=True)
        passages = report.citations.behind(finding)
        if choice.text:
            changes[number] = _edited(finding, choice.text, report, own_note)
        else:
            changes[number] = finding, passages
    return revised(report, changes | dict.fromkeys(left_out))


def own(text: str, written: datetime, heading: str = "") -> Revised:
    """The user's words are their own source, so that they can be cited like any other."""
    source = Source(url=f"own:{written:%F}", title=OWN_WORDS, retrieved=written, private=True)
    passage = Passage(source=source, text=text, heading=heading)
    return resting_on(Finding(text=text, kind="own"), [passage])


def resting_on(finding: Finding, passages: list[Passage]) -> Revised:
    marks = [Mark(at=len(finding.text), source=0, passage=passage.id) for passage in passages]
    return finding.but(marks=marks), passages


def revised(report: Report, changes: Mapping[int, Revised | None]) -> Report:
    """With findings replaced or left out, and their sources' sentences cut from the passages."""
    if not changes:
        return report
    added = {p.id: p for change in changes.values() if change for p in change[1]}
    after = report.changed({n: change and change[0] for n, change in changes.items()})
    # An unsupported finding's source says something else, which may stay.
    gone = {n: f for n, f in report.numbered.items() if n in changes and f.verdict != "unsupported"}
    lost = [
        statement
        for n, finding in gone.items()
        for statement in statements.of_finding(report, n, finding)
        if not ((change := changes[n]) and statement.text in pieces(change[0].plain))
    ]
    cuts = {
        id_: trimmed(passage, lost, after.claims)
        for id_, passage in (report.citations.passages | added).items()
        if id_ not in added or id_ in report.citations.passages
    }
    passages = added | {id_: passage for id_, (passage, _) in cuts.items()}
    withheld = {id_ for id_, (_, clean) in cuts.items() if not clean} | set(report.withheld)
    withheld |= {mark.passage for s in lost if not s.basis for mark in gone[s.number].marks}

    def says_it(text: str) -> bool:
        """Of a heading or an aside, which has no tick of its own."""
        said = pieces(text.replace(CELL, "\n"))
        if any(statement.basis.intersection(said) for statement in lost):
            return True
        stays = any(_gives_its_figure(text, claim.text) for claim in after.claims)
        return not stays and any(_gives_its_figure(text, statement.text) for statement in lost)

    def remarked(finding: Finding) -> Finding | None:
        if finding.kind == "aside" and finding.marks and says_it(finding.text):
            return None
        return finding.but(marks=[m.but(passage=passages[m.passage].id) for m in finding.marks])

    citations = Citations(passages={passage.id: passage for passage in passages.values()})
    tidied = (_tidy(section.changed(remarked), says_it) for section in after.sections)
    sections, citations = joined((section, citations) for section in tidied)
    return report.but(
        sections=[s for s in sections if s.name == "title" or any(s.findings)],
        citations=citations,
        withheld=[passage.id for id_, passage in passages.items() if id_ in withheld],
        private=report.private or any(source.private for source in citations.sources),
    )


def _tidy(section: Section, says_it: Callable[[str], bool]) -> Section:
    """Without the headings that have nothing left under them, or that say what has gone."""
    blocks: list[Block] = []
    for block in reversed(section.blocks):
        below = blocks[-1] if blocks else None
        empty = not below or (below.kind == "heading" and below.depth <= block.depth)
        if block.kind != "heading" or not (empty or (not section.is_part and says_it(block.text))):
            blocks.append(block)
    return section.but(blocks=blocks[::-1])


def _edited(finding: Finding, text: str, report: Report, own_note: bool) -> Revised:
    """It keeps the sources that still bear it out."""
    theirs = [p for p in report.citations.behind(finding) if not p.source.private]
    # An own note's title is its first line, which may be just what is being changed.
    _, mine = (
        own(text, now()) if own_note else own(text, report.retrieved_for(finding), report.question)
    )
    theirs = [] if _corrects(text, finding) else theirs
    in_cells = text.replace(" | ", CELL) if CELL in finding.text else text
    edited = finding.but(text=in_cells, spans=[], kind="own", verdict="unchecked", reason="")
    return resting_on(edited, [*theirs, *mine])


def _corrects(text: str, finding: Finding) -> bool:
    """Whether it says something else, and is not the same put better."""
    ways = [(text, finding.plain), (finding.plain, text)]
    return relation(Statement(text=text), Statement(text=finding.plain)) != "same" or any(
        support(*way).lacks for way in ways
    )
