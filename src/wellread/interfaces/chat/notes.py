"""What the memory browser reads and sends."""

from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query

from wellread.assistant import Assistant
from wellread.curation import Curation
from wellread.errors import NotFoundError
from wellread.interfaces.chat.cards import Show, in_words, shelf_lives
from wellread.interfaces.chat.ids import IdInPath
from wellread.interfaces.chat.login import LoggedIn
from wellread.memory.note import Note
from wellread.memory.past import LISTED
from wellread.report.model import CELL, Report, ShelfLife
from wellread.text import spell_date

PAGE = 30  # notes
TAGS_OFFERED = 12

Search = Annotated[str, Query(max_length=500)]
Stamp = Annotated[str, Body(min_length=1)]  # of the note as the page shows it


def add_notes(router: APIRouter, assistant: Assistant, show: Show) -> None:
    memory, settings = assistant.memory, assistant.settings

    @router.get("/notes")
    async def search(
        user: LoggedIn, q: Search = "", page: Annotated[int, Query(ge=1)] = 1
    ) -> dict[str, Any]:
        results = await memory.search(user.identifier, q, (page - 1) * PAGE, PAGE)
        pages = max(1, -(-results.total // PAGE))
        if page > pages:
            return await search(user, q, pages)
        return {
            "notes": [_head(each.note) | {"findings": each.findings} for each in results.found],
            "total": results.total,
            "page": page,
            "pages": pages,
            "tags": results.tags[:TAGS_OFFERED],
            "lives": shelf_lives(settings),
        }

    @router.post("/notes")
    async def add(
        user: LoggedIn,
        text: Annotated[str, Body()],
        tags: Annotated[list[str] | None, Body()] = None,
        life: Annotated[ShelfLife, Body()] = "stable",
    ) -> dict[str, Any]:
        return _head(await memory.add(user.identifier, text, tags, life))

    @router.get("/notes/{note}")
    async def open_note(user: LoggedIn, note: str) -> dict[str, Any]:
        """By its id, or the start of it, as the terminal prints it."""
        with suppress(NotFoundError):  # which `open` tells in the browser's words
            note = (await memory.find(user.identifier, note)).id
        head, report = await memory.open(user.identifier, note)
        return _head(head) | {
            "card": in_words(await memory.card(user.identifier, note), settings),
            "notices": report.notices,
            "headings": _headings(report),
            "sites": {
                number: list(dict.fromkeys(p.source.site for p in report.citations.behind(claim)))
                for number, claim in report.numbered.items()
            },
        }

    @router.post("/notes/{note}/preview")
    async def preview(
        user: LoggedIn, note: IdInPath, curation: Curation, stamp: Stamp
    ) -> dict[str, Any]:
        return in_words(await memory.card(user.identifier, note, curation, stamp), settings)

    @router.put("/notes/{note}")
    async def edit(user: LoggedIn, note: IdInPath, curation: Curation, stamp: Stamp) -> None:
        await memory.edit(user.identifier, note, curation, stamp)

    @router.get("/notes/{note}/history")
    async def history(user: LoggedIn, note: IdInPath) -> list[dict[str, Any]]:
        await memory.open(user.identifier, note)
        return [
            {
                "ended": spell_date(version.ended),
                "why": version.why,
                "findings": [claim.plain for claim in version.report.claims],
            }
            for version in await memory.history(user.identifier, note)
        ]

    @router.post("/notes/{note}/refresh")
    async def refresh(user: LoggedIn, note: IdInPath) -> dict[str, str]:
        await memory.open(user.identifier, note)
        return {"conversation": (await assistant.refresh(user.identifier, note)).conversation}

    @router.delete("/notes/{note}")
    async def forget(user: LoggedIn, note: IdInPath) -> None:
        await memory.open(user.identifier, note)
        await memory.forget(user.identifier, note)
        with suppress(NotFoundError):  # a note may have no turn, or outlive it
            await show(await assistant.turns.get(user.identifier, note))

    @router.get("/reports")
    async def reports(user: LoggedIn, q: Search = "") -> dict[str, Any]:
        found = await assistant.past.search(user.identifier, q)
        return {
            "reports": [past.model_dump() | {"asked": spell_date(past.asked)} for past in found],
            "more": len(found) == LISTED,
        }


def _head(note: Note) -> dict[str, Any]:
    return note.model_dump(include={"id", "stamp", "question", "own", "standalone", "tags"}) | {
        "retrieved": spell_date(note.retrieved),
        "approved": spell_date(note.approved),
        "until": spell_date(note.expires),
        "stale": note.stale,
    }


def _headings(report: Report) -> dict[int, str]:
    """Each heading, or a table's header, by the number of the first claim under it."""
    headings: dict[int, list[str]] = {}
    number = 1
    for block in (block for section in report.sections for block in section.blocks):
        if block.kind in ("heading", "table"):
            first = next((n for n in report.numbered if n >= number), 0)
            headings.setdefault(first, []).append(block.text.replace(CELL, " | "))
        number += len(block.findings)
    return {first: " · ".join(texts) for first, texts in headings.items()}
