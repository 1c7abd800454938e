"""Looks for a note that answers the question as it now stands."""

from functools import partial

from wellread.graph.state import Services, State, route_of
from wellread.memory.note import Scope
from wellread.memory.recall import Judge
from wellread.text import spell_date


async def retriever(state: State, services: Services) -> State:
    route = route_of(state)
    if route.fresh or route.rewrites or route.continues or not route.standalone:
        return State(cache_hit=False)
    author = services.author(state.get("author"))
    need = Scope(
        intent=route.intent,
        by_model=bool(author.model),
        depth=route.depth,
        language=route.language,
    )
    confirm = partial(author.confirm, route.query, services.journal(state["turn"]))
    # A question about the answer at hand is not answered by that answer again.
    judge = None if route.intent == "follow_up" else Judge(confirm, route.shelf_life)
    note = await services.recall.same(state["user"], route.query, need, judge)
    if note and note.stale:
        hint = (
            f"Your note from {spell_date(note.retrieved)} is past its shelf life, so this is new."
        )
        return State(cache_hit=False, hints=[hint])
    return State(cache_hit=note is not None, note=note.id if note else None)
