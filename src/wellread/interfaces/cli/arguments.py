"""The commands and their options. It imports nothing heavy, so that --help is instant."""

import argparse

from wellread.depth import DEPTHS
from wellread.errors import UsageError

LIVES = ("fast", "slow", "stable")


def check(args: argparse.Namespace) -> None:
    """Refuses options that contradict each other."""
    if args.command != "ask":
        return
    if args.depth and args.mode in ("quick", "memory"):
        raise UsageError(
            f"--depth is for deep research, so leave out either it or --mode {args.mode}."
        )
    if args.fresh and args.mode == "memory":
        raise UsageError("--fresh searches and --mode memory never does, so leave out one of them.")


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError("must be a number from 0 to 65535")
    return int(text)


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="wellread",
        description="Research with cited evidence, and a memory of only what you approve.",
        epilog="With no command, wellread starts the chat.",
    )
    parser.add_argument("--version", action="store_true", help="show the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    user = argparse.ArgumentParser(add_help=False)
    user.add_argument("--user", metavar="NAME", help="act as this user, not the administrator")
    as_json = argparse.ArgumentParser(add_help=False)
    as_json.add_argument("--json", action="store_true", help="print JSON")

    serve = commands.add_parser("serve", help="start the chat")
    serve.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    serve.add_argument("--port", type=_port, default=8000, help="default: %(default)s")

    tagged = argparse.ArgumentParser(add_help=False, parents=[as_json, user])
    tagged.add_argument("--tag", action="append", default=[], help="tag the note; may be repeated")
    answer = argparse.ArgumentParser(add_help=False, parents=[tagged])
    answer.add_argument("--model", metavar="NAME", help="another configured model, or 'quote mode'")
    answer.add_argument(
        "--remember",
        action=argparse.BooleanOptionalAction,
        help="remember or discard the report without being asked",
    )

    ask = commands.add_parser("ask", parents=[answer], help="research one question")
    ask.add_argument("question", nargs="+", metavar="QUESTION")
    ask.add_argument(
        "--mode",
        choices=["auto", "quick", "deep", "memory"],
        help="how far to research; 'memory' never searches",
    )
    ask.add_argument(
        "--depth", choices=DEPTHS, help="how far deep research goes; alone, it implies --mode deep"
    )
    ask.add_argument("--fresh", action="store_true", help="research it even if it is remembered")
    ask.add_argument(
        "--not-the-same",
        action="store_true",
        help="research it, and serve no note that is in other words for it again",
    )

    go_on = commands.add_parser(
        "continue", parents=[answer], help="go on with a deep research that is unfinished"
    )
    go_on.add_argument(
        "id", nargs="?", default="", metavar="ID", help="its id, or the start of it (the latest)"
    )

    memory = commands.add_parser("memory", help="search, read and change what is remembered")
    _memory_actions(memory, user, as_json, tagged, answer)

    commands.add_parser("doctor", help="try each configured service, and say what to fix")
    return parser


def _memory_actions(
    memory: argparse.ArgumentParser,
    user: argparse.ArgumentParser,
    as_json: argparse.ArgumentParser,
    tagged: argparse.ArgumentParser,
    answer: argparse.ArgumentParser,
) -> None:
    actions = memory.add_subparsers(dest="action", metavar="ACTION", required=True)
    note = argparse.ArgumentParser(add_help=False)
    note.add_argument("id", metavar="ID", help="the note's id, or the start of it")

    def action(name: str, does: str, *parents: argparse.ArgumentParser) -> argparse.ArgumentParser:
        return actions.add_parser(name, parents=parents, help=does, description=does)

    listing = action("list", "list the notes, newest first", as_json, user)
    listing.add_argument("--tag", action="append", default=[], help="only those with this tag")

    search = action("search", "find notes by their words and meaning", as_json, user)
    search.add_argument("text", nargs="+", metavar="TEXT", help="a '#tag' in it narrows the search")

    show = action("show", "print a note's report", note, as_json, user)
    show.add_argument(
        "--evidence",
        action="store_true",
        help="number its findings, each with its shelf life and its passages",
    )
    show.add_argument("--history", action="store_true", help="show how it has changed")

    edit = action("edit", "change a note's findings, by hand or by options", note, as_json, user)
    edit.epilog = "N is a finding's number, as `wellread memory show ID --evidence` gives it."
    for option, does in {
        "--drop": "remove findings, such as 3 or 2,5-7, and those that repeat them",
        "--keep": "keep findings although they repeat a dropped one",
    }.items():
        edit.add_argument(option, action="append", default=[], metavar="N", help=does)
    edit.add_argument(
        "--set",
        action="append",
        default=[],
        nargs=2,
        metavar=("N", "TEXT"),
        help="put a finding in your own words",
    )
    edit.add_argument("--shelf-life", choices=LIVES, help="of all its findings")

    tag = action("tag", "add tags to a note, or remove them", note, as_json, user)
    tag.add_argument("tags", nargs="+", metavar="TAG")
    tag.add_argument("--remove", action="store_true", help="remove these tags")

    add = action("add", "remember something in your own words", tagged)
    add.add_argument("text", nargs="+", metavar="TEXT", help="a finding on each line; - for stdin")
    add.add_argument("--shelf-life", choices=LIVES, default="stable", help="default: %(default)s")

    action("refresh", "research a note again, and show what changed", note, answer)
    action("forget", "remove a note, with its history", note, user)

    reports = action("reports", "list past reports, remembered or not", as_json, user)
    reports.add_argument("text", nargs="*", metavar="TEXT", help="only those with these words")

    remember = action("remember", "remember a past report", tagged)
    remember.add_argument("id", metavar="ID", help="the report's id, or the start of it")
