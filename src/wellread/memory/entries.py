"""What is indexed of a note, as the record keeps it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection, select

from wellread.evidence.embedder import Vectors
from wellread.report.model import Report
from wellread.storage.database import Store, insert_new, reads, writes
from wellread.storage.tables import notes, users, vectors

WORDS = "words 1"  # in the place of a model's name. Another number has them all made again.
WIDTH = np.dtype("<u2")


class Key(NamedTuple):
    """One version of one note."""

    note: str
    stamp: str

    def __str__(self) -> str:
        return f"{self.note}:{self.stamp}"

    @classmethod
    def of(cls, text: str) -> "Key":
        return cls(*text.split(":"))


def texts(report: Report) -> list[str]:
    """The question, each claim and each passage."""
    passages = [passage.in_context for passage in report.citations.passages.values()]
    return [report.question, *(claim.plain for claim in report.claims), *passages]


def packed(rows: Vectors) -> bytes:
    """Half precision changes no ranking, and halves what a new process has to read."""
    return np.array(rows.shape[1], WIDTH).tobytes() + rows.astype("<f2").tobytes()


def unpacked(blob: bytes) -> Vectors:
    (width,) = np.frombuffer(blob, WIDTH, 1)
    return np.frombuffer(blob, "<f2", offset=WIDTH.itemsize).reshape(-1, width).astype(np.float32)


class Entries(Store):
    @reads
    def revisions(self, sql: Connection) -> dict[str, int]:
        """Of each user who has ever had a note."""
        query = select(users.c.id, users.c.memory_revision).where(users.c.memory_revision > 0)
        return dict(sql.execute(query).all())

    @reads
    def revision(self, sql: Connection, user: str) -> int:
        return int(sql.scalar(select(users.c.memory_revision).filter_by(id=user)) or 0)

    @reads
    def keys(self, sql: Connection, user: str) -> set[str]:
        current = select(notes.c.id, notes.c.stamp).filter_by(user_id=user, replaced_by=None)
        return {f"{id_}:{stamp}" for id_, stamp in sql.execute(current)}

    @reads
    def stored(self, sql: Connection, model: str, keys: Sequence[str]) -> dict[str, bytes]:
        query = select(notes.c.id, notes.c.stamp, vectors.c.vector).join(vectors)
        ids = [Key.of(key).note for key in keys]
        rows = sql.execute(query.where(vectors.c.model == model, vectors.c.note_id.in_(ids)))
        found = {f"{id_}:{stamp}": blob for id_, stamp, blob in rows}
        return {key: found[key] for key in keys if key in found}

    @reads
    def report(self, sql: Connection, key: Key) -> Report | None:
        body = sql.scalar(select(notes.c.report).filter_by(id=key.note, stamp=key.stamp))
        return Report.model_validate_json(body) if body else None

    @writes
    def store(self, sql: Connection, model: str, key: Key, blob: bytes) -> None:
        # The note may have been changed or forgotten since it was read.
        same = select(notes.c.id).filter_by(id=key.note, stamp=key.stamp, replaced_by=None)
        if sql.scalar(same.with_for_update(read=True)):
            insert_new(sql, vectors, note_id=key.note, model=model, vector=blob)
