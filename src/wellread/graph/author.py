"""The one interface behind which a model and quote mode differ."""

from collections.abc import Sequence
from typing import Protocol

from wellread.evidence.claims import Claim, Opinion
from wellread.graph.brief import Brief
from wellread.graph.coverage import Need
from wellread.graph.deep.analysts import Analyst
from wellread.graph.route import Asked, Route
from wellread.graph.sheet import Sheet
from wellread.report.model import Report
from wellread.storage.journal import Journal


class Author(Protocol):
    @property
    def model(self) -> str | None: ...

    @property
    def analyst(self) -> Analyst: ...

    async def route(self, asked: Asked, by_rules: Route, journal: Journal) -> Route: ...

    async def confirm(
        self, question: str, journal: Journal, remembered: Sequence[str]
    ) -> list[bool]:
        """Whether each of the remembered questions asks the same, in other words."""

    async def covers(self, request: str, needs: Sequence[Need], journal: Journal) -> list[bool]:
        """Whether each need is answered by the remembered findings that come with it."""

    async def restates(
        self, journal: Journal, pairs: Sequence[tuple[str, str]]
    ) -> list[bool | None]:
        """Whether each new statement is the old one in other words, or None if it cannot tell."""

    async def reply(self, brief: Brief, journal: Journal) -> Report:
        """An answer to small talk."""

    async def write(self, brief: Brief, sheet: Sheet, journal: Journal) -> Report:
        """A cited answer from the brief's passages, of which there is at least one."""

    async def check(self, claims: Sequence[Claim], journal: Journal) -> list[Opinion | None]:
        """An opinion on each claim that code could not settle, or None."""
