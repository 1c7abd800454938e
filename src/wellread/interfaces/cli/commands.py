"""`ask`, `memory` and `doctor`."""

import asyncio
import io
import os
import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from wellread.assistant import Assistant
from wellread.doctor import examine
from wellread.interfaces.cli.output import (
    print_json,
    print_line,
    print_markdown,
    print_report,
    tell,
)
from wellread.interfaces.cli.progress import show_progress
from wellread.report.markdown import Markdown
from wellread.settings import Settings
from wellread.text import clean, shorten
from wellread.turn import Turn

SHORT_ID = 8
STOP_SECONDS = 3


def run(settings: Settings, args: Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A redirected report is the same everywhere; a terminal shows the characters that it has.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    for hint in settings.hints:
        tell(hint)
    return asyncio.run(_doctor(settings) if args.command == "doctor" else _as_user(settings, args))


async def _as_user(settings: Settings, args: Namespace) -> int:
    async with Assistant(settings) as assistant:
        with _stoppable():
            user = await assistant.accounts.acting_as(args.user)
            return await (_ask if args.command == "ask" else _memory)(assistant, user.id, args)


@contextmanager
def _stoppable() -> Iterator[None]:
    """After Ctrl-C the run is cancelled undisturbed, but a download is not waited for."""
    try:
        yield
    except asyncio.CancelledError:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        deadline = threading.Timer(STOP_SECONDS, os._exit, [128 + signal.SIGINT])
        deadline.daemon = True
        deadline.start()
        raise


async def _ask(assistant: Assistant, user: str, args: Namespace) -> int:
    turn = await assistant.ask(
        user, " ".join(args.question), mode=args.mode, fresh=args.fresh, model=args.model
    )
    await show_progress(turn, assistant.follow(user, turn.id))
    turn = await assistant.turns.get(user, turn.id)
    if turn.report:
        if not args.json:
            print_report(turn.report)
        if turn.report.intent != "conversation" or turn.usage.model_calls:
            tell(turn.receipt)
    elif not args.json and (draft := turn.markdown(Markdown())):
        print_markdown(draft)

    remember = args.remember
    if turn.status == "waiting":
        if remember is None and not args.json and sys.stdin.isatty() and sys.stdout.isatty():
            remember = _confirm("Remember this report? [y/N] ")
        if remember is not None:
            turn = await assistant.decide(user, turn.id, remember=remember)
    if args.json:
        print_json(turn.public())
    if remark := _remark(turn, remember):
        tell(remark)
    return 0 if turn.report and not turn.error else 1


def _remark(turn: Turn, remember: bool | None) -> str | None:
    if turn.error:
        return f"wellread: {turn.error}"
    if turn.status == "cancelled":
        return "Stopped."
    if turn.decision == "remembered":
        return f"Remembered as note {turn.id[:SHORT_ID]}."
    if turn.report and turn.report.remembered:
        return "To research it again, add --fresh."
    return "Not remembered: only a whole, cited answer can be." if remember else None


def _confirm(question: str) -> bool | None:
    """None, at the end of input, leaves the report waiting in the chat."""
    # Nothing else is running, so this may block; asyncio's own handler would hold Ctrl-C back.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        print(question, end="", file=sys.stderr, flush=True)
        return input().strip().lower() in ("y", "yes")
    except (EOFError, KeyboardInterrupt):
        tell("")
        return None
    finally:
        signal.signal(signal.SIGINT, handler)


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
    with _stoppable():
        async for check in examine(settings):
            print_line(f"{'ok ' if check.passed else 'FIX'}  {check.name:<10}  {check.detail}")
            failed |= not check.passed
    return int(failed)
