"""Carries out the recorded decision. It needs no checkpoint, so a card outlives an upgrade."""

from wellread.graph.state import Services, State


async def remember(state: State, services: Services) -> State:
    user, turn = state["user"], state["turn"]
    report = (await services.turns.get(user, turn)).report
    alike = await services.recall.alike(user, report.question) if report else []
    return State(save_to_chroma=await services.notes.settle(user, turn, [n.id for n in alike]))
