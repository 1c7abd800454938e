"""The `memory` commands that only read."""

from argparse import Namespace
from typing import Any

from wellread.assistant import Assistant
from wellread.curation import Curation, Item
from wellread.errors import NotFoundError
from wellread.interfaces.cli.findings import (
    hashed,
    print_evidence,
    print_item,
    with_stale_marked,
)
from wellread.interfaces.cli.output import (
    SHORT_ID,
    command,
    print_entry,
    print_json,
    print_line,
    print_report,
    tell,
)
from wellread.memory.note import Note, Version
from wellread.memory.notes import NO_SUCH_NOTE
from wellread.memory.past import LISTED
from wellread.report.markdown import Markdown
from wellread.report.model import Report
from wellread.text import shorten

STALE = "This note is past its shelf life, and no longer answers questions."


async def listing(assistant: Assistant, user: str, args: Namespace) -> int:
    notes = [one.note for one in (await assistant.memory.search(user, hashed(args.tag))).found]
    if args.json:
        print_json(list(map(public, notes)))
    elif notes:
        for note in notes:
            print_line(heading(note))
    elif args.tag:
        tell(f"No note is tagged {hashed(args.tag)}.")
    else:
        tell("Nothing is remembered yet. Approve a report in the chat, or ask with --remember.")
    return 0


async def search(assistant: Assistant, user: str, args: Namespace) -> int:
    found = (await assistant.memory.search(user, " ".join(args.text))).found
    if args.json:
        print_json([public(one.note) | {"findings": one.findings} for one in found])
    elif found:
        for one in found:
            print_line(heading(one.note))
            for text in one.findings:
                print_entry("  - ", text)
    else:
        past = command(args, "memory", "reports", *args.text)
        tell(f"No note matches. To look in past reports too, run: {past}")
    return 0


async def show(assistant: Assistant, user: str, args: Namespace) -> int:
    memory = assistant.memory
    note = await memory.find(user, args.id)
    if not (report := await memory.report(user, note.id)):
        raise NotFoundError(NO_SUCH_NOTE)
    items = memory.items(report, Curation(), {})
    served = with_stale_marked(report, items).but(notices=[STALE] * note.stale + report.notices)
    history = await memory.history(user, note.id) if args.history or args.json else []
    if args.json:
        more = {
            "report": Markdown().report(served),
            "findings": [_finding(item, report) for item in items],
            "history": list(map(_version, history)),
        }
        print_json(public(note) | more)
        return 0
    if args.evidence or args.history:
        print_line(heading(note))
    else:
        print_report(served)
    for item in items if args.evidence else []:
        print_line("")
        print_item(item, tick=False)
        print_evidence(report, item.number)
    if args.history:
        _print_history(report, history)
    if note.stale and not note.own:
        tell(f"To research it again, run: {command(args, 'memory', 'refresh', note.id[:SHORT_ID])}")
    return 0


async def reports(assistant: Assistant, user: str, args: Namespace) -> int:
    found = await assistant.past.search(user, " ".join(args.text))
    if args.json:
        print_json([{"id": p.turn, **p.model_dump(mode="json", exclude={"turn"})} for p in found])
    elif found:
        for past in found:
            day, standing = past.asked.astimezone().date(), past.decision or "undecided"
            question = shorten(past.question, 100)
            print_line(f"{past.turn[:SHORT_ID]}  {day}  {standing:<10}  {question}")
    else:
        tell("No past report has those words." if args.text else "There is no past report yet.")
    if len(found) == LISTED:
        tell(f"These are the latest {LISTED}. Add words to find earlier ones.")
    return 0


def public(note: Note) -> dict[str, Any]:
    return note.model_dump(mode="json") | {"stale": note.stale}


def heading(note: Note) -> str:
    day, state = note.retrieved.astimezone().date(), "stale" if note.stale else "fresh"
    parts = [note.id[:SHORT_ID], str(day), state, shorten(note.question, 100), hashed(note.tags)]
    return "  ".join(filter(None, parts))


def _finding(item: Item, report: Report) -> dict[str, Any]:
    passages = report.citations.behind(report.numbered[item.number])
    return item.model_dump(mode="json", exclude={"ticked", "why", "key"}) | {
        "evidence": [{"text": p.text, **p.source.model_dump(mode="json")} for p in passages],
    }


def _version(version: Version) -> dict[str, Any]:
    findings = [claim.plain for claim in version.report.claims]
    return version.model_dump(mode="json", exclude={"report"}) | {"findings": findings}


def _print_history(report: Report, history: list[Version]) -> None:
    """Each change as what it took out and put in, the latest first."""
    if not history:
        print_line("\nIt has not changed since it was remembered.")
    for version in history:
        print_line(f"\n{version.ended.astimezone():%Y-%m-%d %H:%M}  {version.why}")
        old, new = ({c.plain: c.shelf_life for c in r.claims} for r in (version.report, report))
        for text in old:
            if text not in new:
                print_entry("  - ", text, "red")
        for text, life in new.items():
            if text not in old:
                print_entry("  + ", text, "green")
            elif life != old[text]:
                print_entry("  ~ ", f"From {old[text]} to {life}: {shorten(text, 60)}")
        if old == new:
            print_entry("    ", "Its findings stayed the same.", "dim")
        report = version.report
