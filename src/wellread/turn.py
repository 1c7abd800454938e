"""A turn: one message, and all that came of it."""

from datetime import datetime
from typing import Any, Literal, Self

from wellread.depth import Depth
from wellread.errors import UsageError
from wellread.events import (
    ACTIVE,
    Drafted,
    Event,
    Paused,
    Planned,
    Progressed,
    Resumed,
    Settled,
    Status,
    Stepped,
)
from wellread.plan import Plan, Review
from wellread.report.markdown import Markdown
from wellread.report.model import Citations, Decision, Report, Section, Value, joined
from wellread.settings import PlanReview
from wellread.text import clean, counted

MESSAGE_CHARS = 8000
QUOTE_MODE = "quote mode"  # its name among the writers

Mode = Literal["auto", "quick", "deep", "memory"]


class Request(Value):
    message: str
    mode: Mode = "auto"
    fresh: bool = False
    model: str | None = None  # the writer's name, if not the default
    depth: Depth | None = None  # if it comes to deep research, and not the default
    review: PlanReview = "never"
    refreshes: str | None = None  # the note that is being researched again
    decides: str | None = None  # the turn whose card the message has answered

    def checked(self) -> Self:
        message = clean(self.message).strip()
        if not message:
            raise UsageError("There is no question in that. What would you like to know?")
        if len(message) > MESSAGE_CHARS:
            raise UsageError(
                f"That question has {len(message):,} characters. Shorten it to {MESSAGE_CHARS:,}."
            )
        return self.but(message=message)


class Usage(Value):
    model_calls: int = 0
    tokens_in: int = 0
    tokens_out: int = 0
    searches: int = 0
    dollars: float | None = 0  # None once any call's price is unknown

    @property
    def cost(self) -> str:
        if self.dollars is None:
            return "cost unknown"
        if self.dollars < 0.001:
            return "under $0.001" if self.dollars else "no cost"
        return f"about ${self.dollars:.{3 if self.dollars < 0.1 else 2}f}"


class Rating(Value):
    helpful: bool
    comment: str = ""


class Turn(Value):
    id: str
    user: str
    conversation: str
    request: Request
    status: Status
    asked: datetime
    answered: datetime | None = None
    usage: Usage = Usage()
    steps: list[str] = []
    plan: Plan | None = None
    starts: datetime | None = None  # when the plan starts by itself, while it waits
    reviews: list[Review] = []
    waited: float = 0  # seconds, for those reviews
    progress: dict[int, Progressed] = {}  # by part
    drafts: dict[int, Drafted] = {}
    report: Report | None = None
    decision: Decision | None = None
    rating: Rating | None = None
    error: str | None = None

    def after(self, event: Event) -> "Turn":
        match event:
            case Stepped() if event.text not in self.steps:  # a resumed run repeats its step
                return self.but(steps=[*self.steps, event.text])
            case Drafted():
                return self.but(drafts=self.drafts | {event.index: event})
            case Planned():
                return self.but(plan=event.plan)
            case Progressed():
                return self.but(progress=self.progress | {event.part: event})
            case Paused():
                return self.but(status="planned", starts=event.starts)
            case Resumed():
                return self.but(status="running", starts=None)
            case Settled():
                return self.but(status=event.status)
        return self

    @property
    def seconds(self) -> float:
        return (self.answered - self.asked).total_seconds() - self.waited if self.answered else 0

    @property
    def shown_drafts(self) -> list[Drafted]:
        """Those that are held back are shown too once the run has been stopped."""
        return [d for _, d in sorted(self.drafts.items()) if not (d.held and self.status in ACTIVE)]

    @property
    def draft(self) -> tuple[list[Section], Citations]:
        """As much of the report as has been written."""
        return joined((draft.section, draft.citations) for draft in self.shown_drafts)

    @property
    def can_continue(self) -> bool:
        """Whether it is a deep research that was stopped, failed, or lacks a part."""
        if self.report:
            return bool(self.progress) and not self.report.complete
        return bool(self.progress) and self.status in ("failed", "cancelled")

    @property
    def receipt(self) -> str:
        """Who wrote the answer and what it took, as one plain line."""
        report, usage = self.report, self.usage
        writer = None
        if report and report.remembered:
            writer = "from memory"
        elif report and (report.model or report.citations.sources):
            writer = report.model or QUOTE_MODE
        tokens = usage.tokens_in + usage.tokens_out
        parts = [
            writer,
            f"{max(self.seconds, 0.1):.1f} s" if self.answered else None,
            counted(tokens, "token") if tokens else None,
            counted(usage.searches, "search", "searches") if usage.searches else None,
            usage.cost,
        ]
        return " · ".join(filter(None, parts))

    def markdown(self, view: Markdown) -> str:
        """The report, or as much of it as has been written."""
        if self.report:
            return view.report(self.report)
        sections, citations = self.draft
        return view.body(sections, citations.sources)

    def public(self) -> dict[str, Any]:
        """The object that `ask --json` prints."""
        report = self.report
        citations = report.citations if report else Citations()
        return {
            "id": self.id,
            "conversation": self.conversation,
            "status": self.status,
            "error": self.error,
            "question": report.question if report else self.request.message,
            "intent": report.intent if report else None,
            "depth": report.depth if report else None,
            "plan": [
                {"title": part.title, "question": part.question}
                | {"stage": self.progress[part.id].stage if part.id in self.progress else "waiting"}
                for part in (self.plan.parts if self.plan else [])
            ],
            "origin": report.origin if report else "none",
            "model": report.model if report else None,
            "complete": bool(report and report.complete),
            "decision": self.decision,
            "report": self.markdown(Markdown()),
            "notices": report.notices + report.hints if report else [],
            "changes": report and report.changes and report.changes.model_dump(mode="json"),
            "undecided": report and report.undecided and report.undecided.model_dump(mode="json"),
            "sources": [
                {"n": n, **source.model_dump(mode="json"), "kind": source.kind}
                for n, source in enumerate(citations.sources, 1)
            ],
            "findings": [
                {
                    "text": finding.plain,
                    "sources": sorted({mark.source for mark in finding.marks}),
                    "quotes": [passage.text for passage in citations.behind(finding)],
                    "kind": finding.kind,
                    "verdict": finding.verdict,
                    "reason": finding.reason,
                    "shelf_life": finding.shelf_life,
                    "remembered": (note := citations.recalled(finding))
                    and note.model_dump(mode="json", include={"note", "approved"}),
                }
                for finding in (report.claims if report and citations.sources else [])
            ],
            "usage": self.usage.model_dump() | {"seconds": round(self.seconds, 3)},
        }
