"""The card of a report that waits, and carrying out what was decided on it."""

import asyncio
from dataclasses import dataclass, replace
from hashlib import sha256

from sqlalchemy import Connection, exists, select, update

from wellread.curation import Card, Conflict, Curation, Why
from wellread.errors import UsageError
from wellread.memory import statements
from wellread.memory.changes import sentences_read
from wellread.memory.comparing import relations
from wellread.memory.curating import unticked
from wellread.memory.keeping import Approval, Kept
from wellread.memory.library import Memory, keep
from wellread.memory.nearby import Nearby
from wellread.memory.note import Note, Scope, is_reusable
from wellread.memory.recall import Recall
from wellread.memory.statements import Statement
from wellread.report.model import Report
from wellread.storage.database import Store, reads, writes
from wellread.storage.tables import decisions, now, turns
from wellread.storage.turns import Turns
from wellread.text import spell_date
from wellread.turn import Turn

NOTHING_TICKED = "No finding with evidence is ticked. Tick one, or discard the report."
NEAR_EACH = 3  # notes, that may contradict a finding
NOT_WAITING = "That report is no longer waiting to be remembered."


@dataclass(frozen=True)
class _Reading:
    """A report, as the card has it now."""

    turn: Turn
    report: Report
    curation: Curation
    out: dict[int, Why | None]
    alike: list[Note]  # on the same question
    kept: Kept | None


