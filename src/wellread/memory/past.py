"""Past reports that could be remembered, whether or not they were."""

import asyncio
from itertools import islice

from sqlalchemy import ColumnElement, Connection, Select, select

from wellread.errors import NotFoundError, UsageError
from wellread.evidence.terms import terms
from wellread.report.model import PastReport, Report
from wellread.storage.database import Store, reads
from wellread.storage.tables import decisions, notes, reports, turns
from wellread.storage.turns import decision_of
from wellread.text import clean

LISTED = 100
COMPARED = 2000  # the latest undecided ones
MUCH_THE_SAME = 0.6  # the share of two questions' terms that both have


class Past(Store):
    @reads
    def search(self, sql: Connection, user: str, text: str = "") -> list[PastReport]:
        """The latest that have every word, in their question or their text."""
        words = clean(text).split()
        if not words:
            return _read(sql, _offered(user).limit(LISTED))
        # SQL passes over most. It folds only ASCII's case, and sees the names of fields too.
        plain = (word for word in words if word.isascii() and word.isalnum())
        likely = _offered(user, *(reports.c.body.icontains(word) for word in plain))

        def has_them(body: str) -> bool:
            report = Report.model_validate_json(body)
            said = " ".join([report.question, *(claim.plain for claim in report.claims)]).casefold()
            return all(word.casefold() in said for word in words)

        with sql.execute(likely.add_columns(reports.c.body)) as rows:
            ids = list(islice((row.id for row in rows if has_them(row.body)), LISTED))
        return _read(sql, _offered(user, turns.c.id.in_(ids)))

    @reads
    def find(self, sql: Connection, user: str, id_start: str) -> PastReport:
        start = clean(id_start).strip().lower()
        begins = turns.c.id.startswith(start, autoescape=True)
        found = _read(sql, _offered(user, begins).limit(2)) if start else []
        if len(found) > 1:
            raise UsageError(
                f"More than one report's id begins with {id_start!r}. Give more of it."
            )
        if not found:
            raise NotFoundError(f"There is no report {id_start!r}. See `wellread memory reports`.")
        return found[0]

    async def undecided(self, user: str, question: str, turn: str) -> PastReport | None:
        """One on much the same question, from another conversation than this turn's."""
        wanted = set(terms(question))
        waiting = await self._waiting(user, turn)

        def nearness(asked: str) -> float:
            its = set(terms(asked))
            return len(wanted & its) / max(len(wanted | its), 1)

        best = await asyncio.to_thread(max, waiting, key=lambda w: nearness(w[1]), default=None)
        return (
            await self.find(user, best[0]) if best and nearness(best[1]) >= MUCH_THE_SAME else None
        )

    @reads
    def _waiting(self, sql: Connection, user: str, turn: str) -> list[tuple[str, str]]:
        here = sql.scalar(select(turns.c.conversation_id).filter_by(id=turn))
        query = _offered(user, turns.c.status == "waiting", turns.c.conversation_id != here)
        return [(row.id, row.offered) for row in sql.execute(query.limit(COMPARED))]


def _offered(user: str, *tests: ColumnElement[bool]) -> Select[*tuple[object, ...]]:
    head = [turns.c.id, turns.c.conversation_id, turns.c.asked, reports.c.offered]
    return (
        select(*head, decisions.c.remember, decisions.c.applied, notes.c.id.label("note"))
        .select_from(turns.join(reports).outerjoin(decisions))
        .outerjoin(notes, notes.c.id == turns.c.id)
        .where(turns.c.user_id == user, reports.c.offered.is_not(None), *tests)
        .order_by(turns.c.asked.desc())
    )


def _read(sql: Connection, query: Select[*tuple[object, ...]]) -> list[PastReport]:
    return [
        PastReport(
            turn=row.id,
            conversation=row.conversation_id,
            question=row.offered,
            asked=row.asked,
            decision=decision_of(row.remember, row.applied, row.note),
        )
        for row in sql.execute(query)
    ]
