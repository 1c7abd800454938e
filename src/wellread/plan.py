"""The plan of a deep research, and what a person may say to it."""

from typing import Literal, Self

from pydantic import Field

from wellread.depth import Depth
from wellread.errors import UsageError
from wellread.report.model import Value
from wellread.text import clean, counted, flat

TITLE_CHARS = 120
TEXT_CHARS = 1000

# "read": its evidence is gathered. "missing": nothing was found for it, or its search failed.
Stage = Literal["waiting", "searching", "read", "writing", "checking", "done", "missing"]


class Part(Value):
    """One thing to find out, and one section of the report."""

    id: int  # within one version of the plan
    title: str
    question: str = ""
    queries: list[str] = []

    @property
    def wording(self) -> str:
        return f"{self.title}: {self.question}" if self.question else self.title


class Question(Value):
    """What a vague request leaves open."""

    text: str
    assumption: str  # used unless it is answered


class Plan(Value):
    version: int = 1  # one more after each review
    title: str
    depth: Depth
    parts: list[Part]
    in_steps: bool = False  # a part cannot be searched well until another has been
    questions: list[Question] = []
    comparison: str = ""  # what a table across the parts should compare
    words: int | None = None  # the length that was asked for
    own_format: bool = False  # one that takes the place of a report's sections was asked for
    wishes: list[str] = []  # all that the person said to earlier versions
    dropped: list[str] = []  # the parts that they removed
    changed: bool = False  # by the person, so that it no longer answers just the request
    most_parts: int = 0
    cost: str = ""  # a sentence or two
    notice: str = ""  # why this version is not quite what was asked for


class Edit(Value):
    """A part as the person left it. A new one has no id."""

    id: int | None = None
    title: str
    question: str = ""


class Review(Value):
    """What a person says to one version of a plan."""

    version: int = Field(ge=1, le=10_000)
    start: bool = False  # otherwise the changed plan is shown again
    parts: list[Edit] | None = None  # all of them, if any was edited, added or removed
    answers: list[str] = []  # to the plan's questions in their order; a blank is no answer
    words: str = ""

    def checked(self, plan: Plan) -> Self:
        """With its text made safe, and blank parts left out."""
        parts = self.parts
        if parts is not None:
            parts = [
                p.but(title=_line(p.title, TITLE_CHARS), question=_line(p.question, TEXT_CHARS))
                for p in parts
            ]
            parts = [part for part in parts if part.title or part.question]
            if not parts:
                raise UsageError("A plan needs at least one part. Add one, or cancel the plan.")
            if len(parts) > plan.most_parts:
                raise UsageError(
                    f"A {plan.depth} report has at most {counted(plan.most_parts, 'part')}. "
                    "Remove one, or ask again at a greater depth."
                )
        answers = [_line(answer, TEXT_CHARS) for answer in self.answers[: len(plan.questions)]]
        return self.but(parts=parts, answers=answers, words=_line(self.words, TEXT_CHARS))


def _line(text: str, limit: int) -> str:
    line = flat(clean(text))
    if len(line) > limit:
        raise UsageError(f"“{line[:30]}…” has {len(line):,} characters. Shorten it to {limit:,}.")
    return line
