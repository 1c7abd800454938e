"""The `memory` commands that add, change or remove a note."""

import re
from argparse import Namespace
from functools import partial

from wellread.assistant import Assistant
from wellread.curation import Card, Curation
from wellread.errors import UsageError
from wellread.interfaces.cli.browsing import heading, public
from wellread.interfaces.cli.choices import chosen, numbers, one_number, retagged
from wellread.interfaces.cli.editor import Editor
from wellread.interfaces.cli.findings import hashed, tell_what_was_done
from wellread.interfaces.cli.keyboard import is_attended, read_text
from wellread.interfaces.cli.output import SHORT_ID, command, print_json, print_line, tell
from wellread.memory.note import Note
from wellread.text import counted, shorten

ENDING = "y saves the note without what is unticked, and n leaves it as it was."
SURE_ID = 4  # characters: "forget 3" may mean a finding, or the third note, and cannot be undone

_COLOUR = re.compile(r"\x1b\[[\d;]*[mK]")  # in what another command printed


async def edit(assistant: Assistant, user: str, args: Namespace) -> int:
    memory = assistant.memory
    note, report = await memory.open(user, (await memory.find(user, args.id)).id)
    preview = partial(memory.card, user, note.id)
    save = partial(memory.edit, user, note.id, stamp=note.stamp)
    card = await preview()
    if args.drop or args.keep or args.set or args.shelf_life:
        card = await preview(_from_options(card, args))
        await save(card.curation)
    elif is_attended() and not args.json:
        print_line(heading(note))
        editor = Editor(report, card, preview, save, ENDING)
        if not await editor.run():
            tell("The note is as it was.")
            return 0
        card = editor.card
    else:
        raise UsageError("Say what to change, with --drop, --set or --shelf-life.")
    tell_what_was_done(card)
    left = counted(sum(item.ticked for item in card.items), "finding")
    note = await memory.find(user, note.id)
    return _done(note, f"Saved note {note.id[:SHORT_ID]}, with {left}.", args)


async def tag(assistant: Assistant, user: str, args: Namespace) -> int:
    note = await assistant.memory.find(user, args.id)
    tags = retagged(note.tags, args.tags, remove=args.remove)
    note = await assistant.memory.edit(user, note.id, Curation(tags=tags))
    return _done(note, f"Note {note.id[:SHORT_ID]} has {hashed(note.tags) or 'no tags'}.", args)


async def add(assistant: Assistant, user: str, args: Namespace) -> int:
    text = read_text() if args.text == ["-"] else " ".join(args.text)
    note = await assistant.memory.add(user, _COLOUR.sub("", text), args.tag, args.shelf_life)
    return _done(note, f"Remembered as note {note.id[:SHORT_ID]}.", args)


async def forget(assistant: Assistant, user: str, args: Namespace) -> int:
    note = await assistant.memory.find(user, args.id)
    title = f"“{shorten(note.question, 100)}”"
    if len(args.id.strip()) < SURE_ID:
        surely = command(args, "memory", "forget", note.id[:SHORT_ID])
        raise UsageError(f"That is too little of an id. To forget {title}, run: {surely}")
    await assistant.memory.forget(user, note.id)
    tell(f"Forgot {title}.")
    return 0


def _from_options(card: Card, args: Namespace) -> Curation:
    curation = card.curation
    if args.shelf_life:
        curation = chosen(curation, numbers(card, "all"), shelf_life=args.shelf_life)
    for number, text in args.set:
        curation = chosen(curation, [one_number(card, number)], text=text)
    for keep, given in ((False, args.drop), (True, args.keep)):
        for words in given:
            curation = chosen(curation, numbers(card, words), keep=keep)
    return curation


def _done(note: Note, remark: str, args: Namespace) -> int:
    if args.json:
        print_json(public(note))
    tell(remark)
    return 0
