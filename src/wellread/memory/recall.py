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
        if not stands_alone(question):
            return None
        nominated = await self._notes.worded(user, question)
        near: dict[str, float] = {}
        note = _newest(nominated, question, need, near)
        if note and not note.stale:
            return note  # a repeated question needs no embedding model
        # Without that model only the same wording is found. The researcher names the fault.
        with suppress(EmbeddingError):
            near = await self._nearby.notes(user, question, NOMINATED)
        if near:
            nominated += await self._notes.among(user, near)
        return _newest(nominated, question, need, near)


def _newest(notes: list[Note], question: str, need: Scope, near: dict[str, float]) -> Note | None:
    fitting = [
        note
        for note in notes
        if note.standalone
        and note.scope.covers(need)
        and is_same(note.question, question, near.get(note.id, 0))
    ]
    return max(fitting, key=lambda note: note.retrieved, default=None)
