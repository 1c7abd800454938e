"""A turn as Chainlit's steps and elements. The live view and the history both come from here."""

from collections.abc import Iterator
from typing import Any

import regex
from chainlit.config import config
from chainlit.element import ElementDict
from chainlit.step import StepDict

from wellread.assistant import Assistant
from wellread.events import ACTIVE
from wellread.memory.notes import Notes, is_reusable
from wellread.report.markdown import Markdown, is_checked, is_quoted
from wellread.report.model import Report
from wellread.storage.tables import now
from wellread.text import counted, flat, spell_date
from wellread.turn import Turn

NAME = "Wellread"
TURN_ID = r"^[0-9a-f]{32}$"
DRAFT = 0  # in an address, the version of a report that is still being written
NOT_CHECKED = "These claims were not checked against their sources."


class ChatMarkdown(Markdown):
    def escape(self, text: str) -> str:
        # Chainlit drops ":word" as a directive, and draws a zero-width space as its cursor.
        text = text.replace("\u200b", "")
        return regex.sub(r":(?=[\p{L}\p{N}])", r"\\:", super().escape(text))

    def foot(self, sources: str, total: str) -> list[str]:
        return [total, sources]

    def report(self, report: Report) -> str:
        unchecked = report.citations.sources and not is_checked(report.claims)
        warnings = [NOT_CHECKED] if unchecked and not is_quoted(report) else []
        # Set as quotations, notices could not be told from the passages of quote mode.
        notices = map(self.notice, report.notices + warnings)
        return "\n\n".join(filter(None, [*notices, super().report(report.but(notices=[]))]))

    def notice(self, text: str) -> str:
        return f"**{self.text(flat(text))}**"


class LinkedMarkdown(ChatMarkdown):
    """Each mark and tag is a link to its own evidence."""

    def __init__(self, turn: Turn) -> None:
        version = turn.report.version if turn.report else DRAFT
        self._address = f"{config.run.root_path}/evidence/{turn.id}/{version}"

    def mark(self, finding: int, source: int) -> str:
        return self.link(f"[{source}]", f"{self._address}/{finding}/{source}")

    def tag(self, finding: int, words: str) -> str:
        return self.link(words, f"{self._address}/{finding}/all")


MARKDOWN = ChatMarkdown()


def question(turn: Turn) -> StepDict:
    return _step(turn, "question") | StepDict(
        type="user_message", name="You", output=turn.request.message
    )


def replies(turn: Turn) -> list[StepDict]:
    """The progress, and then the answer, each once there is something to show."""
    working = turn.status in ACTIVE and not turn.report
    shown = []
    if turn.steps:
        shown.append(
            _step(turn, "progress")
            | StepDict(
                type="tool",
                name=turn.steps[-1] if working else counted(len(turn.steps), "step"),
                output="\n".join(f"- {MARKDOWN.line(step)}" for step in turn.steps),
                start=turn.asked.isoformat(),
                end=None if working else (turn.answered or turn.asked).isoformat(),
            )
        )
    ending = "Stopped." if turn.status == "cancelled" else turn.error
    if ending and turn.drafts and not turn.report:
        ending += f" {NOT_CHECKED}"
    parts = [turn.markdown(LinkedMarkdown(turn)), ending and MARKDOWN.notice(ending)]
    if answer := "\n\n".join(filter(None, parts)):
        shown.append(_step(turn, "answer") | StepDict(type="assistant_message", output=answer))
    return shown


def elements(turn: Turn, assistant: Assistant) -> Iterator[ElementDict]:
    """What stands under a finished answer: its controls, and its standing with memory."""
    if turn.report or turn.status not in ACTIVE:
        yield _element(turn, "Controls", _controls(turn, assistant))
    if turn.decision:
        yield _element(turn, "Memory", {"state": turn.decision})
    elif turn.status == "waiting" and turn.report and turn.report.offer:
        effect = _effect(turn.report, assistant.memory)
        yield _element(turn, "Memory", {"state": turn.report.offer, "effect": effect})


def _controls(turn: Turn, assistant: Assistant) -> dict[str, Any]:
    report = turn.report
    if not report or not report.citations.sources:
        return {"receipt": turn.receipt}
    return {
        "receipt": turn.receipt,
        "question": report.question,
        "markdown": turn.markdown(Markdown()),
        "rating": turn.rating and turn.rating.model_dump(include={"helpful", "comment"}),
        "recalled": bool(report.remembered),
        "rewritable": len(assistant.writers) > 1,  # quote mode alone would only repeat itself
    }


def _element(turn: Turn, name: str, props: dict[str, Any]) -> ElementDict:
    return ElementDict(
        id=f"{turn.id}-{name.lower()}",
        threadId=turn.conversation,
        forId=f"{turn.id}-answer",
        type="custom",
        name=name,
        display="inline",
        props={"turn": turn.id, **props},
    )


def _step(turn: Turn, part: str) -> StepDict:
    return StepDict(
        id=f"{turn.id}-{part}",
        threadId=turn.conversation,
        name=NAME,
        createdAt=turn.asked.isoformat(),
        metadata={"avatarName": NAME},
    )


def _effect(report: Report, notes: Notes) -> str:
    if not is_reusable(report):
        return "It is kept as a note, but not reused: the question depends on this chat or day."
    expires = notes.expiry(report.retrieved, report.shelf_life)
    if expires <= now():
        return "It is kept as a note, but is already past its shelf life, so it is not reused."
    return f"The same question will be answered from memory until {spell_date(expires)}."
