"""Asking memory before the web: which searches it spares, and the evidence that it adds."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

import regex

from wellread.evidence.rank import in_turn
from wellread.evidence.terms import is_foreign, terms
from wellread.graph.rules import listed, setting, several_questions
from wellread.graph.state import Services, State, route_of
from wellread.memory.note import Note
from wellread.memory.periods import RELATIVE_TIME
from wellread.memory.related import Known, known
from wellread.memory.same import is_twin
from wellread.report.model import Passage
from wellread.storage.tables import now
from wellread.text import counted, flat

TOP_UP_AFTER = timedelta(days=7)
WORTH_ASKING = 1.2  # the score that a need's best finding must have for a model to be asked

# What is remembered of these stays true, but something better or further may have appeared.
_OPEN_ENDED = regex.compile(
    r"(?i)\b(?:best|top|leading|latest|newest|recent|the (?:most|\w{3,}est)|all|every|list"
    r"|alternatives|options|recommend\w*)\b"
)


@dataclass(frozen=True)
class Recollection:
    """By search."""

    known: dict[str, Known] = field(default_factory=dict)
    since: dict[str, date] = field(default_factory=dict)  # covered, but for what is newer

    def spared(self, searches: Sequence[str]) -> list[str]:
        covered = [search for search, its in self.known.items() if its.covered]
        return [search for search in searches if search in covered and search not in self.since]

    def passages(self, searches: Sequence[str], read: Collection[str]) -> list[Passage]:
        """Of a page that has just been `read` again, what it says now is the better evidence."""
        return in_turn(
            [passage for passage in its.passages if its.covered or passage.source.url not in read]
            for search, its in self.known.items()
            if search in searches
        )

    @property
    def outdated(self) -> list[Note]:
        return list(
            {note.id: note for its in self.known.values() for note in its.outdated}.values()
        )


async def recollect(
    state: State, services: Services, parts: Sequence[Sequence[str]], *, quietly: bool = False
) -> Recollection:
    """Each part is its searches. `quietly` asks no model, and tells the user nothing."""
    route, user = route_of(state), state["user"]
    if route.fresh or not await services.memory.is_used(user):
        return Recollection()
    # Yesterday's "today" is no answer, and nor is what the user has said is not what they asked.
    unfit = RELATIVE_TIME.search(route.query) or await services.memory.corrected(user, route.query)
    if unfit and not route.only_memory:
        return Recollection()
    searches = list(dict.fromkeys(search for part in parts for search in part))
    asked = {search: _asked_as(search, route.query, len(searches)) for search in searches}
    life = "stable" if route.only_memory else route.shelf_life

    async def look_up(search: str) -> Known:
        # A model may write one search for two questions, so a lone one does not speak for its own.
        wordings = [asked[search], *[search] * (len(searches) > 1)]
        return await known(services.memory, user, search, life, list(filter(None, wordings)))

    found = dict(zip(searches, await asyncio.gather(*map(look_up, searches)), strict=True))
    if quietly or route.only_memory:
        return Recollection(found)
    found = await _confirmed(found, asked, state, services)
    notes = {hit.note.question for its in found.values() for hit in its.hits}
    alone = all(its.covered for its in found.values()) and len(notes) == 1
    if alone and len(questions_in(route.query)) == 1 and is_twin(notes.pop(), route.query):
        return Recollection()

    since = {}
    for part in parts:
        covered = [search for search in part if found[search].covered]
        for search in [s for s in covered if _is_due(f"{asked[s]} {s}", found[s])][:1]:
            since[search] = found[search].retrieved.date()
    recollection = Recollection(found, since)
    if spared := recollection.spared(searches):
        saved = counted(len(spared), "search", "searches")
        await services.journal(state["turn"]).step(f"Taking from memory what {saved} would find")
    return recollection


def questions_in(request: str) -> list[str]:
    """The entries of its list, or its several questions, or else itself."""
    return list(map(flat, listed(request)[1])) or several_questions(request) or [request]


def _asked_as(search: str, request: str, searches: int) -> str:
    """The user's own words for what a search is after, if those are all that it is after."""
    entries, wanted = questions_in(request), set(terms(search))
    if len(entries) == 1:
        return request if searches == 1 else ""
    shares = [len(wanted & set(terms(entry))) / max(len(wanted), 1) for entry in entries]
    entry = entries[shares.index(best := max(shares))]
    lead_in = setting(flat(request).partition(entries[0])[0])
    narrowed = wanted.intersection(terms(" ".join(lead_in))) - set(terms(entry))
    return entry if best and shares.count(best) == 1 and not narrowed else ""


async def _confirmed(
    found: dict[str, Known], asked: dict[str, str], state: State, services: Services
) -> dict[str, Known]:
    """With those covered too that a model finds to be answered in other words."""
    likely = {
        search: its
        for search, its in found.items()
        if not its.covered and its.passages and its.hits[0].score >= WORTH_ASKING
    }
    if not likely:
        return found
    needs = [
        (asked[search] or search, [hit.finding.plain for hit in its.hits])
        for search, its in likely.items()
    ]
    author, journal = services.author(state.get("author")), services.journal(state["turn"])
    answered = await author.covers(route_of(state).query, needs, journal)
    pairs = zip(likely.items(), answered, strict=True)
    return found | {search: replace(its, covered=True) for (search, its), yes in pairs if yes}


def _is_due(wording: str, its: Known) -> bool:
    open_ended = _OPEN_ENDED.search(wording) or is_foreign(wording)
    return bool(open_ended) and now() - its.retrieved >= TOP_UP_AFTER
