"""The card on which a report is curated, and what a person may do on it."""

from datetime import datetime
from typing import Literal, Self

from wellread.errors import UsageError
from wellread.report.model import Report, ShelfLife, Value, Verdict
from wellread.text import clean, counted, flat

FINDING_CHARS = 2000
TAG_CHARS = 40
MOST_TAGS = 12  # and so few that they fit an entry of PostgreSQL's index

# Why a finding is unticked although the user has not unticked it here.
Why = Literal["unsupported", "rejected", "repeats"]
WHY: dict[Why, str] = {
    "unsupported": "Its source does not support it.",
    "rejected": "You unticked or corrected this before.",
    "repeats": "It repeats, or rests on, one that you unticked or corrected.",
}


class Choice(Value):
    """What the user did to one finding. None leaves that as the card had it."""

    keep: bool | None = None
    text: str | None = None
    shelf_life: ShelfLife | None = None


class Curation(Value):
    """Only the user's own actions, so that a default never counts as their rejection."""

    choices: dict[int, Choice] = {}  # by the finding's number
    tags: list[str] | None = None
    replace: dict[str, bool] = {}  # by the conflict's id; False keeps both

    def checked(self, report: Report) -> Self:
        """With its text made safe. An edit that changes nothing is no edit."""
        claims, choices = report.numbered, {}
        for number, choice in self.choices.items():
            if number not in claims:
                raise UsageError(f"There is no finding {number} there.")
            text = None if choice.text is None else _finding(choice.text)
            choices[number] = choice.but(text=None if text == flat(claims[number].plain) else text)
        replace = {clean(id_)[:64]: yes for id_, yes in self.replace.items()}
        return self.but(choices=choices, tags=self.tags and as_tags(self.tags), replace=replace)


class Item(Value):
    """A finding as it would be remembered."""

    number: int
    text: str
    verdict: Verdict
    own: bool  # the user wrote or edited it
    shelf_life: ShelfLife
    expires: datetime
    stale: bool
    ticked: bool
    why: Why | None = None
    key: bool = False  # one of the ten that are shown at first


class Conflict(Value):
    """A finding of the report that contradicts a remembered one."""

    id: str
    number: int
    text: str
    retrieved: datetime
    note: str
    question: str  # the note's
    old_number: int
    old_text: str
    old_retrieved: datetime
    replace: bool


class Card(Value):
    items: list[Item]
    conflicts: list[Conflict] = []
    tags: list[str] = []
    curation: Curation = Curation()  # what has been done on it so far
    effect: str = ""  # what remembering it would do, as a sentence or two


def as_tags(words: list[str]) -> list[str]:
    """In lower case, with no # and no spaces, as other note-taking tools have them."""
    pieces = (piece for word in words for piece in clean(word).split(","))
    tags = ["-".join(piece.strip().lstrip("#").lower().split()) for piece in pieces]
    tags = list(dict.fromkeys(filter(None, tags)))
    if len(tags) > MOST_TAGS or any(len(tag) > TAG_CHARS for tag in tags):
        raise UsageError(f"A note takes {MOST_TAGS} tags at most, of {TAG_CHARS} characters each.")
    return tags


def _finding(text: str) -> str:
    line = flat(clean(text))
    if not line:
        raise UsageError("A finding cannot be empty. To leave it out, untick it.")
    if len(line) > FINDING_CHARS:
        size = counted(len(line), "character")
        raise UsageError(f"That finding has {size}. Shorten it to {FINDING_CHARS:,}.")
    return line
