"""The words for a deep research that the chat and the terminal share."""

from typing import NamedTuple

from wellread.events import ACTIVE, Progressed
from wellread.plan import Stage
from wellread.text import counted
from wellread.turn import Turn

_STAGES: dict[Stage, tuple[str, str]] = {
    "waiting": ("○", "waiting"),
    "searching": ("●", "searching"),
    "read": ("●", "read"),
    "writing": ("●", "writing"),
    "checking": ("●", "checking"),
    "done": ("✓", ""),
    "missing": ("✗", "missing"),
}
_LEFT = ("○", "not finished")
_CONTINUE = "Continue the research: "


class Item(NamedTuple):
    sign: str
    title: str
    note: str


def has_begun(turn: Turn) -> bool:
    """Whether the plan is past its review."""
    accepted = turn.request.review == "never" or any(review.start for review in turn.reviews)
    return bool(turn.plan and (accepted or turn.progress))


def checklist(turn: Turn) -> list[Item]:
    """How each part stands, once research has begun."""
    items = []
    for part in turn.plan.parts if turn.plan and has_begun(turn) else []:
        told = turn.progress.get(part.id) or Progressed(part=part.id, stage="waiting")
        left = turn.status not in ACTIVE and told.stage not in ("done", "missing")
        sign, stage = _LEFT if left else _STAGES[told.stage]
        sources = counted(told.sources, "source") if told.sources else ""
        items.append(Item(sign, part.title, ", ".join(filter(None, [stage, sources]))))
    return items


def continuing(turn: Turn) -> str:
    """The message that takes this turn's research up again."""
    question = turn.report.question if turn.report else turn.request.message
    return _CONTINUE + question.removeprefix(_CONTINUE)
