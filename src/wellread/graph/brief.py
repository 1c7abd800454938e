"""What a writer is given."""

from dataclasses import dataclass
from typing import Literal

from wellread.graph.route import EFFORT, Route
from wellread.plan import Plan
from wellread.report.model import Finding, Passage, Report, Value

Role = Literal["summary", "part", "further", "comparison", "disputes", "analysis", "whole"]

QUOTED_SHARE = 0.6  # quotations are harder to read than prose, so there are fewer words of them


class Assignment(Value):
    """One section of a deep report."""

    role: Role
    name: str
    index: int  # its place in the report
    heading: str
    subject: str
    words: int
    passages: list[Passage]
    plan: Plan
    wanted: list[str]  # what its passages were searched for by
    so_far: list[list[Finding]] = []  # the sections that it draws together
    gaps: list[str] = []

    @property
    def is_optional(self) -> bool:
        """Its writer may rightly find that there is nothing to say."""
        return self.role in ("further", "disputes", "comparison")


@dataclass(frozen=True)
class Brief:
    message: str
    route: Route
    passages: list[Passage]  # the best first
    earlier: Report | None  # what a follow-up is about
    blank: Report  # all of the report that is known before it is written
    unmentioned: list[str]  # names in the message that no page has
    assignment: Assignment | None = None

    @property
    def words(self) -> int:
        return self.assignment.words if self.assignment else EFFORT[self.route.intent].words

    @property
    def quoted_words(self) -> int:
        """None at all for a section that takes a writer's judgement, such as a summary."""
        if not self.assignment:
            return EFFORT[self.route.intent].quoted_words
        quotable = self.assignment.role in ("part", "further", "whole")
        return int(QUOTED_SHARE * self.words) if quotable else 0
