"""Showing a run on stderr while it goes on."""

import sys
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING

from wellread.events import Event, Paused, Planned, Stepped
from wellread.interfaces.cli.output import WIDTH, tell
from wellread.interfaces.research import checklist
from wellread.report.markdown import Markdown
from wellread.text import clean
from wellread.turn import Turn

if TYPE_CHECKING:
    from rich.console import Console, ConsoleOptions, RenderResult
    from rich.segment import Segment
    from rich.text import Text


async def show_progress(turn: Turn, events: AsyncIterator[Event]) -> Turn:
    """Until the run ends or its plan waits. The steps that the turn holds are not shown again.

    In place at a terminal, leaving only the steps behind. Elsewhere, a line for each step.
    """
    if sys.stderr.isatty():
        from rich.console import Console

        if (console := Console(stderr=True)).is_interactive:
            return await _live(console, turn, events)
    async for event in events:
        if isinstance(event, Stepped) and event.text not in turn.steps:
            tell(f"· {event.text}")
        elif isinstance(event, Planned) and turn.request.review == "never":
            for number, part in enumerate(event.plan.parts, 1):
                tell(f"· Part {number}: {part.title}")
        turn = turn.after(event)
        if isinstance(event, Paused):
            break
    return turn


async def _live(console: "Console", turn: Turn, events: AsyncIterator[Event]) -> Turn:
    from rich.live import Live
    from rich.text import Text

    def finish_step() -> None:
        for step in view.turn.steps[len(turn.steps) :][-1:]:
            console.print(Text(f"· {clean(step)}", style="dim"))

    view = _View(turn)
    try:
        with Live(view, console=console, transient=True, refresh_per_second=8):
            async for event in events:
                if isinstance(event, Stepped) and event.text not in view.turn.steps:
                    finish_step()
                view.turn = view.turn.after(event)
                if isinstance(event, Paused):
                    break
    finally:
        finish_step()
    return view.turn


class _View:
    """The end of the draft, the checklist, and the present step under them."""

    def __init__(self, turn: Turn) -> None:
        from rich.spinner import Spinner

        self.turn = turn.but(report=None)
        self._spinner = Spinner("dots")

    def __rich_console__(self, console: "Console", options: "ConsoleOptions") -> "RenderResult":
        from rich.segment import SegmentLines
        from rich.text import Text

        turn = self.turn
        # What scrolls off the top of the screen could not be replaced afterwards.
        height = max(console.height - 6, 1)
        items = _checklist(turn, height)
        room = options.update(width=min(options.max_width, WIDTH), height=None)
        if lines := _end_of_draft(turn, console, room, height - len(items)):
            yield SegmentLines([[], *lines, []], new_lines=True)
        yield from items
        self._spinner.update(text=Text(clean(turn.steps[-1]) if turn.steps else "Starting"))
        yield self._spinner


def _checklist(turn: Turn, height: int) -> "list[Text]":
    from rich.text import Text

    items = checklist(turn)
    if len(items) > height:
        items = [item for item in items if item.sign != "✓"][:height]
    return [
        Text.assemble(
            (sign, "green"), f" {clean(title)}  ", (note, "dim"), no_wrap=True, overflow="ellipsis"
        )
        for sign, title, note in items
    ]


def _end_of_draft(
    turn: Turn, console: "Console", room: "ConsoleOptions", height: int
) -> "list[list[Segment]]":
    """Only the sections that can be seen are laid out, since a long report is slow to."""
    from rich.markdown import Markdown as LaidOut

    lines: list[list[Segment]] = []
    for section in reversed(turn.draft[0]):
        if len(lines) >= height:
            break
        text = LaidOut(Markdown().body([section], []), hyperlinks=False)
        lines = console.render_lines(text, room, pad=False) + ([[], *lines] if lines else [])
    return lines[-height:]
