"""Printing: the result on stdout, and everything else on stderr."""

import json
import shlex
import shutil
import sys
import textwrap
from argparse import Namespace

from wellread.report.markdown import Markdown
from wellread.report.model import CELL, Report
from wellread.text import clean, flat, shorten

WIDTH = 100
SHORT_ID = 8


def tell(message: str) -> None:
    if sys.stderr.isatty():  # a terminal would break the line within a word
        width = shutil.get_terminal_size().columns
        message = textwrap.fill(message, width, break_long_words=False, break_on_hyphens=False)
    print(clean(message), file=sys.stderr, flush=True)


def command(args: Namespace, *words: str) -> str:
    """One to suggest, for the same user."""
    return shlex.join(["wellread", *words, *(["--user", args.user] if args.user else [])])


def print_line(line: str) -> None:
    print(clean(line), flush=True)


def print_entry(label: str, text: str, style: str = "") -> None:
    """One line in a pipe. At a terminal it is wrapped, and hangs from its label."""
    text = flat(clean(text))
    if not sys.stdout.isatty():
        print_line(label + text)
        return
    from rich.console import Console
    from rich.text import Text

    console = Console()
    for line in Text(text).wrap(console, max(min(console.width, WIDTH) - len(label), 20)):
        line.rstrip()
        console.print(Text(label) + line, style=style, soft_wrap=True)
        label = " " * len(label)


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=2 if sys.stdout.isatty() else None))


def print_report(report: Report) -> None:
    """With the reason for each doubt, which the chat gives in its evidence view."""
    view = Markdown()
    doubts = "".join(
        "\n- " + view.line(f"“{shorten(claim.text.replace(CELL, ', '), 60)}” {claim.reason}")
        for claim in report.claims
        if claim.reason and claim.verdict in ("unsupported", "unclear")
    )
    print_markdown(view.report(report) + (doubts and f"\n\n**Doubtful claims**\n{doubts}"))


def print_markdown(markdown: str) -> None:
    """Laid out at a terminal, and as it is in a pipe."""
    if not sys.stdout.isatty():
        print(markdown, flush=True)
        return
    from rich.console import Console
    from rich.markdown import Markdown as LaidOut

    console = Console()
    console.print("", LaidOut(markdown, hyperlinks=False), "", width=min(console.width, WIDTH))
