"""Waits for the person's decision, for as long as that takes."""

from langgraph.types import interrupt

from wellread.graph.state import Services, State

_YES = ("yes", "y", "true", "remember", "approve", "save")


async def approval(state: State, services: Services) -> State:
    # A resumed node starts again from its top, so this one does nothing but ask.
    answer = interrupt(
        {"ask": "Remember this report? Resume with true or false.", "question": state["query"]}
    )
    return State(save_to_chroma=str(answer).strip().lower() in _YES)
