"""The remembered findings that bear on a text."""

import asyncio
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

import numpy as np

from wellread.evidence.word_index import words
from wellread.memory.entries import unpacked
from wellread.memory.nearby import Near, Nearby
from wellread.memory.note import Note
from wellread.memory.notes import Notes
from wellread.report.model import Finding, Report
from wellread.storage.tables import now

NOMINATED = 8  # notes
SURROUNDINGS = 0.7  # what a finding's question, headings and passages count for, beside itself


@dataclass(frozen=True)
class Hit:
    note: Note
    report: Report
    number: int
    finding: Finding
    expires: datetime
    words: float  # the share of the text's weight that it, or what surrounds it, has
    meaning: float | None  # None where the embedding model cannot tell

    @property
    def score(self) -> float:
        return 2 * self.words if self.meaning is None else self.words + self.meaning

    @property
    def stale(self) -> bool:
        return now() >= self.expires


class Lookup:
    def __init__(self, notes: Notes, nearby: Nearby) -> None:
        self._notes = notes
        self._nearby = nearby

    async def findings(self, user: str, text: str, notes: int = NOMINATED) -> list[Hit]:
        """Every finding of the nearest notes, the nearest first, stale ones too."""
        near = await self._nearby.evidence(user, text, notes)
        if not near.notes:
            return []
        opened = await self._notes.with_vectors(user, near.notes, self._nearby.embedder.name)
        hits = await asyncio.to_thread(
            lambda: [h for its in opened for h in self._hits(near, *its)]
        )
        return sorted(hits, key=lambda hit: -hit.score)

    def _hits(self, near: Near, note: Note, report: Report, blob: bytes | None) -> list[Hit]:
        claims, passages = report.numbered, report.citations.passages
        rows = {id_: row for row, id_ in enumerate(passages, 1 + len(claims))}
        similar = unpacked(blob) @ near.vector if blob and near.vector is not None else None
        if similar is not None and len(similar) != 1 + len(claims) + len(passages):
            similar = None  # the note was changed between the reading of it and of its vectors
        hits = []
        for row, (number, claim) in enumerate(claims.items(), 1):
            cited = [mark.passage for mark in claim.marks]
            own = _terms(claim.plain)
            around = _terms(note.question).union(*(_terms(passages[i].in_context) for i in cited))
            share = sum(
                weight * (1 if term in own else SURROUNDINGS * (term in around))
                for term, weight in near.weights.items()
            )
            meaning = None
            if similar is not None:
                surrounding = np.max(similar[[0, *(rows[id_] for id_ in cited)]])
                meaning = float(max(similar[row], (similar[row] + 2 * surrounding) / 3))
            expires = self._notes.expiry_of(report, claim)
            hits.append(Hit(note, report, number, claim, expires, share, meaning))
        return hits


@lru_cache(maxsize=4096)
def _terms(text: str) -> frozenset[str]:
    return frozenset(words(text))
