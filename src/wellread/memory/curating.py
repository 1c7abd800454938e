"""A report as the user has curated it. What was unticked leaves no trace in it."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from itertools import groupby

from wellread.curation import Curation, Why
from wellread.evidence.conflicts import unmatched
from wellread.evidence.rank import in_turn
from wellread.evidence.support import support
from wellread.memory import statements
from wellread.memory.comparing import HALF_THE_WORDS, overlap, relation
from wellread.memory.statements import OMITTED, Statement, basis, pieces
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
    report: Report, curation: Curation, by_default: Mapping[int, Why]
) -> dict[int, Why | None]:
    """The findings that are left out, each with the reason unless that is the user's untick."""
    said = {n: choice.keep for n, choice in curation.choices.items() if choice.keep is not None}
    said = {n: True for n, choice in curation.choices.items() if choice.text} | said
    out: dict[int, Why | None] = {n: why for n, why in by_default.items() if not said.get(n)}
    out |= {n: None for n, keep in said.items() if not keep and n not in out}
    claims = report.numbered
    wrong = [n for n, why in out.items() if why != "unsupported"]
    wrong += [n for n, c in curation.choices.items() if c.text and _corrects(c.text, claims[n])]
    return out | {n: "repeats" for n in repeating(report, wrong) if n not in out and n not in said}


def repeating(report: Report, numbers: Iterable[int]) -> list[int]:
    """The other findings that say again what these do, or sum them up, or draw on them."""
    claims, numbers = report.numbered, set(numbers)
    if not numbers:
        return []
    every = statements.of_report(report)
    gone = [statement for statement in every if statement.number in numbers]
    premises = {mark.passage for n in numbers for mark in claims[n].marks}
    names = [section.name for section in report.sections for _ in section.findings]

    def repeats(one: Statement, other: Statement) -> bool:
        sums_up = any(names[s.number - 1] in _OVERVIEWS for s in (one, other))
        if unmatched(one.text, other.text) and unmatched(other.text, one.text):
            return False  # two rows of a table, say
        if one.basis & other.basis:
            return sums_up or overlap(one.text, other.text) >= HALF_THE_WORDS
        return "same" in (relation(one, other), relation(other, one))

    found = [s.number for s in every if any(repeats(s, other) for other in gone)]
    analysis = (n for n, claim in claims.items() if claim.kind == "analysis")
    found += [n for n in analysis if premises.intersection(m.passage for m in claims[n].marks)]
    return [n for n in dict.fromkeys(found) if n not in numbers and claims[n].kind != "own"]


def key_findings(report: Report, notable: Iterable[int]) -> list[int]:
    """Those that need a look, then the summary's, then the first of each section."""
    names = [section.name for section in report.sections for _ in section.findings]
    by_section = {k: list(ns) for k, ns in groupby(report.numbered, lambda n: names[n - 1])}
    first = [*list(notable)[: KEY_FINDINGS // 2], *by_section.pop("summary", [])]
    claims, by_text = report.numbered, dict[str, int]()
    for number in [*first, *in_turn(by_section.values())]:
        by_text.setdefault(claims[number].text, number)
    return list(by_text.values())[:KEY_FINDINGS]


def curated(report: Report, curation: Curation, left_out: Iterable[int]) -> Report:
    claims = report.numbered
    changes: dict[int, Revised | None] = {}
    for number, choice in curation.choices.items():
        finding = claims[number].but(shelf_life=choice.shelf_life or claims[number].shelf_life)
        passages = report.citations.behind(finding)
        if choice.text:
            changes[number] = _edited(finding, choice.text, report)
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
    citations = Citations(passages=report.citations.passages | added)
    after = report.changed({n: change and change[0] for n, change in changes.items()})
    lost = [
        finding
        for n, finding in report.numbered.items()
        if n in changes
        and finding.verdict != "unsupported"  # its source says something else, which may stay
        and ((change := changes[n]) is None or change[0].text != finding.text)
    ]
    trimmed, withheld, cut = _trimmed(citations, lost, after.claims)

    def remarked(finding: Finding) -> Finding | None:
        if finding.kind == "aside" and cut.intersection(pieces(finding.text.replace(CELL, "\n"))):
            return None
        return finding.but(marks=[m.but(passage=trimmed[m.passage].id) for m in finding.marks])

    citations = Citations(passages={passage.id: passage for passage in trimmed.values()})
    sections, citations = joined((_tidy(s.changed(remarked)), citations) for s in after.sections)
    return report.but(
        sections=[s for s in sections if s.name == "title" or any(s.findings)],
        citations=citations,
        withheld=[trimmed[id_].id for id_ in trimmed if id_ in withheld or id_ in report.withheld],
        private=report.private or any(source.private for source in citations.sources),
    )


def _trimmed(
    citations: Citations, lost: list[Finding], kept: list[Finding]
) -> tuple[dict[str, Passage], set[str], set[str]]:
    """Each passage by its old id, the ids of those that could not be rid of it, and what is cut."""

    def rested_on(findings: list[Finding], passage: Passage) -> list[frozenset[str]]:
        citing = [f for f in findings if any(mark.passage == passage.id for mark in f.marks)]
        return [basis(text, passage.text) for f in citing for text in pieces(f.plain)]

    every = citations.passages
    unwanted = {id_: rested_on(lost, passage) for id_, passage in every.items()}
    cut = set[str]().union(*(sentences for each in unwanted.values() for sentences in each))
    trimmed, withheld = dict(every), set()
    for id_, passage in every.items():
        sentences = pieces(passage.text)
        if not (unwanted[id_] or cut.intersection(sentences)):
            continue
        needed = rested_on(kept, passage)
        # Words cannot show what a claim in another language rests on.
        spare = cut.difference(*needed) if all(needed) else set()
        runs = [" ".join(run) for gone, run in groupby(sentences, spare.__contains__) if not gone]
        trimmed[id_] = passage.but(text=OMITTED.join(runs))
        if (cut - spare).intersection(sentences) or not all(unwanted[id_]):
            withheld.add(id_)
    return trimmed, withheld, cut


def _tidy(section: Section) -> Section:
    """Without the headings that have nothing left under them."""
    blocks: list[Block] = []
    for block in reversed(section.blocks):
        below = blocks[-1] if blocks else None
        empty = not below or (below.kind == "heading" and below.depth <= block.depth)
        if not (block.kind == "heading" and empty):
            blocks.append(block)
    return section.but(blocks=blocks[::-1])


def _edited(finding: Finding, text: str, report: Report) -> Revised:
    """It keeps the sources that still bear it out, and the age of what was researched."""
    theirs = [p for p in report.citations.behind(finding) if not p.source.private]
    _, mine = own(text, report.retrieved_for(finding) if theirs else now(), report.question)
    theirs = [] if _corrects(text, finding) else theirs
    in_cells = text.replace(" | ", CELL) if CELL in finding.text else text
    edited = Finding(text=in_cells, kind="own", shelf_life=finding.shelf_life)
    return resting_on(edited, [*theirs, *mine])


def _corrects(text: str, finding: Finding) -> bool:
    """Whether it says something else, and is not the same put better."""
    ways = [(text, finding.plain), (finding.plain, text)]
    return relation(Statement(text=text), Statement(text=finding.plain)) != "same" or any(
        support(*way).lacks for way in ways
    )
