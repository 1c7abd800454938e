"""Deciding on a report that waits, and `memory remember`."""

from argparse import Namespace
from functools import partial

from wellread.assistant import Assistant
from wellread.curation import Card
from wellread.errors import UsageError
from wellread.interfaces.cli.choices import retagged
from wellread.interfaces.cli.editor import Editor
from wellread.interfaces.cli.findings import (
    print_conflicts,
    print_item,
    tell_what_was_done,
    with_stale_marked,
)
from wellread.interfaces.cli.keyboard import answer, is_attended
from wellread.interfaces.cli.output import (
    SHORT_ID,
    command,
    print_entry,
    print_json,
    print_report,
    tell,
)
from wellread.text import spell_date
from wellread.turn import Turn

QUESTION = "Remember this report? (c to choose) [y/N] "
ENDING = "y remembers what is ticked, n discards the report, and Ctrl-C leaves it for later."


async def remember(assistant: Assistant, user: str, args: Namespace) -> int:
    turn = await assistant.reopen(user, (await assistant.past.find(user, args.id)).turn)
    refused = False
    if turn.status == "waiting" and turn.report:
        if asks := is_attended() and not args.json:
            report = with_stale_marked(
                turn.report, (await assistant.cards.get(user, turn.id)).items
            )
            dated = f"Researched on {spell_date(report.retrieved)}: “{report.question}”"
            print_report(report.but(notices=[dated, *report.notices]))
        turn = await decide(assistant, turn, args, None if asks else True)
        refused = not asks and turn.decision != "remembered"
    elif turn.decision == "remembered":
        tell(f"That report is already remembered {await _where(assistant, turn)}.")
    else:
        raise UsageError("That report is still being worked on. Try again in a moment.")
    if args.json:
        print_json(turn.public())
    return int(refused)


async def decide(assistant: Assistant, turn: Turn, args: Namespace, keep: bool | None) -> Turn:
    """With no decision given, a person is asked for it. If there is none, the report waits on."""
    user, id_ = turn.user, turn.id
    asks = keep is None and is_attended() and not args.json
    later = command(args, "memory", "remember", id_[:SHORT_ID])
    card = None
    try:
        if keep is not False and (keep or asks or args.tag):
            card = await assistant.cards.get(user, id_)
            if args.tag:
                tagged = card.curation.but(tags=retagged(card.tags, args.tag))
                card = await assistant.cards.draft(user, id_, tagged)
            if asks:
                keep, card = await _ask(assistant, turn, card)
        if keep is not None:
            curation = card.curation if card else None
            turn = await assistant.decide(user, id_, remember=keep, curation=curation)
    except UsageError as error:
        if card and not asks:
            tell_what_was_done(card.but(conflicts=[]))
        tell(f"Not remembered. {error}")
        tell(f"To choose its findings, run this at a terminal: {later}")
        return await assistant.turns.get(user, id_)

    if turn.decision == "remembered":
        if card and not asks:
            tell_what_was_done(card)
        tell(f"Remembered {await _where(assistant, turn)}.")
    elif turn.decision == "forgotten":
        tell("Not remembered: its note was forgotten meanwhile, and stays so.")
    elif turn.decision and keep:
        tell(f"Not remembered: it was discarded meanwhile. To remember it, run: {later}")
    elif keep is None and (asks or args.tag or turn.request.refreshes):
        tell(f"Not remembered yet. To remember it, run: {later}")
    return turn


async def _ask(assistant: Assistant, turn: Turn, card: Card) -> tuple[bool | None, Card]:
    """Nothing that a plain "y" would do is left unsaid."""
    for item in card.items:
        if not item.ticked:
            print_item(item)
    print_conflicts(card.conflicts)
    print_entry("", card.effect, "dim")
    while (said := answer(QUESTION)) not in (None, "", "n", "no", "y", "yes", "c", "choose"):
        tell("Type y to remember it, n to discard it, or c to choose among its findings.")
    if said in ("c", "choose") and turn.report:
        draft = partial(assistant.cards.draft, turn.user, turn.id)
        check = partial(assistant.cards.checked, turn.user, turn.id)
        editor = Editor(turn.report, card, draft, check, ENDING)
        return await editor.run(), editor.card
    return (None if said is None else said in ("y", "yes")), card


async def _where(assistant: Assistant, turn: Turn) -> str:
    if await assistant.memory.among(turn.user, [turn.id]):
        return f"as note {turn.id[:SHORT_ID]}"
    return "in the history of a newer note on its question"
