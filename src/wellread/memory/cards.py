"""The card of a report that waits, and carrying out what was decided on it."""

import asyncio
from dataclasses import dataclass, replace

from sqlalchemy import Connection, exists, select, update

from wellread.curation import MOST_TAGS, Card, Conflict, Curation, Why
from wellread.errors import UsageError
from wellread.memory import statements
from wellread.memory.changes import sentences_read
from wellread.memory.comparing import relations
from wellread.memory.contradictions import contradictions
from wellread.memory.curating import unticked
from wellread.memory.keeping import Approval, Kept
from wellread.memory.library import Memory, keep
from wellread.memory.nearby import Nearby
from wellread.memory.note import Note, is_reusable
from wellread.memory.recall import Recall
from wellread.memory.statements import Statement
from wellread.report.model import Report
from wellread.storage.database import Store, reads, writes
from wellread.storage.tables import decisions, now, turns
from wellread.storage.turns import Turns
from wellread.text import spell_date
from wellread.turn import Turn

NOTHING_TICKED = "No finding with evidence is ticked. Tick one, or discard the report."
NOT_WAITING = "That report is no longer waiting to be remembered."


@dataclass(frozen=True)
class _Reading:
    """A report, as the card has it now."""

    turn: Turn
    report: Report
    curation: Curation
    out: dict[int, Why | None]
    alike: list[Note]  # on the same question
    earlier: list[Report]  # of those
    kept: Kept | None

    @property
    def replaces(self) -> list[Note]:
        report = self.kept.report if self.kept else self.report
        return [note for note in self.alike if note.yields_to(report, self.turn.request.refreshes)]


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
            conflicts = await self._conflicts(reading)
            # Other notes, this one too, may have copies of the passage that said it.
            overruled = [c.old_text for c in conflicts if reading.curation.replace.get(c.id)]
            rejected = [*reading.kept.rejected, *(Statement(text=text) for text in overruled)]
            approval = Approval(
                kept=replace(reading.kept, rejected=rejected),
                conflicts=conflicts,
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
        earlier = [old for _, old in await self._memory.opened(user, [n.id for n in alike])]
        report = await self._with_chosen_lives(report, earlier)
        claims, ticked = report.numbered, {c.text for old in earlier for c in old.claims}
        before = [number for number, claim in claims.items() if claim.text in ticked]
        again = await self._rejected_before(user, report)
        again = {number: digests for number, digests in again.items() if number not in before}
        by_default: dict[int, Why] = dict.fromkeys(again, "rejected")
        by_default |= {n: "unsupported" for n in claims if claims[n].verdict == "unsupported"}
        tags = list(dict.fromkeys(tag for note in alike for tag in note.tags))[:MOST_TAGS]

        def settled() -> _Reading:
            out = unticked(report, curation, by_default, before)
            if kept := keep(report, curation, out, tags):
                edited = [n for n, choice in curation.choices.items() if choice.text]
                back = [again[n] for n in again if n not in out and n not in edited]
                kept = replace(kept, forgiven=set().union(*back))
            return _Reading(turn, report, curation, out, alike, earlier, kept)

        return await asyncio.to_thread(settled)

    async def _with_chosen_lives(self, report: Report, earlier: list[Report]) -> Report:
        """A shelf life that the user chose holds for the finding, also with another figure."""
        lives = {
            statement: claim.shelf_life
            for old in earlier
            for number, claim in old.numbered.items()
            if claim.life_chosen
            for statement in statements.of_finding(old, number, claim)
        }
        said, claims = statements.of_report(report) if lives else [], report.numbered
        found = await relations(list(lives), said, self._nearby.embedder)
        chosen = {new.number: lives[old] for old, new in found}
        return report.changed(
            {n: claims[n].but(shelf_life=life, life_chosen=True) for n, life in chosen.items()}
        )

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
        turn, report, alike = reading.turn, reading.kept.report, [n.id for n in reading.alike]
        numbers = (number for number in reading.report.numbered if number not in reading.out)
        ticked = dict(zip(numbers, report.claims, strict=True))
        found = await contradictions(
            self._memory, self._nearby, turn.user, report, ticked, turn.id, alike
        )
        going = [note.id for note in reading.replaces]
        own = [c.plain for old in reading.earlier for c in old.claims if c.is_users]

        def by_default(conflict: Conflict) -> bool:
            return conflict.note in going and not any(conflict.old_text in text for text in own)

        return [c.but(replace=reading.curation.replace.get(c.id, by_default(c))) for c in found]

    def _effect(self, reading: _Reading) -> str:
        if not reading.kept:
            return NOTHING_TICKED
        report, plan = reading.kept.report, reading.turn.plan
        if newer := next((note for note in reading.alike if note.outdates(report)), None):
            day = spell_date(newer.researched)
            return (
                f"Your note of {day} is newer, so this goes into its history, but for your edits."
            )
        if (expires := self._memory.expiry_of(report)) <= now():
            effect = "It is kept as a note, but is already past its shelf life."
        elif is_reusable(report):
            effect = f"The same question will be answered from memory until {spell_date(expires)}."
        else:
            changed = plan and plan.changed
            why = "you changed its plan" if changed else "the question depends on this chat or day"
            effect = f"Its findings serve related questions, but not this one again: {why}."
        if reading.replaces:
            effect += f" It replaces your note of {spell_date(reading.replaces[0].researched)}."
            if any(note.stale for note in reading.replaces):
                effect += " What is stale there stays only in its history, even if you keep both."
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
