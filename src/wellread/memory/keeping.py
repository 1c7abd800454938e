"""Changing notes in the record. No change but forgetting loses an earlier version."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import sha256
from typing import Any
from uuid import uuid4

import numpy as np
from sqlalchemy import Connection, delete, insert, select, update

from wellread.curation import Conflict
from wellread.errors import NotFoundError, UsageError
from wellread.memory.merging import carried, replaced, stands
from wellread.memory.note import Note, Scope, is_reusable
from wellread.memory.notes import AGES, NO_SUCH_NOTE, Notes
from wellread.memory.same import correction_key, question_key
from wellread.memory.statements import Statement
from wellread.report.model import Citations, Finding, Report
from wellread.storage.database import insert_new, writes
from wellread.storage.tables import (
    corrections,
    decisions,
    notes,
    now,
    rejections,
    turns,
    users,
    vectors,
)

CHANGED_MEANWHILE = "That note has been changed meanwhile. Open it again."


@dataclass(frozen=True)
class Kept:
    """A curated report, and what else its curation has settled."""

    report: Report
    tags: list[str] = field(default_factory=list)
    rejected: Sequence[Statement] = ()
    forgiven: Collection[str] = ()  # the digests of rejections that the user has taken back


@dataclass(frozen=True)
class Approval:
    kept: Kept
    conflicts: Sequence[Conflict]
    alike: Collection[str]  # the notes on the same question, which it may replace
    refreshes: str | None
    read: Collection[int]


class Keeping(Notes):
    @writes
    def correct(self, sql: Connection, user: str, note: str, question: str) -> None:
        """Records that the note does not answer the question, which is in other words."""
        other = select(notes.c.id).filter_by(id=note, user_id=user).with_for_update(read=True)
        if sql.scalar(other.where(notes.c.question_key != question_key(question))):
            insert_new(sql, corrections, note_id=note, question_key=correction_key(question))

    @writes
    def settle(self, sql: Connection, user: str, turn: str, approval: Approval | None) -> bool:
        """Carries out the turn's decision, once only, and says whether it was to remember."""
        _touch(sql, user)
        own = select(decisions).join(turns).where(turns.c.id == turn, turns.c.user_id == user)
        decision = sql.execute(own).one()
        if decision.applied:
            return bool(decision.remember)
        remember = bool(decision.remember and approval)
        if remember and approval:
            self._approve(sql, user, turn, approval, decision.decided)
        sql.execute(
            update(decisions).filter_by(turn_id=turn).values(applied=True, remember=remember)
        )
        sql.execute(update(turns).filter_by(id=turn).values(curation=None))
        return remember

    @writes
    def _add(self, sql: Connection, user: str, id_: str, kept: Kept) -> None:
        _touch(sql, user)
        _insert(sql, user, id_, kept.report, now(), tags=" ".join(kept.tags), own=True)

    @writes
    def _edit(self, sql: Connection, user: str, note: Note, kept: Kept) -> None:
        _touch(sql, user)
        for current, report in self._opened(sql, user, [note.id]):
            if current.stamp != note.stamp:
                raise UsageError(CHANGED_MEANWHILE)
            if kept.report != report:
                _revise(sql, note.id, kept.report, "edited")
            sql.execute(update(notes).filter_by(id=note.id).values(tags=" ".join(kept.tags)))
            return _reject(sql, user, note.id, kept)
        raise NotFoundError(NO_SUCH_NOTE)

    @writes
    def _forget(self, sql: Connection, user: str, note: str) -> None:
        _touch(sql, user)
        lineage = (notes.c.id == note) | (notes.c.replaced_by == note)
        sql.execute(delete(notes).where(notes.c.user_id == user, lineage))

    def _approve(
        self, sql: Connection, user: str, id_: str, approval: Approval, approved: datetime
    ) -> None:
        report, ids, refreshed = approval.kept.report, {*approval.alike}, None
        if approval.refreshes:
            row = sql.execute(select(notes).filter_by(id=approval.refreshes, user_id=user)).first()
            if row is None:
                return  # it was forgotten while it was being refreshed
            ids.add(refreshed := row.replaced_by or row.id)
        if is_reusable(report):  # another process may have added one since the card was read
            worded = self._where(sql, user, notes.c.question_key == question_key(report.question))
            ids |= {n.id for n in worded if n.is_on(report.question)}
        alike = self._where(sql, user, notes.c.id.in_(ids))
        outdated = [note.id for note in alike if note.yields_to(report, refreshed)]
        successor = next((note.id for note in alike if note.outdates(report)), None)

        concerned = {*outdated, successor or "", *(c.note for c in approval.conflicts)}
        for note, old in self._opened(sql, user, concerned):
            its = [c for c in approval.conflicts if c.note == note.id and stands(c, old)]
            if note.id in outdated:
                report = carried(report, old, self.lasting(old, its))
                continue
            replacing = [conflict for conflict in its if conflict.replace]
            new = replaced(old, replacing, report) if replacing else old
            if note.id == successor:
                new = carried(new, report, self.lasting(report))
            if new != old:
                _revise(sql, note.id, new, "a finding was replaced" if replacing else "added to")
        ended = {"ended": now(), "why_ended": "researched again"}
        sql.execute(update(notes).where(notes.c.id.in_(outdated)).values(ended))
        lineage = notes.c.id.in_(outdated) | notes.c.replaced_by.in_(outdated)
        sql.execute(update(notes).where(lineage).values(replaced_by=successor or id_))
        sql.execute(delete(vectors).where(vectors.c.note_id.in_(outdated)))
        read = np.array(sorted(approval.read), "<u4").tobytes()
        more = {"tags": " ".join(approval.kept.tags), "read": read, "replaced_by": successor}
        _insert(sql, user, id_, report, approved, **more)
        _reject(sql, user, id_, approval.kept)

    def lasting(self, old: Report, conflicts: Sequence[Conflict] = ()) -> list[Finding]:
        """What outlives its report, unless it is stale: the user's words, and what they keep."""
        keeps = {number: claim.is_users for number, claim in old.numbered.items()}
        keeps |= {conflict.old_number: not conflict.replace for conflict in conflicts}
        kept = (claim for number, claim in old.numbered.items() if keeps[number])
        return [claim for claim in kept if now() < self.expiry_of(old, claim)]


