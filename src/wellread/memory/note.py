"""A note, and what it is good for."""

from datetime import datetime

from wellread.depth import Depth, reach
from wellread.memory.context import stands_alone
from wellread.memory.same import same_words
from wellread.report.model import Intent, Report, ShelfLife, Value
from wellread.storage.tables import now

_DEPTH: dict[Intent, int] = {"quick_search": 1, "deep_research": 2}


def deepest(*intents: Intent) -> Intent:
    return max(intents, key=lambda intent: _DEPTH.get(intent, 0))


def is_reusable(report: Report) -> bool:
    return report.standalone and stands_alone(report.question)


def paraphrase(report: Report) -> str | None:
    """The question that a note was served for, if that is not in the note's own words."""
    asked = report.remembered and report.remembered.asked
    return asked if asked and not same_words(asked, report.question) else None


class Scope(Value):
    """What an answer is good for, or what a request needs."""

    intent: Intent
    by_model: bool
    depth: Depth | None = None
    language: str | None = None

    @classmethod
    def of(cls, report: Report) -> "Scope":
        return cls(
            intent=report.intent,
            by_model=bool(report.model),
            depth=report.depth,
            language=report.language,
        )

    def covers(self, need: "Scope") -> bool:
        languages = {scope.language.casefold() for scope in (self, need) if scope.language}
        deep_enough = deepest(self.intent, need.intent) == self.intent
        deep_enough &= reach(self.depth) >= reach(need.depth)
        return deep_enough and self.by_model >= need.by_model and len(languages) < 2


class Note(Value):
    id: str
    stamp: str  # another with each change to its findings
    question: str  # of the user's own note, its first words
    scope: Scope
    standalone: bool
    own: bool  # the user wrote it, so there is nothing to research again
    tags: list[str]
    shelf_life: ShelfLife
    retrieved: datetime
    researched: datetime  # when the newest of its pages was read
    approved: datetime
    expires: datetime  # when the first of its findings does

    @property
    def stale(self) -> bool:
        return now() >= self.expires

    def is_on(self, question: str) -> bool:
        """In the same words, and standing alone."""
        return self.standalone and same_words(self.question, question)

    def yields_to(self, report: Report, refreshes: str | None = None) -> bool:
        """Whether a report on its question would take its place."""
        enough = Scope.of(report).covers(self.scope) or self.id == refreshes
        return enough and not self._is_newer_than(report)

    def outdates(self, report: Report) -> bool:
        """As it does an old card on its question, which is approved late."""
        return self._is_newer_than(report) and self.scope.covers(Scope.of(report))

    def _is_newer_than(self, report: Report) -> bool:
        return self.researched > report.researched


class Version(Value):
    """A note as it used to be."""

    ended: datetime
    why: str  # "edited", for one
    report: Report
