"""Gathers pages, and offers the writer their best passages."""

import asyncio
from itertools import chain

from wellread.errors import EmbeddingError, SearchError
from wellread.evidence.embedder import Embedder
from wellread.evidence.rank import rank, spread
from wellread.evidence.terms import unmentioned_name
from wellread.graph.gathering import Gathering
from wellread.graph.route import EFFORT, Route
from wellread.graph.state import Services, State, route_of
from wellread.report.model import Passage
from wellread.text import URL


async def researcher(state: State, services: Services) -> State:
    route, journal = route_of(state), services.journal(state["turn"])
    gathering = Gathering(services.engine, journal)
    known, by_page, (embedder, hints) = await asyncio.gather(
        _at_hand(state["user"], route, services),
        gathering.passages(route),
        _loaded(services.embedder),
    )
    if gathering.gaps and not (by_page or known):
        raise SearchError(" ".join(gathering.gaps))

    count = EFFORT[route.intent].passages
    if route.wanted:
        candidates = list({p.id: p for p in chain(known, *by_page)}.values())
        # The point asked about, and each pasted page, is heard however it ranks.
        pinned = known[:1] if route.point is not None else []
        for passages in by_page:
            if passages[0].source.url in route.links:
                pinned += await rank(passages, route.wanted, 2, embedder)
        best = pinned + await rank(candidates, route.wanted, count, embedder)
    else:
        share = max(count // max(len(by_page), 1), 1)
        best = known + [passage for passages in by_page for passage in spread(passages, share)]
    await journal.offer(list({passage.id: passage for passage in best}.values())[:count])
    texts = [passage.in_context for passage in chain(known, *by_page)]
    name = unmentioned_name(URL.sub("", state["message"]), texts)
    return State(gaps=gathering.gaps, unmentioned=name, hints=state["hints"] + hints)


async def _at_hand(user: str, route: Route, services: Services) -> list[Passage]:
    """A follow-up's earlier passages: of the point asked about, then the cited, then the rest."""
    if not route.earlier or not (report := (await services.turns.get(user, route.earlier)).report):
        return []
    cited = report.citations.passages
    point = [] if route.point is None else report.points[route.point]
    first = [cited[mark.passage] for finding in point for mark in finding.marks]
    return [*first, *cited.values(), *await services.turns.offered(user, route.earlier)]


async def _loaded(embedder: Embedder) -> tuple[Embedder | None, list[str]]:
    try:
        await embedder.model.get()
    except EmbeddingError as error:
        return None, [f"Passages were ranked by their words alone. {error}"]
    return embedder, []
