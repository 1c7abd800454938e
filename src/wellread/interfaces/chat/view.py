"""A turn as Chainlit's steps and elements. The live view and the history both come from here."""

import regex
from chainlit.element import ElementDict
from chainlit.step import StepDict

from wellread.events import ACTIVE
from wellread.memory.notes import Notes, is_reusable
from wellread.report.markdown import Markdown
from wellread.report.model import Report, Source
from wellread.storage.tables import now
from wellread.text import counted, flat, spell_date
from wellread.turn import Turn

NAME = "Wellread"


class ChatMarkdown(Markdown):
    def escape(self, text: str) -> str:
        # Chainlit drops ":word" as a directive, and draws a zero-width space as its cursor.
        text = text.replace("\u200b", "")
        return regex.sub(r":(?=[\p{L}\p{N}])", r"\\:", super().escape(text))

    def mark(self, number: int, source: Source) -> str:
        return self.link(f"[{number}]", source.url)

    def report(self, report: Report) -> str:
        # Set as quotations, notices could not be told from the passages of quote mode.
        notices = map(self.notice, report.notices)
        return "\n\n".join(filter(None, [*notices, super().report(report.but(notices=[]))]))

    def notice(self, text: str) -> str:
        return f"**{self.text(flat(text))}**"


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
                name=turn.steps[-1] if working else _summary(turn),
                output="\n".join(f"- {MARKDOWN.line(step)}" for step in turn.steps),
                start=turn.asked.isoformat(),
                end=None if working else (turn.answered or turn.asked).isoformat(),
            )
        )
    ending = "Stopped." if turn.status == "cancelled" else turn.error
    parts = [turn.markdown(MARKDOWN), ending and MARKDOWN.notice(ending)]
    if answer := "\n\n".join(filter(None, parts)):
        shown.append(_step(turn, "answer") | StepDict(type="assistant_message", output=answer))
    return shown


def memory_element(turn: Turn, notes: Notes) -> ElementDict | None:
    """The card or bookmark, what became of it, or the button to research a note again."""
    report = turn.report
    if report is None:
        return None
    if report.remembered:
        props = {"state": "recalled", "question": report.question}
    elif turn.decision:
        props = {"state": turn.decision}
    elif turn.status == "waiting" and report.offer:
        props = {"state": report.offer, "effect": _effect(report, notes)}
    else:
        return None
    return ElementDict(
        id=f"{turn.id}-memory",
        threadId=turn.conversation,
        forId=f"{turn.id}-answer",
        type="custom",
        name="Memory",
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


def _summary(turn: Turn) -> str:
    if not turn.report:
        return counted(len(turn.steps), "step")
    searches = turn.usage.searches
    done = counted(searches, "search", "searches") if searches else "No search"
    return f"{done} · {turn.seconds:.1f} s"


def _effect(report: Report, notes: Notes) -> str:
    if not is_reusable(report):
        return "It is kept as a note, but not reused: the question depends on this chat or day."
    expires = notes.expiry(report.retrieved, report.shelf_life)
    if expires <= now():
        return "It is kept as a note, but is already past its shelf life, so it is not reused."
    return f"The same question will be answered from memory until {spell_date(expires)}."
