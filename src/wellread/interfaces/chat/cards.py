"""What the memory card reads and sends."""

from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import Annotated, Any, get_args

from fastapi import APIRouter, Body

from wellread.assistant import Assistant
from wellread.curation import FINDING_CHARS, WHY, Card, Curation
from wellread.interfaces.chat.ids import IdInBody, IdInPath
from wellread.interfaces.chat.login import LoggedIn
from wellread.memory.shelf_life import duration
from wellread.report.model import ShelfLife
from wellread.settings import Settings
from wellread.text import spell_date
from wellread.turn import Turn

Show = Callable[[Turn], Awaitable[None]]  # in every tab that has its conversation open


def add_cards(router: APIRouter, assistant: Assistant, show: Show) -> None:
    """Not Chainlit's actions, which fail until the socket is back after a restart."""

    @router.get("/cards/{turn}")
    async def card(user: LoggedIn, turn: IdInPath) -> dict[str, Any]:
        return in_words(await assistant.cards.get(user.identifier, turn), assistant.settings)

    @router.put("/cards/{turn}")
    async def draft(user: LoggedIn, turn: IdInPath, curation: Curation) -> dict[str, Any]:
        drafted = await assistant.cards.draft(user.identifier, turn, curation)
        return in_words(drafted, assistant.settings)

    @router.post("/decide")
    async def decide(
        user: LoggedIn,
        turn: IdInBody,
        remember: Annotated[bool, Body()],
        curation: Curation | None = None,
    ) -> dict[str, str | None]:
        done = await assistant.decide(user.identifier, turn, remember=remember, curation=curation)
        await show(done)
        return {"decision": done.decision}

    @router.post("/reopen")
    async def reopen(user: LoggedIn, turn: IdInBody) -> None:
        await show(await assistant.reopen(user.identifier, turn))


def in_words(card: Card, settings: Settings) -> dict[str, Any]:
    """As the editor shows it. Dates are settled here, since the browser's clock may be wrong."""
    items = [
        item.model_dump(exclude={"expires"})
        | {"why": item.why and WHY[item.why]}
        | {"until": spell_date(item.expires)}
        for item in card.items
    ]
    conflicts = [
        conflict.model_dump()
        | {"retrieved": spell_date(conflict.retrieved)}
        | {"old_retrieved": spell_date(conflict.old_retrieved)}
        for conflict in card.conflicts
    ]
    return card.model_dump(exclude_none=True) | {
        "items": items,
        "conflicts": conflicts,
        "lives": shelf_lives(settings),
        "chars": FINDING_CHARS,
    }


def shelf_lives(settings: Settings) -> dict[ShelfLife, str]:
    days = {life: duration(life, settings) / timedelta(days=1) for life in get_args(ShelfLife)}
    return {life: f"{n:g} day{'' if n == 1 else 's'}" for life, n in days.items()}
