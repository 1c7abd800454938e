"""Every command but `serve`."""

import asyncio
import io
import sys
from argparse import Namespace

from wellread.assistant import Assistant
from wellread.doctor import examine
from wellread.interfaces.cli.asking import ask, go_on
from wellread.interfaces.cli.output import SHORT_ID, print_json, print_line, print_report, tell
from wellread.interfaces.cli.stopping import stoppable
from wellread.settings import Settings
from wellread.text import clean, shorten


def run(settings: Settings, args: Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A redirected report is the same everywhere; a terminal shows the characters that it has.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    for hint in settings.hints:
        tell(hint)
    return asyncio.run(_doctor(settings) if args.command == "doctor" else _as_user(settings, args))


async def _as_user(settings: Settings, args: Namespace) -> int:
    async with Assistant(settings) as assistant:
        with stoppable():
            user = await assistant.accounts.acting_as(args.user)
            command = {"ask": ask, "continue": go_on, "memory": _memory}[args.command]
            return await command(assistant, user.id, args)


async def _memory(assistant: Assistant, user: str, args: Namespace) -> int:
    memory = assistant.memory
    if args.action == "list":
        notes = await memory.all(user)
        if args.json:
            print_json([note.model_dump(mode="json") | {"stale": note.stale} for note in notes])
        elif not notes:
            tell("Nothing is remembered yet. Approve a report in the chat, or ask with --remember.")
        else:
            for note in notes:
                day, state = note.retrieved.astimezone().date(), "stale" if note.stale else "fresh"
                print_line(f"{note.id[:SHORT_ID]}  {day}  {state}  {shorten(note.question, 100)}")
        return 0
    note = await memory.find(user, clean(args.id))
    if args.action == "forget":
        await memory.forget(user, note.id)
        tell(f"Forgot “{shorten(note.question, 100)}”.")
    elif report := await memory.report(user, note.id):
        stale = ["This note is past its shelf life, and no longer answers questions."] * note.stale
        print_report(report.but(notices=stale + report.notices))
    return 0


async def _doctor(settings: Settings) -> int:
    failed = False
    with stoppable():
        async for check in examine(settings):
            print_line(f"{'ok ' if check.passed else 'FIX'}  {check.name:<10}  {check.detail}")
            failed |= not check.passed
    return int(failed)
