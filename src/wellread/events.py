"""What a run tells those who follow it."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from wellread.report.model import Citations, Section, Value

Status = Literal["queued", "running", "waiting", "done", "failed", "cancelled"]
ACTIVE: tuple[Status, ...] = ("queued", "running")


class Stepped(Value):
    """The run has begun another step."""

    type: Literal["stepped"] = "stepped"
    text: str


class Drafted(Value):
    """A section as far as it is written. It replaces that section's earlier drafts."""

    type: Literal["drafted"] = "drafted"
    index: int
    section: Section
    citations: Citations


class Settled(Value):
    """The run has ended, or waits for a decision. Nothing follows it."""

    type: Literal["settled"] = "settled"
    status: Status


Event = Stepped | Drafted | Settled
EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])
