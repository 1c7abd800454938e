"""What memory has on each thing that a question needs, and whether that is enough."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

import regex

from wellread.evidence.conflicts import unmatched
from wellread.evidence.rank import distinct
from wellread.evidence.terms import terms, unmentioned
from wellread.memory.context import stands_alone
from wellread.memory.library import Memory
from wellread.memory.lookup import Hit
from wellread.memory.note import Note
from wellread.memory.reuse import as_approved
from wellread.memory.same import is_same, is_twin
from wellread.report.model import Passage, ShelfLife
from wellread.storage.tables import now
from wellread.text import UNSPACED

NEAR_ENOUGH = 0.9  # a hit's score. The rest are its share of the words.
ALL_THE_WORDS = 0.9
WORDS_ALONE = 0.4
UNSPACED_WORDS = 0.3  # many of its pairs of characters straddle two words, and match nothing
MOST_FINDINGS = 12
_LETTER = regex.compile(r"(?<=\w )[A-HJ-Z]\b")  # as in "vitamin D"
_UNSPACED = regex.compile(f"[{UNSPACED}]")


@dataclass(frozen=True)
class Known:
    """What memory has on one need."""

    hits: list[Hit] = field(default_factory=list)  # current ones, the nearest first
    covered: bool = False  # this very thing was researched, and all that came of it is current
    outdated: list[Note] = field(default_factory=list)  # they bear on it, but are too old
    passages: list[Passage] = field(default_factory=list)

    @property
    def retrieved(self) -> datetime:
        return min(passage.source.retrieved for passage in self.passages)


async def known(
    memory: Memory, user: str, text: str, life: ShelfLife, wordings: Sequence[str] = ()
) -> Known:
    """`life` is the new question's. A note on any of the `wordings` would cover the need."""
    hits = await memory.lookup.findings(user, text)

    def is_current(hit: Hit) -> bool:
        """A passage is as stale as the stalest finding that rests on it."""
        behind = hit.report.citations.behind(hit.finding)
        lives = [(p, its) for p in behind for its in (life, p.recalled and p.recalled.shelf_life)]
        ends = [memory.expiry(p.source.retrieved, its) for p, its in lives if its]
        return not hit.stale and all(now() < end for end in ends)

    def judged() -> Known:
        wanted = [wording for wording in wordings if stands_alone(wording)]
        for answer in _answers(hits, wanted):
            if all(map(is_current, answer)) and _passages(answer):
                return Known(answer, covered=True)
        bearing = [hit for hit in hits if bears_on(hit, text)]
        outdated = {hit.note.id: hit.note for hit in bearing if not is_current(hit)}
        current = list(filter(is_current, bearing))[:MOST_FINDINGS]
        return Known(current, outdated=list(outdated.values()))

    found = await asyncio.to_thread(judged)
    passages = await as_approved(memory, user, _passages(found.hits))
    return replace(found, passages=passages, covered=found.covered and bool(passages))


def _passages(hits: list[Hit]) -> list[Passage]:
    cited = ((hit.report.evidence, mark.passage) for hit in hits for mark in hit.finding.marks)
    return distinct(evidence[id_] for evidence, id_ in cited if id_ in evidence)


def bears_on(hit: Hit, text: str) -> bool:
    """It is near, and is not about another name, year or direction."""
    if hit.meaning is None:
        near = hit.words >= (UNSPACED_WORDS if _UNSPACED.search(text) else WORDS_ALONE)
    else:
        near = hit.score >= NEAR_ENOUGH
    if not near:
        return False
    passages = hit.report.citations.behind(hit.finding)
    around = [hit.note.question, hit.finding.plain, *(passage.in_context for passage in passages)]
    # "Which two rivers?" only counts what it asks for.
    other_figure = any(not figure.spelt for figure in unmatched(text, " ".join(around)))
    if other_figure or unmentioned(text, around):
        return False
    if hit.note.own:
        return True
    if _on_another_subject(hit.note.question, passages, text, " ".join(around)):
        return False
    # A note on a neighbouring subject may still have a finding on just this one.
    its_own = hit.words >= ALL_THE_WORDS and set(terms(text)) != set(terms(hit.note.question))
    return its_own or not is_twin(hit.note.question, text)


def _on_another_subject(asked: str, passages: list[Passage], text: str, around: str) -> bool:
    """The text does not name what the note's page is about, and has a word of its own instead.

    "Its side effects are…" is near to a question on any drug, and a drug's name has no capital.
    """
    titles = " ".join(f"{passage.source.title} {passage.heading}" for passage in passages)
    subject, wanted = _named(asked) & _named(titles), _named(text)
    return bool(subject - wanted and wanted - _named(around))


def _named(text: str) -> set[str]:
    return {*terms(text), *_LETTER.findall(text)}


def _answers(hits: list[Hit], wordings: Sequence[str]) -> list[list[Hit]]:
    """The findings of each note, or part of a note, that was researched for just this."""

    def is_wanted(asked: str) -> bool:
        return any(is_same(asked, wording, similarity=1) for wording in wordings)

    found = []
    for id_ in dict.fromkeys(hit.note.id for hit in hits if wordings):
        its = [hit for hit in hits if hit.note.id == id_]
        note, report = its[0].note, its[0].report
        if not stands_alone(note.question):
            continue
        if note.standalone and is_wanted(note.question):
            found.append(its)
            continue
        first = 1
        for section in report.sections:
            numbers = range(first, first := first + len(list(section.findings)))
            answer = [hit for hit in its if hit.number in numbers]
            for search in filter(is_wanted, section.searches):
                # It may have found nothing, or the user may have unticked all that it found.
                if any(_likeliest(hit, section.searches) == search for hit in answer):
                    found.append(answer)
    return sorted(found, key=lambda answer: answer[0].note.retrieved, reverse=True)


def _likeliest(hit: Hit, searches: Sequence[str]) -> str:
    """The search that a finding came of."""
    behind = (passage.in_context for passage in hit.report.citations.behind(hit.finding))
    held = [set(terms(hit.finding.plain)), set(terms(" ".join(behind)))]

    def shares(search: str) -> float:
        wanted = set(terms(search))
        return sum(len(wanted & words) for words in held) / max(len(wanted), 1)

    return max(searches, key=shares)
