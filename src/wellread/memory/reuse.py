"""Remembered passages as a writer may be given them now."""

import asyncio
from collections.abc import Sequence

from wellread.evidence.rank import distinct
from wellread.memory.comparing import HALF_THE_WORDS, overlap
from wellread.memory.notes import Notes
from wellread.memory.trimming import trimmed
from wellread.report.model import Passage


async def as_approved(notes: Notes, user: str, passages: Sequence[Passage]) -> list[Passage]:
    """Its note may have been edited or forgotten, and another may have had it unticked.

    Passages that are not from memory stay as they are.
    """
    if not (ids := {passage.recalled.note for passage in passages if passage.recalled}):
        return list(passages)
    reports = {note.id: report for note, report in await notes.opened(user, ids)}
    rejected = list(await notes.rejected(user))

    def now(passage: Passage) -> list[Passage]:
        if not passage.recalled:
            return [passage]
        if not (report := reports.get(passage.recalled.note)):
            return []
        held = report.evidence
        of_its_page = [its for its in held.values() if its.source.url == passage.source.url]
        usable = []
        for its in [held[passage.id]] if passage.id in held else of_its_page:
            near = [r for r in rejected if overlap(r.text, its.text) >= HALF_THE_WORDS]
            # What its own note has ticked stands, whatever was unticked elsewhere.
            usable.append(trimmed(its, near, report.claims)[0])
        return usable

    every = await asyncio.to_thread(lambda: [its for passage in passages for its in now(passage)])
    return distinct(every)
