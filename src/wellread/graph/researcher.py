"""Gathers pages, and offers the writer their best passages."""

import asyncio
from itertools import chain

from wellread.errors import EmbeddingError, SearchError
from wellread.evidence.embedder import Embedder
from wellread.evidence.rank import distinct, in_turn, rank, score, spread
from wellread.evidence.split import is_prose
from wellread.evidence.terms import is_titled, unmentioned
from wellread.graph.gathering import Gathering
from wellread.graph.recalling import recollect
from wellread.graph.rewriting import offer_again, research_of
from wellread.graph.route import EFFORT, Route
from wellread.graph.state import Services, State, route_of
from wellread.memory.digest import left_out
from wellread.memory.reuse import as_approved
from wellread.report.model import Passage
from wellread.text import URL

NEAREST = "No note is on just this question. This is the nearest that memory has."


async def researcher(state: State, services: Services) -> State:
    route, journal = route_of(state), services.journal(state["turn"])
    if route.rewrites:
        return await offer_again(state, route.rewrites, services)
    needs = route.wanted if route.only_memory else route.searches
    recollection = await recollect(state, services, [[need] for need in needs])
    spared = recollection.spared(needs)
    gathering = Gathering(services.engine, journal)
    gathering.since = recollection.since
    to_search = [search for search in route.searches if search not in spared]
    known, by_page, (embedder, hints) = await asyncio.gather(
        at_hand(state["user"], route, services),
        _gathered(route, to_search, gathering),
        loaded(services.embedder),
    )
    if gathering.gaps and not (by_page or known or spared or recollection.since):
        raise SearchError(" ".join(gathering.gaps))

    known += recollection.passages(needs, {page[0].source.url for page in by_page})
    gaps = left_out(recollection.outdated) if route.only_memory else gathering.gaps
    if route.only_memory and known and not (route.earlier or spared == needs):
        hints = [*hints, NEAREST]
    texts = [passage.in_context for passage in chain(known, *by_page)]
    unknown = unmentioned(URL.sub("", state["message"]), texts)
    found = State(gaps=gaps, unmentioned=unknown, hints=state["hints"] + hints)
    await journal.offer(await _best(route, known, by_page, embedder), research_of(state | found))
    return found


async def _gathered(route: Route, searches: list[str], gathering: Gathering) -> list[list[Passage]]:
    """The passages of each page, with the best page of each search first."""
    how = route.search(EFFORT[route.intent].results)
    pasted, found = await asyncio.gather(
        gathering.read(route.links), gathering.search(searches, how)
    )
    if route.links and route.wanted and not (pasted or route.searches):
        # The link may be only part of the question, as in "why is localhost:3000 refused?".
        found = await gathering.search(route.wanted, how)
    return list((await gathering.split(in_turn([pasted, *filter(None, found)]))).values())


async def _best(
    route: Route, known: list[Passage], by_page: list[list[Passage]], embedder: Embedder | None
) -> list[Passage]:
    count = EFFORT[route.intent].passages
    if route.wanted:
        # Heard however they rank: the point asked about, each pasted page, and the opening of a
        # page on the very subject, which says what that is.
        best = known[:1] if route.point is not None else []
        for passages in by_page:
            if passages[0].source.url in route.links:
                best += await rank(passages, route.wanted, 2, embedder)
        for query in route.wanted:
            titled = (page for page in by_page if is_titled(page[0].source.title, query))
            best += [passage for passage in next(titled, []) if is_prose(passage.text)][:1]
        best += await rank(distinct(chain(known, *by_page)), route.wanted, count, embedder)
    else:
        share = max(count // max(len(by_page), 1), 1)
        best = known + [passage for passages in by_page for passage in spread(passages, share)]
    return distinct(best)[:count]


async def at_hand(user: str, route: Route, services: Services) -> list[Passage]:
    """A follow-up's earlier passages: of the point asked about, then the cited, then the rest."""
    if not route.earlier or not (report := (await services.turns.get(user, route.earlier)).report):
        return []
    cited = report.evidence
    point = [] if route.point is None else report.points[route.point]
    first = [
        cited[mark.passage] for finding in point for mark in finding.marks if mark.passage in cited
    ]
    every = [*first, *cited.values(), *await services.turns.offered(user, route.earlier)]
    return await as_approved(services.memory, user, every)


async def loaded(embedder: Embedder) -> tuple[Embedder | None, list[str]]:
    """With all else that ranking needs, so that it loads while a search is awaited."""
    try:
        await score(["ready"], ["ready"], embedder)
    except EmbeddingError as error:
        return None, [f"Passages were ranked by their words alone. {error}"]
    return embedder, []
