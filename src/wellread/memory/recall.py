"""Looking a question up in memory."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from wellread.memory.context import stands_alone
from wellread.memory.nearby import Nearby
from wellread.memory.note import Note, Scope
from wellread.memory.notes import Notes
from wellread.memory.same import is_same, may_be_same, same_words
from wellread.memory.shelf_life import shelf_life
from wellread.report.model import ShelfLife
from wellread.storage.tables import now

NOMINATED = 8
PUT_TO_A_MODEL = 3


@dataclass(frozen=True)
class Judge:
    """What it takes to serve a paraphrase."""

    confirm: Callable[[Sequence[str]], Awaitable[list[bool]]]  # of each remembered question
    shelf_life: ShelfLife  # the new question's, which may be shorter than the note's


class Recall:
    def __init__(self, notes: Notes, nearby: Nearby) -> None:
        self._notes = notes
        self._nearby = nearby

    async def same(
        self, user: str, question: str, need: Scope, judge: Judge | None = None
    ) -> Note | None:
        """The newest note on the same question whose scope covers the need. It may be stale."""

        def fits(note: Note) -> bool:
            return note.standalone and note.scope.covers(need)

        if not stands_alone(question):
            return None
        worded = await self._notes.worded(user, question)
        note = _newest([n for n in worded if fits(n) and same_words(n.question, question)])
        if note and not note.stale:
            return note  # a repeated question needs no embedding model
        near = [pair for pair in await self._nominated(user, question, worded) if fits(pair[0])]
        note = _newest([n for n, _ in near if same_words(n.question, question)])
        if note and not note.stale:
            return note

        life = judge.shelf_life if judge else shelf_life(question)

        def is_current(other: Note) -> bool:
            lasts = now() < self._notes.expiry(other.retrieved, life)
            return lasts and not other.stale and not (note and other.retrieved < note.retrieved)

        likely = [
            (n, nearness) for n, nearness in near if may_be_same(n.question, question, nearness)
        ]
        # Where the user has corrected one paraphrase, the next would fare no better.
        if not likely or await self._notes.corrected(user, question):
            return note
        reframed = [n for n, nearness in likely if is_same(n.question, question, nearness)]
        if current := _newest(list(filter(is_current, reframed))):
            return current
        asked = [n for n, _ in likely if is_current(n)][:PUT_TO_A_MODEL]
        confirmed = await judge.confirm([n.question for n in asked]) if judge and asked else []
        same = _newest([n for n, yes in zip(asked, confirmed, strict=False) if yes])
        return same or note or _newest([n for n in reframed if n.stale])

    async def alike(self, user: str, question: str) -> list[Note]:
        """The notes that one on this question may replace, whatever their scope or age.

        Only those in the same words: a paraphrase that was misjudged would lose a note.
        """
        if not stands_alone(question):
            return []
        near = await self._nearby.by_words(user, [question], NOMINATED)
        notes = [*await self._notes.worded(user, question), *await self._notes.among(user, near)]
        return list({n.id: n for n in notes if n.is_on(question)}.values())

    async def _nominated(
        self, user: str, question: str, worded: list[Note]
    ) -> list[tuple[Note, float]]:
        """Each with its nearness, the nearest first."""
        near = await self._nearby.questions(user, question, NOMINATED)
        notes = {note.id: note for note in [*worded, *await self._notes.among(user, near)]}
        pairs = [(note, near.get(id_, 0)) for id_, note in notes.items()]
        return sorted(pairs, key=lambda pair: -pair[1])


def _newest(notes: list[Note]) -> Note | None:
    return max(notes, key=lambda note: note.retrieved, default=None)
