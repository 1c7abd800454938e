"""Asking the person at the terminal. These block, so they are for when no run is going on."""

import json
import math
import select
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from wellread.errors import UsageError
from wellread.interfaces.cli.output import tell


def is_attended() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def answer(question: str) -> str | None:
    """In lower case. None at the end of input, or on Ctrl-C."""
    forget_keys()
    try:
        with _interruptible():
            print(question, end="", file=sys.stderr, flush=True)
            return input().strip().lower()
    except (EOFError, KeyboardInterrupt):
        return None


def read_line(seconds: float | None = None) -> str:
    """A line, or a blank one if no key is pressed within `seconds`."""
    with suppress(ImportError):
        import readline  # noqa: F401 - with it, `input` shows the key that stopped the countdown

    with _interruptible():
        return input("> ") if seconds is None or _key_within(seconds) else ""


def read_changed(text: str) -> str:
    """A line that the Up key fills with the text, to be changed."""
    with suppress(ImportError):
        import readline

        # Typing it in beforehand would not work with libedit, which many Pythons are built on.
        readline.add_history(text)
    return read_line()


def read_text() -> str:
    """All of stdin, in the encodings that editors and shells save in."""
    if sys.stdin.isatty():
        tell("Type one finding on each line. Ctrl-D ends the note.")
    with _interruptible():
        raw = sys.stdin.buffer.read()
    with suppress(UnicodeDecodeError):
        if "\0" not in (text := raw.decode(json.detect_encoding(raw))):
            return text
    with suppress(UnicodeDecodeError):
        if "\0" not in (text := raw.decode("cp1252")):
            tell("That is not UTF-8, so it was read as Western European text (Windows-1252).")
            return text
    raise UsageError("That cannot be read as text. Save it as UTF-8.")


def forget_keys() -> None:
    """An Enter that was pressed during the run would start a plan, or discard a report, unseen."""
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)


def _key_within(seconds: float) -> bool:
    """The key is left to be read."""
    if sys.platform == "win32":
        return True
    import termios
    import tty

    end, usual = time.monotonic() + seconds, termios.tcgetattr(sys.stdin)
    tty.setcbreak(sys.stdin)
    try:
        while (left := end - time.monotonic()) > 0:
            _in_place(f"Starts in {math.ceil(left)} s. Any key stops the countdown.")
            if select.select([sys.stdin], [], [], left % 1)[0]:
                return True
        return False
    finally:
        _in_place("")
        termios.tcsetattr(sys.stdin, termios.TCSANOW, usual)


def _in_place(line: str) -> None:
    print(f"\r\x1b[K{line}", end="", flush=True)


@contextmanager
def _interruptible() -> Iterator[None]:
    """asyncio's own handler would hold Ctrl-C back until the line is ended."""
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    except (EOFError, KeyboardInterrupt):
        tell("")
        raise
    finally:
        signal.signal(signal.SIGINT, handler)
