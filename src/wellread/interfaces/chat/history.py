"""Chainlit's history, as a projection of our conversations. It stores nothing of its own."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from chainlit.data.base import BaseDataLayer
from chainlit.types import PageInfo, PaginatedResponse, Pagination, ThreadDict, ThreadFilter
from chainlit.user import PersistedUser, User
from fastapi import HTTPException

from wellread.assistant import Assistant
from wellread.conversations import Conversation
from wellread.events import ACTIVE
from wellread.interfaces.chat import view

PAGE_AT_MOST = 100


class History(BaseDataLayer):
    """Chainlit knows a user by our id, and checks a thread's author before it asks for one."""

    def __init__(
        self, assistant: Assistant, deleted: Callable[[str, str], Awaitable[None]]
    ) -> None:
        self._deleted = deleted
        self._assistant = assistant
        self._conversations = assistant.conversations

    async def get_user(self, identifier: str) -> PersistedUser | None:
        user = await self._assistant.accounts.get(identifier)
        if user is None:
            return None
        return PersistedUser(id=user.id, identifier=user.id, display_name=user.name, createdAt="")

    async def create_user(self, user: User) -> PersistedUser | None:
        return await self.get_user(user.identifier)

    async def get_thread_author(self, thread_id: str) -> str:
        conversation = await self._conversations.get(thread_id)
        return conversation.user_id if conversation else ""

    async def list_threads(
        self, pagination: Pagination, filters: ThreadFilter
    ) -> PaginatedResponse[ThreadDict]:
        before = _moment(pagination.cursor) if pagination.cursor else None
        count = max(1, min(pagination.first, PAGE_AT_MOST))
        found = await self._conversations.recent(
            filters.userId or "", count + 1, before, filters.search or ""
        )
        page = found[:count]
        end = page[-1].updated.isoformat() if page else None
        return PaginatedResponse(
            pageInfo=PageInfo(hasNextPage=len(found) > count, startCursor=None, endCursor=end),
            data=[_thread(conversation) for conversation in page],
        )

    async def get_thread(self, thread_id: str) -> ThreadDict | None:
        conversation = await self._conversations.get(thread_id)
        if conversation is None:
            return None
        turns = await self._assistant.turns.of_conversation(conversation.user_id, conversation.id)
        thread = _thread(conversation)
        replies = [(turn, view.reply(turn, self._assistant)) for turn in turns]
        thread["steps"] = [
            s for turn, reply in replies for s in (view.question(turn), *reply.steps)
        ]
        thread["elements"] = [element for _, reply in replies for element in reply.elements]
        thread["metadata"] = {
            "unfinished": {
                turn.id: [step["id"] for step in reply.steps]
                for turn, reply in replies
                if turn.status in (*ACTIVE, "planned")
            }
        }
        return thread

    async def update_thread(
        self,
        thread_id: str,
        name: str | None = None,
        user_id: str | None = None,
        metadata: dict[str, Any] | None = None,
        tags: list[str] | None = None,
    ) -> None:
        # With a user id it is Chainlit naming a new thread, which its first turn has done.
        if name and not user_id:
            await self._conversations.rename(
                await self.get_thread_author(thread_id), thread_id, name
            )

    async def delete_thread(self, thread_id: str) -> None:
        user = await self.get_thread_author(thread_id)
        await self._conversations.delete(user, thread_id)
        await self._deleted(user, thread_id)

    async def _unused(self, *args: Any, **kwargs: Any) -> Any:
        return None

    create_step = update_step = delete_step = get_favorite_steps = _unused
    create_element = get_element = delete_element = _unused
    upsert_feedback = delete_feedback = build_debug_url = close = _unused


def _moment(cursor: str) -> datetime:
    with suppress(ValueError, OverflowError):
        if (moment := datetime.fromisoformat(cursor)).tzinfo:
            return moment.astimezone(UTC)
    raise HTTPException(422, "The cursor is not one that this server gave.")


def _thread(conversation: Conversation) -> ThreadDict:
    return ThreadDict(
        id=conversation.id,
        createdAt=conversation.updated.isoformat(),  # the sidebar sorts and groups by it
        name=conversation.title,
        userId=conversation.user_id,
        userIdentifier=conversation.user_id,
        tags=None,
        metadata={},
        steps=[],
        elements=[],
    )
