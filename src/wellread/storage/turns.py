"""Reading turns whole: the request, the steps, the report and the decision."""

from sqlalchemy import ColumnElement, Connection, select

from wellread.errors import NotFoundError
from wellread.events import EVENT, Event, Status
from wellread.report.model import Passage, Report
from wellread.storage.database import Store, reads
from wellread.storage.tables import decisions, events, notes, passages, reports, turns
from wellread.turn import Decision, Request, Turn, Usage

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
    def before(self, sql: Connection, user: str, turn: str, count: int) -> list[Turn]:
        """The last `count` turns that came before this one in its conversation."""
        this = sql.execute(select(turns).where(turns.c.id == turn)).one()
        earlier = turns.c.position.between(this.position - count, this.position - 1)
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
    def events_after(
        self, sql: Connection, user: str, turn: str, number: int
    ) -> tuple[Status, dict[int, Event]]:
        # The status is read first, so that no event of a settled run can be missed.
        status = sql.scalar(
            select(turns.c.status).where(turns.c.id == turn, turns.c.user_id == user)
        )
        if status is None:
            raise NotFoundError(NO_SUCH_TURN)
        newer = select(events).where(events.c.turn_id == turn, events.c.number > number)
        rows = sql.execute(newer.order_by(events.c.number))
        return status, {row.number: EVENT.validate_json(row.body) for row in rows}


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
            usage=Usage.model_validate(row, from_attributes=True),
            decision=_decision(row.remember, row.applied, row.note),
            error=row.error,
        )
        for row in rows
    }
    told = select(events).join(turns).where(which).order_by(events.c.number)
    for event in sql.execute(told):
        if turn := found.get(event.turn_id):
            found[turn.id] = turn.after(EVENT.validate_json(event.body))
    written = select(reports).join(turns).where(which).order_by(reports.c.version)
    for report in sql.execute(written):
        if turn := found.get(report.turn_id):
            found[turn.id] = turn.but(report=Report.model_validate_json(report.body))
    return list(found.values())


def _decision(remember: bool | None, applied: bool | None, note: str | None) -> Decision | None:
    if not applied:
        return None
    if not remember:
        return "discarded"
    return "remembered" if note else "forgotten"
