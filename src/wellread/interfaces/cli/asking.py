"""`ask`, `continue` and `memory refresh`."""

import asyncio
from argparse import Namespace
from collections.abc import Iterator

from wellread.assistant import Assistant
from wellread.interfaces.cli.deciding import decide
from wellread.interfaces.cli.keyboard import is_attended
from wellread.interfaces.cli.output import (
    SHORT_ID,
    command,
    print_json,
    print_markdown,
    print_report,
    tell,
)
from wellread.interfaces.cli.progress import show_progress
from wellread.interfaces.cli.review import review_plan
from wellread.interfaces.cli.stopping import STOPPED, stoppable
from wellread.interfaces.research import continuing
from wellread.memory.note import paraphrase
from wellread.report.markdown import Markdown
from wellread.text import clean
from wellread.turn import Turn

NOT_ASKED = "Not what I asked"


async def ask(assistant: Assistant, user: str, args: Namespace) -> int:
    # The countdown is the terminal's own, since no server may be running.
    reviewed = is_attended() and not args.json and assistant.settings.plan_review != "never"
    turn = await assistant.ask(
        user,
        " ".join(args.question),
        mode=args.mode or ("deep" if args.depth else "auto"),
        fresh=args.fresh,
        model=args.model,
        depth=args.depth,
        review="always" if reviewed else "never",
    )
    if args.not_the_same:
        return await _corrected(assistant, turn, args)
    return await _see_through(assistant, turn, args)


async def _corrected(assistant: Assistant, turn: Turn, args: Namespace) -> int:
    """The note has to be served again for there to be something to correct."""
    report = (await assistant.outcome(turn.user, turn.id)).report
    if report and paraphrase(report):
        options = turn.request.model_dump(include={"model", "review"})
        turn = await assistant.ask(turn.user, NOT_ASKED, conversation=turn.conversation, **options)
    return await _see_through(assistant, turn, args)


async def go_on(assistant: Assistant, user: str, args: Namespace) -> int:
    earlier = await assistant.turns.to_continue(user, clean(args.id))
    as_before = earlier.request.model if earlier.request.model in assistant.writers else None
    turn = await assistant.ask(
        user, continuing(earlier), conversation=earlier.conversation, model=args.model or as_before
    )
    return await _see_through(assistant, turn, args)


async def refresh(assistant: Assistant, user: str, args: Namespace) -> int:
    turn = await assistant.refresh(user, args.id, model=args.model)
    return await _see_through(assistant, turn, args)


async def _see_through(assistant: Assistant, turn: Turn, args: Namespace) -> int:
    user = turn.user
    try:
        with stoppable():
            turn = await _follow(assistant, turn)
    except (asyncio.CancelledError, KeyboardInterrupt):
        await assistant.cancel(user, turn.id)
        tell("Stopped.")
        _tell_the_way_on(await assistant.turns.get(user, turn.id), args)
        return STOPPED
    if turn.report:
        if not args.json:
            print_report(turn.report)
        if turn.report.intent != "conversation" or turn.usage.model_calls:
            tell(turn.receipt)
    elif not args.json and (draft := turn.markdown(Markdown())):
        print_markdown(draft)

    if turn.status == "waiting":
        turn = await decide(assistant, turn, args, args.remember)
    else:
        for remark in _remarks(turn, args):
            tell(remark)
    if args.json:
        print_json(turn.public())
    if turn.error:
        tell(f"wellread: {turn.error}")
    _tell_the_way_on(turn, args)
    return 0 if turn.report and not turn.error else 1


async def _follow(assistant: Assistant, turn: Turn) -> Turn:
    """To the end of the run, through each review of its plan."""
    turn = turn.but(steps=[])  # none has been shown
    while True:
        shown = await show_progress(turn, assistant.follow(turn.user, turn.id))
        turn = await assistant.turns.get(turn.user, turn.id)
        if shown.status != "planned":
            return turn
        if turn.plan:
            await review_plan(assistant, turn, turn.plan)
        turn = (await assistant.turns.get(turn.user, turn.id)).but(steps=shown.steps)


def _remarks(turn: Turn, args: Namespace) -> Iterator[str]:
    """On a turn that has nothing to offer to memory."""
    if turn.status == "cancelled":
        yield "Stopped."
    elif turn.report and (remembered := turn.report.remembered):
        why, option = "To research it again", "--fresh"
        if paraphrase(turn.report):
            why, option = "If that is not what you asked", "--not-the-same"
        how = f"put {option} in the place of --mode memory"
        yield f"{why}, {how if turn.request.mode == 'memory' else f'add {option}'}."
        if args.tag:
            tagging = command(args, "memory", "tag", remembered.note[:SHORT_ID], *args.tag)
            yield f"To tag that note, run: {tagging}"
    elif args.remember and turn.report and turn.report.origin == "memory":
        yield "Not remembered again: all of it is from your notes."
    elif args.remember and not turn.error:
        yield "Not remembered: only a whole, cited answer can be."


def _tell_the_way_on(turn: Turn, args: Namespace) -> None:
    if turn.can_continue:
        tell(f"To research what is missing, run: {command(args, 'continue', turn.id[:SHORT_ID])}")