class Cards(Store):
    def __init__(self, memory: Memory, recall: Recall, nearby: Nearby, turns: Turns) -> None:
        super().__init__(memory.database)
        self._memory = memory
        self._recall = recall
        self._nearby = nearby
        self._turns = turns

    async def get(self, user: str, turn: str) -> Card:
        """It is made anew each time, so it knows of all that has been remembered since."""
        reading = await self._read(user, turn)
        return Card(
            items=self._memory.items(reading.report, reading.curation, reading.out),
            conflicts=await self._conflicts(reading),
            tags=reading.kept.tags if reading.kept else reading.curation.tags or [],
            curation=reading.curation,
            effect=self._effect(reading),
        )

    async def draft(self, user: str, turn: str, curation: Curation) -> Card:
        """Keeps all that has been done on the card, for a reload and for a typed "yes"."""
        report = _offered(await self._turns.get(user, turn))
        await self._keep_draft(user, turn, curation.checked(report))
        return await self.get(user, turn)

    async def checked(self, user: str, turn: str, curation: Curation | None) -> Curation:
        """The given curation, or else the draft, if it leaves anything to remember."""
        reading = await self._read(user, turn, curation)
        if not reading.kept:
            raise UsageError(NOTHING_TICKED)
        return reading.curation

    async def settle(self, user: str, turn: str) -> bool:
        """Carries out the recorded decision, and says whether that was to remember."""
        approval = None
        if await self._to_remember(turn) and (reading := await self._read(user, turn)).kept:
            offered = await self._turns.offered(user, turn)
            approval = Approval(
                kept=reading.kept,
                conflicts=await self._conflicts(reading),
                alike=[note.id for note in reading.alike],
                refreshes=reading.turn.request.refreshes,
                read=sentences_read(offered),
            )
        if remembered := await self._memory.settle(user, turn, approval):
            self._nearby.begin(user)
        return remembered

    async def _read(self, user: str, id_: str, curation: Curation | None = None) -> _Reading:
        turn = await self._turns.get(user, id_)
        report = _offered(turn)
        curation = curation.checked(report) if curation else await self._draft(user, id_)
        alike = await self._recall.alike(user, report.question) if is_reusable(report) else []
        if turn.request.refreshes:
            alike += await self._memory.among(user, [turn.request.refreshes])
        again = await self._rejected_before(user, report)
        claims = report.numbered
        by_default: dict[int, Why] = dict.fromkeys(again, "rejected")
        by_default |= {n: "unsupported" for n in claims if claims[n].verdict == "unsupported"}
        tags = list(dict.fromkeys(tag for note in alike for tag in note.tags))

        def settled() -> _Reading:
            out = unticked(report, curation, by_default)
            if kept := keep(report, curation, out, tags):
                edited = [n for n, choice in curation.choices.items() if choice.text]
                back = [again[n] for n in again if n not in out and n not in edited]
                kept = replace(kept, forgiven=set().union(*back))
            return _Reading(turn, report, curation, out, alike, kept)

        return await asyncio.to_thread(settled)

    async def _rejected_before(self, user: str, report: Report) -> dict[int, set[str]]:
        """The findings that say again what the user has unticked, with those rejections."""
        again: dict[int, set[str]] = {}
        if rejected := await self._memory.rejected(user):
            said = await asyncio.to_thread(statements.of_report, report)
            found = await relations(list(rejected), said, self._nearby.embedder, every=True)
            for (old, new), relation in found.items():
                if relation == "same":
                    again.setdefault(new.number, set()).add(rejected[old])
        return again

    async def _conflicts(self, reading: _Reading) -> list[Conflict]:
        """Of the findings that are ticked, as they were edited."""
        if not reading.kept:
            return []
        user, report, scope = reading.turn.user, reading.kept.report, Scope.of(reading.report)
        numbers = (number for number in reading.report.numbered if number not in reading.out)
        ticked = dict(zip(numbers, report.claims, strict=True))
        near = await self._nearby.by_words(user, [c.plain for c in ticked.values()], NEAR_EACH)
        ids = {*near, *(note.id for note in reading.alike)} - {reading.turn.id}
        opened = await self._memory.opened(user, ids) if ids else []
        if not opened:
            return []

        def remembered() -> dict[Statement, tuple[Note, Report]]:
            return {s: (note, old) for note, old, _ in opened for s in statements.of_report(old)}

        theirs = await asyncio.to_thread(remembered)
        ours = [s for n, claim in ticked.items() for s in statements.of_finding(report, n, claim)]
        found = await relations(ours, list(theirs), self._nearby.embedder, every=True)
        # A report that gives both figures itself contradicts neither.
        repeated = {old for (_, old), relation in found.items() if relation == "same"}
        conflicts = {}
        for (new, old), relation in found.items():
            if relation != "conflict" or old in repeated:
                continue
            note, its = theirs[old]
            finding, was = ticked[new.number], its.numbered[old.number]
            id_ = sha256(f"{new.number} {note.id} {was.text}".encode()).hexdigest()[:12]
            outdated = note in reading.alike and scope.covers(note.scope) and was.kind != "own"
            conflicts[id_] = Conflict(
                id=id_,
                number=new.number,
                text=finding.plain,
                retrieved=report.retrieved_for(finding),
                note=note.id,
                question=note.question,
                old_number=old.number,
                old_text=was.plain,
                old_retrieved=its.retrieved_for(was),
                replace=reading.curation.replace.get(id_, outdated),
            )
        return list(conflicts.values())

    def _effect(self, reading: _Reading) -> str:
        if not reading.kept:
            return NOTHING_TICKED
        report, plan = reading.kept.report, reading.turn.plan
        if (expires := self._memory.expiry_of(report)) <= now():
            return "It is kept as a note, but is already past its shelf life."
        if not is_reusable(report):
            changed = plan and plan.changed
            why = "you changed its plan" if changed else "the question depends on this chat or day"
            return f"Its findings serve related questions, but not this one again: {why}."
        effect = f"The same question will be answered from memory until {spell_date(expires)}."
        for note in reading.alike:
            if Scope.of(report).covers(note.scope) and note.retrieved <= report.retrieved:
                return f"{effect} It replaces your note of {spell_date(note.retrieved)}."
        return effect

    @reads
    def _to_remember(self, sql: Connection, turn: str) -> bool:
        return bool(sql.scalar(select(decisions.c.remember).filter_by(turn_id=turn, applied=False)))

    @reads
    def _draft(self, sql: Connection, user: str, turn: str) -> Curation:
        stored = sql.scalar(select(turns.c.curation).filter_by(id=turn, user_id=user))
        return Curation.model_validate(stored or {})

    @writes
    def _keep_draft(self, sql: Connection, user: str, turn: str, curation: Curation) -> None:
        waiting = update(turns).filter_by(id=turn, user_id=user, status="waiting")
        undecided = waiting.where(~exists().where(decisions.c.turn_id == turn))
        if not sql.execute(undecided.values(curation=curation.model_dump(mode="json"))).rowcount:
            raise UsageError(NOT_WAITING)


def _offered(turn: Turn) -> Report:
    if not (turn.report and turn.report.offer):
        raise UsageError("Only a whole, cited answer can be remembered.")
    return turn.report
