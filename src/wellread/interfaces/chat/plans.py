"""What the plan's card sends. Every tab that shows the card follows its turn, and so is told."""

from typing import Annotated

from fastapi import APIRouter, Depends

from wellread.assistant import Assistant
from wellread.errors import UsageError
from wellread.interfaces.chat.ids import IdInBody
from wellread.interfaces.chat.login import LoggedIn
from wellread.plan import Review
from wellread.turn import Turn

NOT_WAITING = "That plan is no longer waiting. It was started or cancelled a moment ago."


def add_plans(router: APIRouter, assistant: Assistant) -> None:
    async def own(user: LoggedIn, turn: IdInBody) -> Turn:
        return await assistant.turns.get(user.identifier, turn)

    @router.post("/plan/hold")
    async def hold(turn: Annotated[Turn, Depends(own)]) -> None:
        await assistant.hold(turn.user, turn.id)

    @router.post("/plan/review")
    async def review(turn: Annotated[Turn, Depends(own)], review: Review) -> None:
        await assistant.review(turn.user, turn.id, review)

    @router.post("/plan/cancel")
    async def cancel(turn: Annotated[Turn, Depends(own)]) -> None:
        if turn.status != "planned":  # another tab's Start stands
            raise UsageError(NOT_WAITING)
        await assistant.cancel(turn.user, turn.id)
