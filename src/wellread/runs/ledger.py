"""A run is a row. It changes hands only by a conditional UPDATE, so one process at most has it."""

from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from uuid import uuid4

from sqlalchemy import ColumnElement, Connection, delete, exists, func, insert, select, update

from wellread.curation import Curation
from wellread.errors import NotFoundError
from wellread.events import ACTIVE, Status
from wellread.plan import Review
from wellread.storage.database import Database, Store, insert_new, reads, writes
from wellread.storage.tables import (
    calls,
    conversations,
    decisions,
    notes,
    now,
    reports,
    reviews,
    turns,
)
from wellread.text import shorten
from wellread.turn import Request

RESUMES = 3
ABANDONED_AFTER = timedelta(seconds=10)
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
GAVE_UP = "This run was interrupted and cannot be resumed. Ask again."

_active = turns.c.status.in_(ACTIVE)
_planned = turns.c.status == "planned"
_released = turns.c.owner.is_(None)


class Ledger(Store):
    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self.owner = uuid4().hex

    @writes
    def open(
        self,
        sql: Connection,
        user: str,
        conversation: str,
        request: Request,
        resumes: int = RESUMES,
    ) -> str:
        """Queues a turn, in a new conversation if the id is new, and gives the turn's id."""
        title = shorten(request.message, 80)
        insert_new(sql, conversations, id=conversation, user_id=user, title=title, updated=now())
        position = sql.scalar(
            update(conversations)
            .filter_by(id=conversation, user_id=user)
            .values(last_position=conversations.c.last_position + 1, updated=now())
            .returning(conversations.c.last_position)
        )
        if position is None:
            raise NotFoundError("There is no such conversation. Start a new one.")
        turn = uuid4().hex
        sql.execute(
            insert(turns).values(
                id=turn,
                user_id=user,
                conversation_id=conversation,
                position=position,
                request=request.model_dump(),
                asked=now(),
                status="queued",
                owner=self.owner,
                heartbeat=now(),
                resumes_left=resumes,
            )
        )
        return turn

    @writes
    def begin(self, sql: Connection, turn: str, *, in_order: bool = True) -> bool:
        """Starts a queued run, unless an earlier one in its conversation is still unanswered."""
        other = turns.alias()
        ahead = exists().where(
            other.c.conversation_id == turns.c.conversation_id,
            other.c.position < turns.c.position,
            other.c.status.in_(ACTIVE),
            other.c.answered.is_(None),
        )
        free = [(turns.c.status == "running") | ~ahead] if in_order else []
        return bool(_change(sql, self._mine(turn), *free, status="running"))

    @writes
    def beat(self, sql: Connection, turn: str) -> bool:
        """Shows that the run is alive. False if it is no longer this process's to run."""
        return bool(_change(sql, self._mine(turn), heartbeat=now()))

    @writes
    def settle(self, sql: Connection, turn: str, status: Status, error: str | None = None) -> bool:
        if status == "planned":  # its paid calls are kept for when it goes on
            return bool(_change(sql, self._mine(turn), status=status, owner=None, heartbeat=now()))
        if status == "failed" and sql.scalar(select(exists().where(decisions.c.turn_id == turn))):
            status = "waiting"  # the decision stands, and the card can try it again
        return bool(_end(sql, self._mine(turn), status=status, error=error))

    @writes
    def cancel(self, sql: Connection, user: str, turn: str, *, or_plan: bool = True) -> bool:
        """Once the report is written there is nothing left to stop."""
        which = (turns.c.id == turn) & (turns.c.user_id == user) & turns.c.answered.is_(None)
        return bool(
            _end(sql, which & (_active | _planned if or_plan else _active), status="cancelled")
        )

    @writes
    def decide(
        self,
        sql: Connection,
        user: str,
        turn: str,
        remember: bool,
        curation: Curation | None = None,
    ) -> bool:
        """Takes a waiting run and records the decision. The first decision stands."""
        which = (turns.c.id == turn) & (turns.c.user_id == user) & (turns.c.status == "waiting")
        if not self._take(sql, which):
            return False
        version = sql.scalar(select(func.max(reports.c.version)).filter_by(turn_id=turn))
        row = {"turn_id": turn, "version": version, "remember": remember, "decided": now()}
        if insert_new(sql, decisions, **row) and curation:
            _change(sql, turns.c.id == turn, curation=curation.model_dump(mode="json"))
        return True

    @writes
    def reopen(self, sql: Connection, user: str, turn: str) -> None:
        """Brings back the card of a report that was discarded or forgotten."""
        offered = exists().where(reports.c.turn_id == turn, reports.c.offered.is_not(None))
        which = (turns.c.id == turn) & (turns.c.user_id == user) & (turns.c.status == "done")
        if _change(sql, which, offered, ~exists().where(notes.c.id == turn), status="waiting"):
            sql.execute(delete(decisions).filter_by(turn_id=turn))
            # It is wanted for itself now, even if the note that it refreshed has been forgotten.
            request = sql.scalar(select(turns.c.request).filter_by(id=turn))
            _change(sql, turns.c.id == turn, request={**request, "refreshes": None})

    @writes
    def review(self, sql: Connection, user: str, turn: str, review: Review) -> bool:
        """Takes a run whose plan waits, and records the review. A version's first one stands."""
        return self._review(sql, (turns.c.id == turn) & (turns.c.user_id == user), review)

    @writes
    def hold(self, sql: Connection, user: str, turn: str) -> None:
        _change(sql, turns.c.id == turn, turns.c.user_id == user, _planned, starts=None)

    @reads
    def due(self, sql: Connection) -> dict[str, str]:
        """The plans whose countdown has run out, each with its user."""
        due = select(turns.c.id, turns.c.user_id).where(_planned, turns.c.starts <= now())
        return {row.id: row.user_id for row in sql.execute(due)}

    @writes
    def start_due(self, sql: Connection, turn: str) -> bool:
        """Only a plan's first version counts down."""
        which = (turns.c.id == turn) & (turns.c.starts <= now())
        return self._review(sql, which, Review(version=1, start=True))

    @reads
    def decision(self, sql: Connection, turn: str) -> bool | None:
        remember: bool | None = sql.scalar(select(decisions.c.remember).filter_by(turn_id=turn))
        return remember

    @reads
    def is_over(self, sql: Connection, turn: str) -> bool:
        status = sql.scalar(select(turns.c.status).filter_by(id=turn))
        return status not in (*ACTIVE, "planned", "waiting")

    @reads
    def any_abandoned(self, sql: Connection, alive: Collection[str]) -> bool:
        """`alive` are this process's own runs, which look dead after a pause or an outage."""
        return bool(sql.scalar(select(exists().where(_abandoned(alive)))))

    @writes
    def give_up(self, sql: Connection, alive: Collection[str]) -> list[str]:
        """Fails the abandoned runs that may not be resumed again."""
        spent = (turns.c.resumes_left == 0) & ~_released
        return list(_end(sql, _abandoned(alive) & spent, status="failed", error=GAVE_UP))

    @writes
    def adopt(self, sql: Connection, alive: Collection[str]) -> dict[str, str]:
        """Takes over the runs whose process has gone, and gives each one's user."""
        abandoned, left = _abandoned(alive), turns.c.resumes_left
        taken = {"owner": self.owner, "heartbeat": now()}
        # A run that was handed over, or only queued, cannot be what killed its process.
        blameless = _released | ((turns.c.status == "queued") & (left > 0))
        free = _change(sql, abandoned, blameless, **taken)
        return free | _change(sql, abandoned, left > 0, resumes_left=left - 1, **taken)

    @writes
    def release(self, sql: Connection, turn: str) -> None:
        """Leaves the run for the next server, at no cost to its resumes."""
        _change(sql, self._mine(turn), owner=None, heartbeat=LONG_AGO, status="queued")

    def _review(self, sql: Connection, which: ColumnElement[bool], review: Review) -> bool:
        given = select(func.count()).where(reviews.c.turn_id == turns.c.id).scalar_subquery()
        which &= _planned & (given == review.version - 1)
        paused = sql.execute(select(turns).where(which).with_for_update(of=turns)).first()
        if not (paused and self._take(sql, which)):
            return False
        waited = (now() - paused.heartbeat).total_seconds()
        row = {"turn_id": paused.id, "version": review.version, "waited": waited}
        return insert_new(sql, reviews, **row, body=review.model_dump_json())

    def _take(self, sql: Connection, which: ColumnElement[bool]) -> bool:
        taken = {"owner": self.owner, "heartbeat": now(), "resumes_left": RESUMES, "error": None}
        return bool(_change(sql, which, status="running", starts=None, **taken))

    def _mine(self, turn: str) -> ColumnElement[bool]:
        return (turns.c.id == turn) & (turns.c.owner == self.owner) & _active


def _abandoned(alive: Collection[str]) -> ColumnElement[bool]:
    return _active & (turns.c.heartbeat < now() - ABANDONED_AFTER) & turns.c.id.not_in(alive)


def _change(sql: Connection, *which: ColumnElement[bool], **values: object) -> dict[str, str]:
    changed = update(turns).where(*which).values(values).returning(turns.c.id, turns.c.user_id)
    return {row.id: row.user_id for row in sql.execute(changed)}


def _end(sql: Connection, which: ColumnElement[bool], **values: object) -> dict[str, str]:
    ended = _change(sql, which, owner=None, **values)
    sql.execute(delete(calls).where(calls.c.turn_id.in_(ended)))
    return ended
