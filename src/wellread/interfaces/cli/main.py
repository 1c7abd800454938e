"""The `wellread` command. It imports nothing heavy until it knows what is wanted."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence

from wellread.depth import DEPTHS
from wellread.errors import UsageError, WellreadError


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("--") and words[0] not in ("--help", "--version")):
        words.insert(0, "serve")
    args = _parser().parse_args(words)
    # Collecting while large libraries load takes a fifth of the start-up, and frees nothing.
    gc.set_threshold(100_000)
    try:
        return _run(args)
    except WellreadError as error:
        print(f"wellread: {error}", file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    finally:
        gc.freeze()  # or the exit would wait for a collection of all that those libraries made


def _run(args: argparse.Namespace) -> int:
    if args.version:
        from importlib.metadata import version

        print(f"wellread {version('wellread')}")
        return 0
    if args.command == "ask" and args.mode == "quick" and args.depth:
        raise UsageError("--depth is for deep research, so leave out either it or --mode quick.")
    from wellread.settings import Settings

    settings = Settings.load()
    if args.command == "serve":
        from wellread.interfaces.chat.serve import serve

        serve(settings, args.host, args.port)
        return 0
    from wellread.interfaces.cli.commands import run

    return run(settings, args)


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError("must be a number from 0 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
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

    answer = argparse.ArgumentParser(add_help=False, parents=[as_json, user])
    answer.add_argument("--model", metavar="NAME", help="another configured model, or 'quote mode'")
    answer.add_argument(
        "--remember",
        action=argparse.BooleanOptionalAction,
        help="remember or discard the report without being asked",
    )

    ask = commands.add_parser("ask", parents=[answer], help="research one question")
    ask.add_argument("question", nargs="+", metavar="QUESTION")
    ask.add_argument("--mode", choices=["auto", "quick", "deep"], help="how far to research")
    ask.add_argument(
        "--depth", choices=DEPTHS, help="how far deep research goes; alone, it implies --mode deep"
    )
    ask.add_argument("--fresh", action="store_true", help="research it even if it is remembered")

    go_on = commands.add_parser(
        "continue", parents=[answer], help="go on with a deep research that is unfinished"
    )
    go_on.add_argument(
        "id", nargs="?", default="", metavar="ID", help="its id, or the start of it (the latest)"
    )

    memory = commands.add_parser("memory", help="list, show or forget remembered notes")
    actions = memory.add_subparsers(dest="action", metavar="ACTION", required=True)
    actions.add_parser("list", parents=[as_json, user], help="list the notes, newest first")
    for action, does in {"show": "print a note's report", "forget": "remove a note"}.items():
        one = actions.add_parser(action, parents=[user], help=does)
        one.add_argument("id", metavar="ID", help="the note's id, or the start of it")

    commands.add_parser("doctor", help="try each configured service, and say what to fix")
    return parser
