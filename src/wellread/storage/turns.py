"""Turns, read whole: the request, the steps, the report, the decision and the rating."""

from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, select, update

from wellread.errors import NotFoundError
from wellread.events import EVENT, Event, Status
from wellread.plan import Review
from wellread.report.model import Decision, Passage, Report
from wellread.storage.database import Store, reads, writes
from wellread.storage.tables import decisions, events, notes, passages, reports, reviews, turns
from wellread.text import clean
from wellread.turn import Rating, Request, Turn, Usage

COMMENT_CHARS = 2000
NO_SUCH_TURN = "That question is no longer here; its conversation may have been deleted."


class Turns(Store):
    @reads
    def get(self, sql: Connection, user: str, turn: str) -> Turn:
        if found := _load(sql, user, turns.c.id == turn):
            return found[0]
        raise NotFoundError(NO_SUCH_TURN)

    @reads
    def of_conversation(self, sql: Connection, user: str, conversation: str) -> list[Turn]:
        return _load(sql, user, turns.c.conversation_id == conversation)

    @reads
    def planned(self, sql: Connection, user: str, conversation: str) -> Turn | None:
        """The conversation's last turn, if its plan waits."""
        here = select(turns.c.id, turns.c.status).filter_by(conversation_id=clean(conversation))
        last = sql.execute(here.order_by(turns.c.position.desc()).limit(1)).first()
        found = _load(sql, user, turns.c.id == last.id) if last and last.status == "planned" else []
        return found[0] if found else None

    @reads
    def to_continue(self, sql: Connection, user: str, id_start: str = "") -> Turn:
        """The latest research that can be continued, of those whose ids begin so."""
        planned = turns.c.research[("dossier", "step")].as_string().is_not(None)
        named = turns.c.id.startswith(id_start.strip().lower(), autoescape=True)
        query = select(turns.c.id).where(turns.c.user_id == user, named, planned)
        taken_up = set()  # a research that was continued has the same plan in a later turn
        for id_ in sql.scalars(query.order_by(turns.c.asked.desc())).all():
            for turn in _load(sql, user, turns.c.id == id_):
                research = turn.conversation, turn.plan and turn.plan.title
                if turn.can_continue and research not in taken_up:
                    return turn
                if turn.progress:
                    taken_up.add(research)
        which = f" {id_start!r}" if id_start else ""
        raise NotFoundError(f"There is no unfinished deep research{which} to continue.")

    @reads
    def before(self, sql: Connection, user: str, turn: str, count: int | None = None) -> list[Turn]:
        """The turns that came before this one in its conversation, or the last `count` of them."""
        this = sql.execute(select(turns).where(turns.c.id == turn)).one()
        first = 0 if count is None else this.position - count
        earlier = turns.c.position.between(first, this.position - 1)
        return _load(sql, user, (turns.c.conversation_id == this.conversation_id) & earlier)

    @reads
    def offered(self, sql: Connection, user: str, turn: str) -> list[Passage]:
        query = (
            select(passages.c.body).join(turns).where(turns.c.id == turn, turns.c.user_id == user)
        )
        return list(
            map(Passage.model_validate_json, sql.scalars(query.order_by(passages.c.position)))
        )

    @reads
    def research(self, sql: Connection, user: str, turn: str) -> dict[str, Any] | None:
        """What was recorded with the offered passages. None for a turn that memory answered."""
        research: dict[str, Any] | None = sql.scalar(
            select(turns.c.research).filter_by(id=turn, user_id=user)
        )
        return research

    @writes
    def rate(
        self, sql: Connection, user: str, turn: str, helpful: bool | None, comment: str = ""
    ) -> None:
        """Replaces the turn's rating. None removes it."""
        said = None if helpful is None else clean(comment).strip()[:COMMENT_CHARS]
        rated = update(turns).filter_by(id=clean(turn), user_id=user)
        if not sql.execute(rated.values(helpful=helpful, comment=said)).rowcount:
            raise NotFoundError(NO_SUCH_TURN)

    @reads
    def events_after(
        self, sql: Connection, user: str, turn: str, number: int
    ) -> tuple[Status, datetime | None, dict[int, Event]]:
        """The status, when the plan starts by itself, and the events by number."""
        # The status is read first, so that no event of a settled run can be missed.
        run = sql.execute(
            select(turns.c.status, turns.c.starts).filter_by(id=turn, user_id=user)
        ).first()
        if run is None:
            raise NotFoundError(NO_SUCH_TURN)
        newer = select(events).where(events.c.turn_id == turn, events.c.number > number)
        rows = sql.execute(newer.order_by(events.c.number))
        return run.status, run.starts, {row.number: EVENT.validate_json(row.body) for row in rows}


def _load(sql: Connection, user: str, which: ColumnElement[bool]) -> list[Turn]:
    which &= turns.c.user_id == user
    rows = sql.execute(
        select(turns, decisions.c.remember, decisions.c.applied, notes.c.id.label("note"))
        .select_from(turns.outerjoin(decisions).outerjoin(notes, notes.c.id == turns.c.id))
        .where(which)
        .order_by(turns.c.position)
    ).all()
    found = {
        row.id: Turn(
            id=row.id,
            user=user,
            conversation=row.conversation_id,
            request=Request.model_validate(row.request),
            status=row.status,
            asked=row.asked,
            answered=row.answered,
            starts=row.starts if row.status == "planned" else None,
            usage=Usage.model_validate(row, from_attributes=True),
            decision=decision_of(row.remember, row.applied, row.note),
            rating=None
            if row.helpful is None
            else Rating(helpful=row.helpful, comment=row.comment),
            error=row.error,
        )
        for row in rows
    }
    told = select(events).join(turns).where(which).order_by(events.c.number)
    for event in sql.execute(told):
        if turn := found.get(event.turn_id):
            found[turn.id] = turn.after(EVENT.validate_json(event.body))
    said = select(reviews).join(turns).where(which).order_by(reviews.c.version)
    for review in sql.execute(said):
        if turn := found.get(review.turn_id):
            every = [*turn.reviews, Review.model_validate_json(review.body)]
            found[turn.id] = turn.but(reviews=every, waited=turn.waited + review.waited)
    written = select(reports).join(turns).where(which).order_by(reports.c.version)
    for report in sql.execute(written):
        if turn := found.get(report.turn_id):
            found[turn.id] = turn.but(report=Report.model_validate_json(report.body))
    return list(found.values())


def decision_of(remember: bool | None, applied: bool | None, note: str | None) -> Decision | None:
    if not applied:
        return None
    if not remember:
        return "discarded"
    return "remembered" if note else "forgotten"
