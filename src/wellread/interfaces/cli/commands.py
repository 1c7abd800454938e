"""Every command but `serve`."""

import asyncio
import io
import sys
from argparse import Namespace

from wellread.assistant import Assistant
from wellread.curation import as_tags
from wellread.doctor import examine
from wellread.interfaces.cli import asking, browsing, changing, deciding
from wellread.interfaces.cli.output import print_line, tell
from wellread.interfaces.cli.stopping import stoppable
from wellread.settings import Settings

_COMMANDS = {
    "ask": asking.ask,
    "continue": asking.go_on,
    "list": browsing.listing,
    "search": browsing.search,
    "show": browsing.show,
    "reports": browsing.reports,
    "edit": changing.edit,
    "tag": changing.tag,
    "add": changing.add,
    "forget": changing.forget,
    "refresh": asking.refresh,
    "remember": deciding.remember,
}


def run(settings: Settings, args: Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A redirected report is the same everywhere; a terminal shows the characters that it has.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    for hint in settings.hints:
        tell(hint)
    return asyncio.run(_doctor(settings) if args.command == "doctor" else _as_user(settings, args))


async def _as_user(settings: Settings, args: Namespace) -> int:
    if "tag" in args:
        args.tag = as_tags(args.tag)  # a wrong one is refused before any research is paid for
    async with Assistant(settings) as assistant:
        with stoppable():
            user = await assistant.accounts.acting_as(args.user)
            command = _COMMANDS[args.action if args.command == "memory" else args.command]
            return await command(assistant, user.id, args)


async def _doctor(settings: Settings) -> int:
    failed = False
    with stoppable():
        async for check in examine(settings):
            print_line(f"{'ok ' if check.passed else 'FIX'}  {check.name:<10}  {check.detail}")
            failed |= not check.passed
    return int(failed)
