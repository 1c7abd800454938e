"""What a run tells those who follow it."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from wellread.plan import Plan, Stage
from wellread.report.model import Citations, Section, Value

# "planned" waits for a plan's review, and "waiting" for the decision on a report.
Status = Literal["queued", "running", "planned", "waiting", "done", "failed", "cancelled"]
ACTIVE: tuple[Status, ...] = ("queued", "running")


class Stepped(Value):
    """The run has begun another step."""

    type: Literal["stepped"] = "stepped"
    text: str


class Drafted(Value):
    """A section as far as it is written. It replaces that section's earlier drafts.

    Its sources are numbered by its own citations. `Turn.draft` numbers them through the report.
    """

    type: Literal["drafted"] = "drafted"
    index: int
    section: Section
    citations: Citations
    held: bool = False  # until the sections before it are written


class Planned(Value):
    """A deep research has a plan, or a new version of it."""

    type: Literal["planned"] = "planned"
    plan: Plan


class Progressed(Value):
    """How one part of the plan stands."""

    type: Literal["progressed"] = "progressed"
    part: int
    stage: Stage
    sources: int = 0


class Paused(Value):
    """The plan waits for its review. It is told again when the countdown is stopped."""

    type: Literal["paused"] = "paused"
    starts: datetime | None


class Resumed(Value):
    """The plan has been reviewed, or its countdown has run out."""

    type: Literal["resumed"] = "resumed"


class Settled(Value):
    """The run has ended, or waits for a decision. Nothing follows it."""

    type: Literal["settled"] = "settled"
    status: Status


Told = Stepped | Drafted | Planned | Progressed  # by the run; the rest are read from its status
Event = Told | Paused | Resumed | Settled
EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])
