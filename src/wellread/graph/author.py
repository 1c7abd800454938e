"""The one interface behind which a model and quote mode differ."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from wellread.evidence.claims import Claim, Opinion
from wellread.graph.route import EFFORT, Asked, Effort, Route
from wellread.report.model import Passage, Report
from wellread.storage.journal import Journal


@dataclass(frozen=True)
class Brief:
    message: str
    route: Route
    passages: list[Passage]  # the best first
    earlier: Report | None  # what a follow-up is about
    blank: Report  # all of the report that is known before it is written
    unmentioned: list[str]  # names in the message that no page has

    @property
    def effort(self) -> Effort:
        return EFFORT[self.route.intent]


class Author(Protocol):
    @property
    def model(self) -> str | None: ...

    async def route(self, asked: Asked, by_rules: Route, journal: Journal) -> Route: ...

    async def reply(self, brief: Brief, journal: Journal) -> Report:
        """An answer to small talk."""

    async def write(self, brief: Brief, journal: Journal) -> Report:
        """A cited answer from the brief's passages, of which there is at least one."""

    async def check(self, claims: Sequence[Claim], journal: Journal) -> list[Opinion | None]:
        """An opinion on each claim that code could not settle, or None."""
