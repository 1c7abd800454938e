"""The `wellread` command. It imports nothing heavy until it knows what is wanted."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence

from wellread.errors import UsageError, WellreadError
from wellread.interfaces.cli.arguments import check, parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("--") and words[0] not in ("--help", "--version")):
        words.insert(0, "serve")
    args = parser().parse_args(words)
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
    check(args)
    from wellread.settings import Settings

    settings = Settings.load()
    if args.command == "serve":
        from wellread.interfaces.chat.serve import serve

        serve(settings, args.host, args.port)
        return 0
    from wellread.interfaces.cli.commands import run

    return run(settings, args)
