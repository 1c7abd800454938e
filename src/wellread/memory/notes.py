"""Notes in the record, and the decisions that make them."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, delete, select, update

from wellread.depth import Depth, reach
from wellread.errors import NotFoundError, UsageError
from wellread.memory.context import stands_alone
from wellread.memory.same import correction_key, question_key, same_words
from wellread.memory.shelf_life import duration
from wellread.report.model import Intent, Remembered, Report, ShelfLife, Value
from wellread.settings import Settings
from wellread.storage.database import Database, Store, insert_new, reads, writes
from wellread.storage.tables import (
    corrections,
    decisions,
    notes,
    now,
    reports,
    turns,
    users,
    vectors,
)

_DEPTH: dict[Intent, int] = {"quick_search": 1, "deep_research": 2}
_HEAD = [column for column in notes.c if column.name != "report"]


def deepest(*intents: Intent) -> Intent:
    return max(intents, key=lambda intent: _DEPTH.get(intent, 0))


def is_reusable(report: Report) -> bool:
    return report.standalone and stands_alone(report.question)


def paraphrase(report: Report) -> str | None:
    """The question that a note was served for, if that is not in the note's own words."""
    asked = report.remembered and report.remembered.asked
    return asked if asked and not same_words(asked, report.question) else None


class Scope(Value):
    """What an answer is good for, or what a request needs."""

    intent: Intent
    by_model: bool
    depth: Depth | None = None
    language: str | None = None

    def covers(self, need: "Scope") -> bool:
        languages = {scope.language.casefold() for scope in (self, need) if scope.language}
        deep_enough = deepest(self.intent, need.intent) == self.intent
        deep_enough &= reach(self.depth) >= reach(need.depth)
        return deep_enough and self.by_model >= need.by_model and len(languages) < 2


class Note(Value):
    id: str
    question: str
    scope: Scope
    standalone: bool
    shelf_life: ShelfLife
    retrieved: datetime
    approved: datetime
    expires: datetime

    @property
    def stale(self) -> bool:
        return now() >= self.expires


class Notes(Store):
    def __init__(self, database: Database, settings: Settings) -> None:
        super().__init__(database)
        self._settings = settings

    def expiry(self, retrieved: datetime, life: ShelfLife) -> datetime:
        """Age runs from when the evidence was read; approval and reuse never reset it."""
        return retrieved + duration(life, self._settings)

    @reads
    def all(self, sql: Connection, user: str) -> list[Note]:
        """The user's notes, the newest first."""
        return self._where(sql, user)

    @reads
    def worded(self, sql: Connection, user: str, question: str) -> list[Note]:
        return self._where(sql, user, notes.c.question_key == question_key(question))

    @reads
    def among(self, sql: Connection, user: str, ids: Collection[str]) -> list[Note]:
        return self._where(sql, user, notes.c.id.in_(ids))

    @reads
    def find(self, sql: Connection, user: str, id_start: str) -> Note:
        """The note whose id begins so."""
        start = notes.c.id.startswith(id_start.strip().lower(), autoescape=True)
        found = self._where(sql, user, start) if id_start.strip() else []
        if len(found) > 1:
            raise UsageError(f"More than one note's id begins with {id_start!r}. Give more of it.")
        if not found:
            raise NotFoundError(f"There is no note {id_start!r}. See `wellread memory list`.")
        return found[0]

    @reads
    def report(self, sql: Connection, user: str, note: str, asked: str = "") -> Report | None:
        """The approved report, as it is served. None once the note has been forgotten."""
        row = sql.execute(select(notes).filter_by(id=note, user_id=user)).first()
        if row is None:
            return None
        remembered = Remembered(note=note, approved=row.approved, asked=asked)
        report = Report.model_validate_json(row.report)
        return report.but(origin="memory", remembered=remembered, hints=[])

    @writes
    def correct(self, sql: Connection, user: str, note: str, question: str) -> None:
        """Records that the note does not answer the question, which is in other words."""
        other = select(notes.c.id).filter_by(id=note, user_id=user).with_for_update(read=True)
        if sql.scalar(other.where(notes.c.question_key != question_key(question))):
            insert_new(sql, corrections, note_id=note, question_key=correction_key(question))

    @reads
    def corrected(self, sql: Connection, user: str, question: str) -> bool:
        key = corrections.c.question_key == correction_key(question)
        return bool(
            sql.scalar(select(notes.c.id).join(corrections).where(notes.c.user_id == user, key))
        )

    @writes
    def forget(self, sql: Connection, user: str, note: str) -> None:
        """Removes the note, the older ones that it replaced, and their vectors."""
        _touch(sql, user)
        lineage = (notes.c.id == note) | (notes.c.replaced_by == note)
        sql.execute(delete(notes).where(notes.c.user_id == user, lineage))

    @writes
    def settle(self, sql: Connection, user: str, turn: str, alike: Collection[str]) -> bool:
        """Carries out the turn's decision, once only, and says whether it was to remember.

        `alike` are the notes on the same question, which the new one may replace.
        """
        _touch(sql, user)
        decision = sql.execute(
            select(decisions, reports.c.body)
            .select_from(decisions.join(turns).join(reports))
            .where(turns.c.id == turn, turns.c.user_id == user)
            .where(reports.c.version == decisions.c.version)
        ).one()
        if decision.remember and not decision.applied:
            report = Report.model_validate_json(decision.body)
            rivals = self._where(sql, user, notes.c.id.in_(alike)) if is_reusable(report) else []
            self._add(sql, user, turn, report, decision.decided, rivals)
        sql.execute(update(decisions).filter_by(turn_id=turn).values(applied=True))
        return bool(decision.remember)

    def _add(
        self,
        sql: Connection,
        user: str,
        id_: str,
        report: Report,
        approved: datetime,
        alike: list[Note],
    ) -> None:
        scope = Scope(
            intent=report.intent,
            by_model=bool(report.model),
            depth=report.depth,
            language=report.language,
        )
        newer = [note for note in alike if note.retrieved > report.retrieved]
        outdated = [note.id for note in alike if note not in newer and scope.covers(note.scope)]
        # An old card, approved late, goes behind the note that has the newer evidence.
        successor = next((note.id for note in newer if note.scope.covers(scope)), None)
        lineage = notes.c.id.in_(outdated) | notes.c.replaced_by.in_(outdated)
        sql.execute(
            update(notes)
            .where(notes.c.user_id == user, lineage)
            .values(replaced_by=successor or id_)
        )
        sql.execute(delete(vectors).where(vectors.c.note_id.in_(outdated)))
        insert_new(
            sql,
            notes,
            id=id_,
            user_id=user,
            question=report.question,
            question_key=question_key(report.question),
            standalone=is_reusable(report),
            shelf_life=report.shelf_life,
            retrieved=report.retrieved,
            approved=approved,
            replaced_by=successor,
            report=report.model_dump_json(),
            **scope.model_dump(),
        )

    def _where(self, sql: Connection, user: str, *tests: ColumnElement[bool]) -> list[Note]:
        current = select(*_HEAD).filter_by(user_id=user, replaced_by=None).where(*tests)
        return [
            Note(
                scope=Scope.model_validate(row),
                expires=self.expiry(row["retrieved"], row["shelf_life"]),
                **row,
            )
            for row in sql.execute(current.order_by(notes.c.retrieved.desc())).mappings()
        ]


def _touch(sql: Connection, user: str) -> None:
    """Tells the indexes to catch up, and makes changes to one user's notes take turns."""
    sql.execute(
        update(users).filter_by(id=user).values(memory_revision=users.c.memory_revision + 1)
    )
