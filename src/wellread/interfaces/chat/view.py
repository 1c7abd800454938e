"""A turn as Chainlit's steps and elements. The live view and the history both come from here."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from chainlit.element import ElementDict
from chainlit.step import StepDict

from wellread.assistant import Assistant
from wellread.events import ACTIVE
from wellread.interfaces.chat.markup import MARKDOWN, NOT_CHECKED, LinkedMarkdown, in_sections
from wellread.interfaces.research import checklist, continuing, has_begun
from wellread.memory.note import paraphrase
from wellread.plan import TEXT_CHARS, TITLE_CHARS, Plan
from wellread.report.markdown import Markdown, is_checked
from wellread.storage.tables import now
from wellread.text import counted
from wellread.turn import Turn

NAME = "Wellread"
SOME_NOT_CHECKED = "The sections that were not finished were not checked against their sources."


class Reply(NamedTuple):
    steps: list[StepDict]
    elements: list[ElementDict]


def question(turn: Turn) -> StepDict:
    return _step(turn, "question") | StepDict(
        type="user_message", name="You", output=turn.request.message
    )


def reply(turn: Turn, assistant: Assistant) -> Reply:
    """The progress, the plan and the answer, each while there is something to show."""
    working = turn.status in ACTIVE and not turn.report
    steps = [_progress(turn, working)] if turn.steps or turn.plan else []
    elements = []
    if working and has_begun(turn):
        # Not an element: a change to any element makes the browser draw every answer again.
        steps.append(_message(turn, "parts", _checklist(turn)))
    elif turn.plan and (turn.status == "planned" or (working and turn.reviews)):
        steps.append(_message(turn, "plan", ""))
        elements.append(_element(turn, steps[-1], "Plan", _card(turn, turn.plan)))
    if answer := _answer(turn):
        steps += answer
        elements += [_element(turn, answer[-1], *under) for under in _under(turn, assistant)]
    return Reply(steps, elements)


def _progress(turn: Turn, working: bool) -> StepDict:
    """One line, which opens. The checklist is put away in it when the run is over."""
    name = turn.steps[-1] if working and turn.steps else counted(len(turn.steps), "step")
    output = "\n".join(f"- {MARKDOWN.line(step)}" for step in turn.steps)
    if turn.plan and has_begun(turn) and not working:
        name = f"{counted(len(turn.plan.parts), 'part')}, {name}"
        output = f"{_checklist(turn)}\n\n**Steps**\n\n{output}"
    elif turn.plan and not turn.steps:  # quote mode plans without a search or a model
        name, output = "Planned", MARKDOWN.line(turn.plan.title)
    return _step(turn, "progress") | StepDict(
        type="tool",
        name=name,
        output=output,
        start=turn.asked.isoformat(),
        end=None if working else (turn.answered or turn.asked).isoformat(),
    )


def _checklist(turn: Turn) -> str:
    lines = [
        f"- **{sign}** {MARKDOWN.text(title)}" + (note and f" *{note}*")
        for sign, title, note in checklist(turn)
    ]
    return "\n".join([MARKDOWN.notice(turn.plan.title), "", *lines]) if turn.plan else ""


def _card(turn: Turn, plan: Plan) -> dict[str, Any]:
    return {
        "plan": plan.model_dump(mode="json"),
        "revising": turn.status != "planned",
        # What is left rather than when, since the browser's clock may be wrong.
        "seconds": turn.starts and (turn.starts - now()).total_seconds(),
        "chars": {"title": TITLE_CHARS, "text": TEXT_CHARS},
    }


def _answer(turn: Turn) -> list[StepDict]:
    """A deep report is a message for each section, so only one that grows is drawn again."""
    ending = turn.error
    if turn.status == "cancelled":
        ending = "The plan was cancelled." if turn.plan and not has_begun(turn) else "Stopped."
    if ending and turn.drafts and not turn.report:
        checked = any(is_checked(draft.section.findings) for draft in turn.drafts.values())
        ending += f" {SOME_NOT_CHECKED if checked else NOT_CHECKED}"
    parts = [turn.markdown(LinkedMarkdown(turn)), ending and MARKDOWN.notice(ending)]
    if not (answer := "\n\n".join(filter(None, parts))):
        return []
    pieces = in_sections(answer) if turn.plan else [answer]
    return [_message(turn, f"more-{n}" if n else "answer", text) for n, text in enumerate(pieces)]


def _under(turn: Turn, assistant: Assistant) -> Iterator[tuple[str, dict[str, Any]]]:
    """What stands under a finished answer: its controls, and its standing with memory."""
    if turn.report or turn.status not in ACTIVE:
        yield "Controls", _controls(turn, assistant)
    if turn.decision:
        yield "Memory", {"state": turn.decision}
    elif turn.status == "waiting" and turn.report and turn.report.offer:
        yield "Memory", {"state": turn.report.offer}


def _controls(turn: Turn, assistant: Assistant) -> dict[str, Any]:
    report = turn.report
    always: dict[str, Any] = {"receipt": turn.receipt}
    if turn.plan and turn.progress:
        always |= {
            "research": turn.plan.title,
            "asked": turn.asked.timestamp(),
            "continuing": turn.can_continue and continuing(turn),
        }
    if not report or not report.citations.sources:
        return always
    return always | {
        "question": report.question,
        "markdown": turn.markdown(Markdown()),
        "rating": turn.rating and turn.rating.model_dump(include={"helpful", "comment"}),
        "recalled": bool(report.remembered),
        "paraphrase": paraphrase(report),
        "rewritable": len(assistant.writers) > 1,  # quote mode alone would only repeat itself
    }


def _element(turn: Turn, step: StepDict, name: str, props: dict[str, Any]) -> ElementDict:
    return ElementDict(
        id=f"{turn.id}-{name.lower()}",
        threadId=turn.conversation,
        forId=step["id"],
        type="custom",
        name=name,
        display="inline",
        props={"turn": turn.id, **props},
    )


def _message(turn: Turn, part: str, output: str) -> StepDict:
    """Hung on its progress, an old plan's report comes in its place, not after later questions."""
    parent = f"{turn.id}-progress" if turn.plan else None
    return _step(turn, part) | StepDict(type="assistant_message", output=output, parentId=parent)


def _step(turn: Turn, part: str) -> StepDict:
    return StepDict(
        id=f"{turn.id}-{part}",
        threadId=turn.conversation,
        name=NAME,
        createdAt=turn.asked.isoformat(),
        metadata={"avatarName": NAME},
    )