def _revise(sql: Connection, note: str, report: Report, why: str) -> None:
    was = sql.execute(select(notes).filter_by(id=note)).mappings().one()
    ended = {"id": uuid4().hex, "replaced_by": note, "ended": now(), "why_ended": why}
    sql.execute(insert(notes).values({**was, **ended}))
    sql.execute(update(notes).filter_by(id=note).values(_columns(report)))
    sql.execute(delete(vectors).filter_by(note_id=note))


def _insert(
    sql: Connection, user: str, id_: str, report: Report, approved: datetime, **more: object
) -> None:
    insert_new(sql, notes, id=id_, user_id=user, approved=approved, **_columns(report), **more)


def _columns(report: Report) -> dict[str, Any]:
    passages = {id_: p.but(recalled=None) for id_, p in report.citations.passages.items()}
    citations = Citations(sources=report.citations.sources, passages=passages)
    own = report.but(citations=citations, remembered=None, changes=None, undecided=None, hints=[])
    return Scope.of(report).model_dump() | {
        "stamp": uuid4().hex[:8],
        "question": report.question,
        "question_key": question_key(report.question),
        "standalone": is_reusable(report),
        "shelf_life": report.shelf_life,
        "retrieved": report.retrieved,
        "researched": report.researched,
        "ages": AGES.dump_python(report.ages, mode="json"),
        "report": own.model_dump_json(),
    }


def _reject(sql: Connection, user: str, note: str, kept: Kept) -> None:
    theirs = rejections.c.note_id.in_(select(notes.c.id).filter_by(user_id=user))
    if kept.forgiven:
        sql.execute(delete(rejections).where(theirs, rejections.c.digest.in_(kept.forgiven)))
    for statement in kept.rejected:
        digest = sha256(statement.text.encode()).hexdigest()[:16]
        insert_new(sql, rejections, note_id=note, digest=digest, body=statement.model_dump_json())


def _touch(sql: Connection, user: str) -> None:
    """Tells the indexes to catch up, and makes changes to one user's notes take turns."""
    sql.execute(
        update(users).filter_by(id=user).values(memory_revision=users.c.memory_revision + 1)
    )
