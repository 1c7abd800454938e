"""Two sources that say the same thing with different figures."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import regex

from wellread.evidence.dates import months
from wellread.evidence.figures import Figure, figures
from wellread.evidence.particulars import evidence, names_in
from wellread.evidence.split import is_prose
from wellread.evidence.terms import terms
from wellread.report.model import Finding, Passage

_CLOCK = regex.compile(r"\d:\d\d")
AT_MOST = 3
FEWEST_TERMS = 3
ALIKE = 0.75  # the share of the shorter sentence's other words that the longer must have


@dataclass(frozen=True)
class Statement:
    passage: Passage
    text: str


def conflicts(
    findings: Sequence[Finding], offered: Sequence[Passage]
) -> list[tuple[Statement, Statement]]:
    """For each figure that the report gives, another source's sentence that gives another."""
    by_id = {passage.id: passage for passage in offered}
    found: dict[frozenset[Statement], tuple[Statement, Statement]] = {}
    for finding in findings:
        said = figures(finding.text)
        cited = (
            [by_id[mark.passage] for mark in finding.marks if mark.passage in by_id] if said else []
        )
        for ours in _with_figures(cited):
            if not any(a.agrees(b) for a, b in product(said, figures(ours.text))):
                continue
            others = [p for p in offered if p.source.url != ours.passage.source.url]
            for theirs in _with_figures(others):
                # A finding that cites both has put them side by side itself.
                if (
                    theirs.passage not in cited
                    and _disagree(ours.text, theirs.text)
                    and _one_subject(ours, theirs)
                ):
                    found.setdefault(frozenset([ours, theirs]), (ours, theirs))
                    break
    return list(found.values())[:AT_MOST]


def _with_figures(passages: Sequence[Passage]) -> Iterator[Statement]:
    for passage in passages:
        for text, held in evidence(passage.text).sentences:
            if is_prose(text) and any(t[0].isdigit() for t in held) and not _CLOCK.search(text):
                yield Statement(passage, text)


def _one_subject(a: Statement, b: Statement) -> bool:
    """Each page names all that the other's sentence does. If those name nothing, its title does."""
    for one, other in ((a, b), (b, a)):
        named = names_in(one.text) or names_in(f"of {one.passage.source.title}")
        if not all(map(evidence(other.passage.in_context).has_word, named)):
            return False
    titles = [set(terms(s.passage.source.title)) for s in (a, b)]
    return bool(titles[0] & titles[1] or names_in(a.text) & names_in(b.text))


def _disagree(a: str, b: str) -> bool:
    words = [{term for term in evidence(text).terms if not term[0].isdigit()} for text in (a, b)]
    shared, fewer = len(words[0] & words[1]), min(map(len, words))
    if shared < FEWEST_TERMS or shared < ALIKE * fewer:
        return False
    # If each has a word that the other lacks, they may be of two things: imports and exports.
    if min(len(words[0] - words[1]), len(words[1] - words[0])) and _swapped(a, b, words):
        return False
    return months(a) == months(b) and rival_figures(a, b)


def rival_figures(a: str, b: str) -> bool:
    """Whether each gives a figure of one kind that the other does not."""
    first, second = unmatched(a, b), unmatched(b, a)
    years = [[figure for figure in side if figure.is_year] for side in (first, second)]
    # Figures for two different years do not conflict, but two dates for one event do.
    if all(years):
        return years == [first, second] and len(figures(a)) == len(figures(b)) == 1
    return any(
        x.unit == y.unit != "" and not (x.is_year or y.is_year or x.is_day)
        for x, y in product(first, second)
    )


def _swapped(a: str, b: str, words: list[set[str]]) -> bool:
    names = [names_in(f"of {text}") for text in (a, b)]
    one_each = len(words[0] - words[1]) == len(words[1] - words[0]) == 1
    return one_each or bool(names[0] - names[1] and names[1] - names[0])


def unmatched(text: str, other: str) -> list[Figure]:
    theirs = figures(other)
    return [f for f in figures(text) if not any(f.agrees(g) or g.agrees(f) for g in theirs)]
