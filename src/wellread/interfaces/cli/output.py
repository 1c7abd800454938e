"""Printing: the result on stdout, and everything else on stderr."""

import json
import sys

from wellread.text import clean


def tell(message: str) -> None:
    print(clean(message), file=sys.stderr, flush=True)


def print_line(line: str) -> None:
    print(clean(line), flush=True)


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=2 if sys.stdout.isatty() else None))


def print_markdown(markdown: str) -> None:
    """Laid out at a terminal, and as it is in a pipe."""
    if not sys.stdout.isatty():
        print(markdown, flush=True)
        return
    from rich.console import Console
    from rich.markdown import Markdown

    console = Console()
    console.print("", Markdown(markdown, hyperlinks=False), "", width=min(console.width, 100))
