"""Looks for a note that answers the question as it now stands."""

from functools import partial

from wellread.graph.state import Services, State, route_of, routed
from wellread.memory.note import Scope
from wellread.memory.recall import Judge
from wellread.text import spell_date


async def retriever(state: State, services: Services) -> State:
    """On a miss, `note` is the one that the new report will be held against."""
    route, user = route_of(state), state["user"]
    if route.lists:
        return State(cache_hit=True)
    if state["note"] or route.rewrites or route.continues or not route.standalone:
        return State(cache_hit=False)
    author = services.author(state.get("author"))
    need = Scope(
        intent="simple_search" if route.only_memory else route.intent,
        by_model=bool(author.model) and not (route.only_memory or route.fresh),
        depth=route.depth,
        language=route.language,
    )
    confirm = partial(author.confirm, route.query, services.journal(state["turn"]))
    # A question about the answer at hand is not answered by that answer again.
    judge = None if route.intent == "follow_up" or route.fresh else Judge(confirm, route.shelf_life)
    note = await services.recall.same(user, route.query, need, judge)
    if note and not (note.stale or route.fresh):
        return State(cache_hit=True, note=note.id)
    if route.only_memory:
        return State(cache_hit=False)
    if route.fresh:
        return State(cache_hit=False, note=note.id if note else None)
    if note:
        day = spell_date(note.retrieved)
        hint = f"Your note from {day} is past its shelf life, so this is new."
        return routed(route.but(fresh=True)) | State(cache_hit=False, note=note.id, hints=[hint])
    # A note on this very question that falls short of the request must not stand in for research.
    falls_short = await services.recall.alike(user, route.query)
    undecided = await services.past.undecided(user, route.query, state["turn"])
    return routed(route.but(fresh=bool(falls_short), undecided=undecided)) | State(cache_hit=False)
