"""What the orchestrator is asked, and what it decides."""

from dataclasses import dataclass
from datetime import date

from wellread.depth import Depth
from wellread.report.model import Intent, PastReport, Report, ShelfLife, Topic, Value
from wellread.sources.engine import PageText, Search
from wellread.turn import Turn


@dataclass(frozen=True)
class Effort:
    searches: int
    results: int  # of each search
    passages: int  # offered to the writer
    words: int  # asked of a model
    quoted_words: int  # in quote mode


# Deep research has the limits of its depth instead.
EFFORT: dict[Intent, Effort] = {
    "conversation": Effort(searches=0, results=0, passages=0, words=40, quoted_words=0),
    "follow_up": Effort(searches=2, results=5, passages=12, words=150, quoted_words=150),
    "simple_search": Effort(searches=1, results=5, passages=8, words=60, quoted_words=115),
    "quick_search": Effort(searches=3, results=5, passages=12, words=250, quoted_words=125),
}


@dataclass(frozen=True)
class Asked:
    message: str
    chat: list[Turn]  # the turns just before this one
    today: date

    @property
    def at_hand(self) -> tuple[str, Report] | None:
        """The last turn whose report has sources: what "it" and "why?" refer to."""
        cited = [(t.id, t.report) for t in self.chat if t.report and t.report.citations.sources]
        return cited[-1] if cited else None


class Route(Value):
    intent: Intent
    query: str  # the question, made to stand alone where that could be done
    standalone: bool = True
    searches: list[str] = []
    links: list[str] = []
    topic: Topic = "general"
    since: date | None = None
    language: str | None = None
    shelf_life: ShelfLife = "slow"
    # What passages are ranked against. With nothing, the question is about the whole of a text.
    wanted: list[str] = []
    earlier: str | None = None  # the turn that a follow-up is about
    point: int | None = None  # an index into that report's points
    rewrites: str | None = None  # the turn whose evidence is written up again
    continues: str | None = None  # the turn whose deep research is taken up again
    depth: Depth | None = None
    fresh: bool = False  # nothing is taken from memory
    only_memory: bool = False
    lists: str | None = None  # the subject on which the remembered findings are wanted as they are
    compares: str | None = None  # the turn whose report is being researched again
    undecided: PastReport | None = None
    notice: str | None = None  # why there is nothing to research

    def search(self, results: int, text: PageText = "fetched", query: str = "") -> Search:
        # An undated page can answer "how many live there today?", so only news is bounded.
        since = self.since if self.topic != "general" else None
        return Search(query=query, topic=self.topic, since=since, results=results, text=text)
