"""A user's memory, as the browser and the terminal use it."""

from collections import Counter
from collections.abc import Mapping
from uuid import uuid4

import regex

from wellread.curation import FINDING_CHARS, Card, Conflict, Curation, Item, Why, as_tags
from wellread.errors import NotFoundError, UsageError
from wellread.memory import statements
from wellread.memory.contradictions import contradictions
from wellread.memory.curating import corrected, curated, key_findings, own, unticked
from wellread.memory.keeping import CHANGED_MEANWHILE, Keeping, Kept
from wellread.memory.lookup import Lookup
from wellread.memory.nearby import Nearby
from wellread.memory.note import Note
from wellread.memory.notes import NO_SUCH_NOTE
from wellread.report.model import (
    Block,
    Citations,
    Finding,
    Report,
    Section,
    ShelfLife,
    Value,
    joined,
)
from wellread.settings import Settings
from wellread.storage.database import Database
from wellread.storage.tables import now
from wellread.text import clean, counted, flat, shorten

SEARCHED = 30  # notes
SHOWN = 3  # findings of each
WORTH_SHOWING = 0.75  # a hit's score
NOTE_CHARS = 20_000
TITLE_CHARS = 80

_WRAPPED = regex.compile(r"(?<=[^\n]{50}[^.!?:\s]) *\n *(?=\p{Ll})")
_BULLET = regex.compile(r"(?m)^ *(?:[-*•]|#{1,6}) +(?=\S)")


class Found(Value):
    note: Note
    findings: list[str] = []  # those that match best


class Results(Value):
    found: list[Found]  # one page of them
    total: int
    tags: list[str]  # of them all, the commonest first


class Memory(Keeping):
    def __init__(self, database: Database, settings: Settings, nearby: Nearby) -> None:
        super().__init__(database, settings)
        self.lookup = Lookup(self, nearby)
        self._nearby = nearby

    async def search(
        self, user: str, text: str, start: int = 0, count: int | None = None
    ) -> Results:
        """By words and by meaning, the best first. Each #tag narrows it, and no text lists all."""
        words = clean(text).split()
        tags = set(as_tags([word for word in words if word.startswith("#")]))
        matching: dict[str, list[str]] = {}
        if wanted := " ".join(word for word in words if not word.startswith("#")):
            matches = await self._matches(user, wanted, SEARCHED * (4 if tags else 1))
            tagged = {note.id: note.tags for note, _, _ in matches}
            for note, finding, stale in matches:
                matching.setdefault(note.id, []).append("(stale) " * stale + finding.plain)
        else:
            tagged = await self.tags(user)
        ids = [id_ for id_, its in tagged.items() if tags <= set(its)]
        page = ids[start:][:count]
        heads = await (self.among(user, page) if count or wanted else self.all(user))
        by_id = {note.id: note for note in heads}
        return Results(
            found=[
                Found(note=by_id[i], findings=matching.get(i, [])[:SHOWN])
                for i in page
                if i in by_id
            ],
            total=len(ids),
            tags=[tag for tag, _ in Counter(t for i in ids for t in tagged[i]).most_common()],
        )

    async def _matches(self, user: str, text: str, notes: int) -> list[tuple[Note, Finding, bool]]:
        """Each with whether it is stale. With no hit, it may be a word that is only half typed."""
        hits = await self.lookup.findings(user, text, notes)
        return [(h.note, h.finding, h.stale) for h in hits if h.score >= WORTH_SHOWING] or [
            (note, claim, now() >= self.expiry_of(report, claim))
            for note, report in await self.opened(user, await self.having(user, text, SEARCHED))
            for claim in report.claims
            if text.casefold() in claim.plain.casefold()
        ]

    async def open(self, user: str, note: str, stamp: str = "") -> tuple[Note, Report]:
        """By its whole id. Findings go by number, so give the `stamp` that the user saw."""
        for head, report in await self.opened(user, [clean(note)]):
            if stamp not in ("", head.stamp):
                raise UsageError(CHANGED_MEANWHILE)
            return head, report
        raise NotFoundError(NO_SUCH_NOTE)

    async def card(
        self, user: str, note: str, curation: Curation | None = None, stamp: str = ""
    ) -> Card:
        """Its findings as they would be after `edit`. Nothing is changed."""
        head, report = await self.open(user, note, stamp)
        curation = (curation or Curation()).checked(report)
        items = self.items(report, curation, unticked(report, curation, {}))
        tags = head.tags if curation.tags is None else curation.tags
        return Card(items=items, tags=tags, curation=curation)

    async def edit(self, user: str, note: str, curation: Curation, stamp: str = "") -> Note:
        head, report = await self.open(user, note, stamp)
        curation = curation.checked(report)
        kept = keep(report, curation, unticked(report, curation, {}), head.tags, head.own)
        if not kept:
            raise UsageError("That would leave the note with no finding. Forget it instead.")
        await self._edit(user, head, kept)
        self._nearby.begin(user)
        return await self.find(user, head.id)

    async def add(
        self,
        user: str,
        text: str,
        tags: list[str] | None = None,
        life: ShelfLife = "stable",
        id_: str = "",
    ) -> Note:
        """A note in the user's own words. It is evidence for related questions, and private."""
        kept = Kept(_own_note(clean(text), life), as_tags(tags or []))
        await self._add(user, id_ := id_ or uuid4().hex, kept)
        self._nearby.begin(user)
        return await self.find(user, id_)

    async def contradicted(self, user: str, note: str) -> list[Conflict]:
        """What other notes say otherwise."""
        _, report = await self.open(user, note)
        return await contradictions(self, self._nearby, user, report, report.numbered, note)

    async def forget(self, user: str, note: str) -> None:
        """Removes the note with its history, its rejections and its vectors."""
        await self._forget(user, clean(note))
        await self.database.scrub()
        await self._nearby.purge(user)

    def items(
        self, report: Report, curation: Curation, out: Mapping[int, Why | None]
    ) -> list[Item]:
        key = key_findings(report, [n for n, why in out.items() if why and why != "repeats"])
        items = []
        for number, finding in report.numbered.items():
            choice = curation.choices.get(number)
            life = (choice and choice.shelf_life) or finding.shelf_life
            expires = self.expiry(report.retrieved_for(finding), life)
            item = Item(
                number=number,
                text=(choice and choice.text) or finding.plain,
                verdict=finding.verdict,
                own=finding.kind == "own" or bool(choice and choice.text),
                shelf_life=life,
                expires=expires,
                stale=now() >= expires,
                ticked=number not in out,
                why=out.get(number),
                key=number in key,
            )
            items.append(item)
        return items


