"""Looking a question up in memory."""

from contextlib import suppress

from wellread.errors import EmbeddingError
from wellread.memory.context import stands_alone
from wellread.memory.nearby import Nearby
from wellread.memory.notes import Note, Notes, Scope
from wellread.memory.same import is_same

NOMINATED = 8


class Recall:
    def __init__(self, notes: Notes, nearby: Nearby) -> None:
        self._notes = notes
        self._nearby = nearby

    async def same(self, user: str, question: str, need: Scope) -> Note | None:
        """The newest note on the same question whose scope covers the need. It may be stale."""
        worded = await self._notes.worded(user, question)
        note = _newest(_same(worded, question, {}), need)
        if note and not note.stale:
            return note  # a repeated question needs no embedding model
        return _newest(await self._with_nearby(user, question, worded), need)

    async def alike(self, user: str, question: str) -> list[Note]:
        """Every note on the same question, whatever its scope or age."""
        return await self._with_nearby(user, question, await self._notes.worded(user, question))

    async def _with_nearby(self, user: str, question: str, worded: list[Note]) -> list[Note]:
        near: dict[str, float] = {}
        # Without that model only the same wording is found. The researcher names the fault.
        with suppress(EmbeddingError):
            near = await self._nearby.notes(user, question, NOMINATED)
        nominated = worded + await self._notes.among(user, near)
        return _same(list({note.id: note for note in nominated}.values()), question, near)


def _same(notes: list[Note], question: str, near: dict[str, float]) -> list[Note]:
    if not stands_alone(question):
        return []
    return [n for n in notes if n.standalone and is_same(n.question, question, near.get(n.id, 0))]


def _newest(notes: list[Note], need: Scope) -> Note | None:
    fitting = (note for note in notes if note.scope.covers(need))
    return max(fitting, key=lambda note: note.retrieved, default=None)
