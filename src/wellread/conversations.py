"""A user's conversations."""

from datetime import datetime

from sqlalchemy import Connection, delete, exists, select, update

from wellread.report.model import Value
from wellread.runs.driver import Driver
from wellread.storage.database import Database, Store, reads, writes
from wellread.storage.tables import conversations, turns
from wellread.text import clean, shorten


class Conversation(Value):
    id: str
    user_id: str
    title: str
    updated: datetime


class Conversations(Store):
    def __init__(self, database: Database, driver: Driver) -> None:
        super().__init__(database)
        self._driver = driver

    @reads
    def get(self, sql: Connection, conversation: str) -> Conversation | None:
        """Whoever's it is: the chat asks this to learn who may open it."""
        query = select(conversations).filter_by(id=clean(conversation))
        row = sql.execute(query).mappings().first()
        return Conversation.model_validate(row) if row else None

    @reads
    def recent(
        self, sql: Connection, user: str, count: int, before: datetime | None, search: str
    ) -> list[Conversation]:
        query = select(conversations).filter_by(user_id=user)
        if before:
            query = query.where(conversations.c.updated < before)
        if search := clean(search):
            asked = exists().where(
                turns.c.conversation_id == conversations.c.id,
                turns.c.request["message"].as_string().icontains(search, autoescape=True),
            )
            query = query.where(conversations.c.title.icontains(search, autoescape=True) | asked)
        rows = sql.execute(query.order_by(conversations.c.updated.desc()).limit(count))
        return list(map(Conversation.model_validate, rows.mappings()))

    @writes
    def rename(self, sql: Connection, user: str, conversation: str, title: str) -> None:
        if title := shorten(clean(title), 200):
            sql.execute(
                update(conversations).filter_by(id=conversation, user_id=user).values(title=title)
            )

    async def delete(self, user: str, conversation: str) -> None:
        """Removes its turns and checkpoints, which stops its runs. Its notes stay."""
        for turn in await self._delete(user, conversation):
            await self._driver.forget(turn)

    @writes
    def _delete(self, sql: Connection, user: str, conversation: str) -> list[str]:
        own = select(turns.c.id).filter_by(conversation_id=conversation, user_id=user)
        unfinished = list(sql.scalars(own.where(turns.c.status != "done")))
        sql.execute(delete(conversations).filter_by(id=conversation, user_id=user))
        return unfinished
