"""A user at an Assistant, and ways to wait for what they would see."""

import asyncio
from dataclasses import dataclass, field
from uuid import uuid4

from wellread.assistant import Assistant
from wellread.report.markdown import Markdown
from wellread.storage.database import insert_new
from wellread.storage.tables import now, users

PATIENCE = 60


@dataclass
class Person:
    assistant: Assistant
    id: str
    conversation: str = field(default_factory=lambda: str(uuid4()))

    async def start(self, message, **options):
        return await self.assistant.ask(self.id, message, conversation=self.conversation, **options)

    async def outcome(self, turn):
        return await asyncio.wait_for(self.assistant.outcome(self.id, turn.id), PATIENCE)

    async def ask(self, message, **options):
        return await self.outcome(await self.start(message, **options))

    async def decide(self, turn, remember=True, curation=None):
        return await self.assistant.decide(self.id, turn.id, remember=remember, curation=curation)

    async def card(self, turn):
        return await self.assistant.cards.get(self.id, turn.id)

    async def remember(self, message, **options):
        turn = await self.decide(await self.ask(message, **options))
        assert turn.decision == "remembered", turn
        return turn

    async def notes(self):
        return await self.assistant.memory.all(self.id)

    def elsewhere(self):
        """The same user in a new conversation."""
        return Person(self.assistant, self.id)

    async def colleague(self, name="colleague"):
        """Another user of the same installation."""
        row = {"id": uuid4().hex, "name": name, "admin": False, "created": now()}
        database = self.assistant.accounts.database
        await database.run(lambda sql: insert_new(sql, users, **row), writing=True)
        return Person(self.assistant, row["id"])


def shown(turn):
    return turn.markdown(Markdown())


async def eventually(test):
    async with asyncio.timeout(PATIENCE):
        while not test():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
