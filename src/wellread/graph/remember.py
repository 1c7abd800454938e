"""Carries out the recorded decision. It needs no checkpoint, so a card outlives an upgrade."""

from wellread.graph.state import Services, State


async def remember(state: State, services: Services) -> State:
    return State(save_to_chroma=await services.cards.settle(state["user"], state["turn"]))
