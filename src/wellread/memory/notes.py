"""Reading notes from the record."""

from collections.abc import Collection
from datetime import datetime

import numpy as np
from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, select

from wellread.errors import NotFoundError, UsageError
from wellread.memory.note import Note, Version
from wellread.memory.same import correction_key, question_key
from wellread.memory.shelf_life import duration
from wellread.memory.statements import Statement
from wellread.report.model import Finding, Recalled, Remembered, Report, ShelfLife, shortest
from wellread.settings import Settings
from wellread.storage.database import Database, Store, reads
from wellread.storage.tables import corrections, notes, rejections, vectors
from wellread.text import clean

NO_SUCH_NOTE = "That note is no longer here; it may have been forgotten or researched again."
AGES = TypeAdapter(dict[ShelfLife, datetime])
_HEAD = [column for column in notes.c if column.name not in ("report", "read")]


class Notes(Store):
    def __init__(self, database: Database, settings: Settings) -> None:
        super().__init__(database)
        self._settings = settings

    def expiry(self, retrieved: datetime, life: ShelfLife) -> datetime:
        """Age runs from when the evidence was read; approval and reuse never reset it."""
        return retrieved + duration(life, self._settings)

    def expiry_of(self, report: Report, finding: Finding | None = None) -> datetime:
        """One finding's, or else the first of them all."""
        ages = {finding.shelf_life: report.retrieved_for(finding)} if finding else report.ages
        return self._first_expiry(ages)

    def _first_expiry(self, ages: dict[ShelfLife, datetime]) -> datetime:
        return min(self.expiry(retrieved, life) for life, retrieved in ages.items())

    @reads
    def all(self, sql: Connection, user: str) -> list[Note]:
        """The user's notes, the newest first."""
        return self._where(sql, user)

    @reads
    def tags(self, sql: Connection, user: str) -> dict[str, list[str]]:
        """By id, in the same order."""
        query = select(notes.c.id, notes.c.tags).filter_by(user_id=user, replaced_by=None)
        return {
            id_: (its or "").split()
            for id_, its in sql.execute(query.order_by(notes.c.retrieved.desc()))
        }

    @reads
    def having(self, sql: Connection, user: str, letters: str, count: int) -> list[str]:
        query = select(notes.c.id).filter_by(user_id=user, replaced_by=None).limit(count)
        return list(sql.scalars(query.where(notes.c.report.icontains(letters, autoescape=True))))

    @reads
    def is_used(self, sql: Connection, user: str) -> bool:
        return bool(sql.scalar(select(notes.c.id).filter_by(user_id=user).limit(1)))

    @reads
    def worded(self, sql: Connection, user: str, question: str) -> list[Note]:
        return self._where(sql, user, notes.c.question_key == question_key(question))

    @reads
    def among(self, sql: Connection, user: str, ids: Collection[str]) -> list[Note]:
        return self._where(sql, user, notes.c.id.in_(ids))

    @reads
    def find(self, sql: Connection, user: str, id_start: str) -> Note:
        """The note whose id begins so, or the one that has taken its place."""
        start = clean(id_start).strip().lower()
        begins = notes.c.id.startswith(start, autoescape=True)
        found = self._where(sql, user, begins) if start else []
        if start and not found:
            later = select(notes.c.replaced_by).where(notes.c.user_id == user, begins)
            found = self._where(sql, user, notes.c.id.in_(sql.scalars(later).all()))
        if len(found) > 1:
            raise UsageError(f"More than one note's id begins with {id_start!r}. Give more of it.")
        if not found:
            raise NotFoundError(f"There is no note {id_start!r}. See `wellread memory list`.")
        return found[0]

    @reads
    def report(self, sql: Connection, user: str, note: str, asked: str = "") -> Report | None:
        """The approved report, as it is served. None once it has been forgotten or replaced."""
        found = self._opened(sql, user, [note])
        if not found:
            return None
        ((head, report),) = found
        remembered = Remembered(note=note, approved=head.approved, asked=asked)
        return report.but(origin="memory", remembered=remembered, hints=[])

    @reads
    def opened(self, sql: Connection, user: str, ids: Collection[str]) -> list[tuple[Note, Report]]:
        return self._opened(sql, user, ids)

    @reads
    def with_vectors(
        self, sql: Connection, user: str, ids: Collection[str], model: str
    ) -> list[tuple[Note, Report, bytes | None]]:
        """Each with the vectors that it has from that embedding model."""
        query = select(vectors.c.note_id, vectors.c.vector).filter_by(model=model)
        blobs = dict(sql.execute(query.where(vectors.c.note_id.in_(ids))).all())
        return [(note, report, blobs.get(note.id)) for note, report in self._opened(sql, user, ids)]

    @reads
    def history(self, sql: Connection, user: str, note: str) -> list[Version]:
        """Its earlier versions, the latest first."""
        rows = sql.execute(select(notes).filter_by(user_id=user, replaced_by=note))
        versions = [
            Version(
                ended=row.ended or row.approved,
                why=row.why_ended or "researched again",
                report=Report.model_validate_json(row.report),
            )
            for row in rows
        ]
        return sorted(versions, key=lambda version: version.ended, reverse=True)

    @reads
    def read(self, sql: Connection, user: str, note: str) -> set[int]:
        """The checksums of the sentences that its writer was offered."""
        blob = sql.scalar(select(notes.c.read).filter_by(id=note, user_id=user))
        return set(np.frombuffer(blob or b"", "<u4").tolist())

    @reads
    def rejected(self, sql: Connection, user: str) -> dict[Statement, str]:
        """What the user has unticked, each with its digest."""
        rows = sql.execute(select(rejections).join(notes).where(notes.c.user_id == user))
        return {Statement.model_validate_json(row.body): row.digest for row in rows}

    @reads
    def corrected(self, sql: Connection, user: str, question: str) -> bool:
        key = corrections.c.question_key == correction_key(question)
        return bool(
            sql.scalar(select(notes.c.id).join(corrections).where(notes.c.user_id == user, key))
        )

    def _opened(
        self, sql: Connection, user: str, ids: Collection[str]
    ) -> list[tuple[Note, Report]]:
        query = select(notes.c.id, notes.c.report).where(notes.c.id.in_(ids))
        bodies = dict(sql.execute(query.filter_by(user_id=user)).all())
        return [
            (note, _recalled(note, Report.model_validate_json(bodies[note.id])))
            for note in self._where(sql, user, notes.c.id.in_(bodies))
        ]

    def _where(self, sql: Connection, user: str, *tests: ColumnElement[bool]) -> list[Note]:
        current = select(*_HEAD).filter_by(user_id=user, replaced_by=None).where(*tests)
        found = []
        for row in sql.execute(current).mappings():
            ages = AGES.validate_python(row["ages"] or {row["shelf_life"]: row["retrieved"]})
            expires = self._first_expiry(ages)
            derived = {"scope": row, "expires": expires, "tags": (row["tags"] or "").split()}
            derived["researched"] = row["researched"] or row["retrieved"]
            found.append(Note.model_validate({**row, **derived}))
        return sorted(found, key=lambda note: note.retrieved, reverse=True)


def _recalled(note: Note, report: Report) -> Report:
    """With each passage marked as this note's."""
    lives: dict[str, list[ShelfLife]] = {}
    for claim in report.claims:
        for mark in claim.marks:
            lives.setdefault(mark.passage, []).append(claim.shelf_life)
    for id_, passage in report.citations.passages.items():
        life = shortest(*lives.get(id_, [note.shelf_life]))
        recalled = Recalled(note=note.id, approved=note.approved, shelf_life=life)
        report.citations.passages[id_] = passage.but(recalled=recalled)
    return report
