"""Showing a run on stderr while it goes on."""

import sys
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING

from wellread.events import Event, Stepped
from wellread.interfaces.cli.output import WIDTH, tell
from wellread.report.markdown import Markdown
from wellread.text import clean
from wellread.turn import Turn

if TYPE_CHECKING:
    from rich.console import Console, ConsoleOptions, RenderResult


async def show_progress(turn: Turn, events: AsyncIterator[Event]) -> None:
    """In place at a terminal, leaving only the steps behind. Elsewhere, a line for each step."""
    if sys.stderr.isatty():
        from rich.console import Console

        if (console := Console(stderr=True)).is_interactive:
            return await _live(console, turn, events)
    async for event in events:
        if isinstance(event, Stepped):
            tell(f"· {event.text}")
    return None


async def _live(console: "Console", turn: Turn, events: AsyncIterator[Event]) -> None:
    from rich.live import Live
    from rich.text import Text

    def finish_step() -> None:
        for step in view.turn.steps[-1:]:
            console.print(Text(f"· {clean(step)}", style="dim"))

    view = _View(turn)
    try:
        with Live(view, console=console, transient=True, refresh_per_second=8):
            async for event in events:
                if isinstance(event, Stepped) and event.text not in view.turn.steps:
                    finish_step()
                view.turn = view.turn.after(event)
    finally:
        finish_step()


class _View:
    """The end of the draft, and the present step under it."""

    def __init__(self, turn: Turn) -> None:
        from rich.spinner import Spinner

        self.turn = turn.but(steps=[], drafts={}, report=None)  # events are told from the start
        self._spinner = Spinner("dots")

    def __rich_console__(self, console: "Console", options: "ConsoleOptions") -> "RenderResult":
        from rich.markdown import Markdown as LaidOut
        from rich.segment import SegmentLines
        from rich.text import Text

        turn = self.turn
        if sections := [turn.drafts[index].section for index in sorted(turn.drafts)]:
            draft = LaidOut(Markdown().body(sections, []), hyperlinks=False)
            room = options.update(width=min(options.max_width, WIDTH), height=None)
            # What scrolls off the top of the screen could not be replaced afterwards.
            lines = console.render_lines(draft, room, pad=False)[-max(console.height - 6, 1) :]
            yield SegmentLines([[], *lines, []], new_lines=True)
        self._spinner.update(text=Text(clean(turn.steps[-1]) if turn.steps else "Starting"))
        yield self._spinner