def keep(
    report: Report,
    curation: Curation,
    out: Mapping[int, Why | None],
    tags: list[str],
    own_note: bool = False,
) -> Kept | None:
    """None if no finding with evidence is left."""
    after = curated(report, curation, out, own_note)
    if not any(claim.marks for claim in after.claims):
        return None
    if own_note:
        after = after.but(question=shorten(after.claims[0].plain, TITLE_CHARS))
    rejected = [
        statement
        for number in {*(n for n, why in out.items() if not why), *corrected(report, curation)}
        if (finding := report.numbered[number]).kind != "own"
        for statement in statements.of_finding(report, number, finding)
        if not any(statement.text in claim.plain for claim in after.claims)
    ]
    return Kept(after, tags if curation.tags is None else curation.tags, rejected)


def _own_note(text: str, life: ShelfLife) -> Report:
    """Each line is a finding, without its bullet, and with what was wrapped onto the next."""
    lines = list(filter(None, map(flat, _BULLET.sub("", _WRAPPED.sub(" ", text)).splitlines())))
    if not lines:
        raise UsageError("There is nothing in that to remember.")
    if len(text) > NOTE_CHARS or max(map(len, lines)) > FINDING_CHARS:
        raise UsageError(
            f"That note has {counted(len(text), 'character')}. Keep it within {NOTE_CHARS:,}, "
            f"and each line within {FINDING_CHARS:,}."
        )
    title, written = shorten(lines[0], TITLE_CHARS), now()
    made = [own(line, written) for line in lines]
    blocks = [Block(kind="paragraph", findings=[f.but(shelf_life=life)]) for f, _ in made]
    citations = Citations(passages={p.id: p for _, passages in made for p in passages})
    sections, citations = joined([(Section(blocks=blocks), citations)])
    return Report(
        question=title,
        intent="simple_search",
        sections=sections,
        citations=citations,
        standalone=False,
        private=True,
    )
