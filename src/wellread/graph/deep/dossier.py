"""All that a deep research has gathered so far."""

from collections.abc import Iterable, Sequence
from typing import Literal, Self

from pydantic import Field

from wellread.depth import Depth
from wellread.evidence.rank import in_turn
from wellread.graph.deep.labels import Labels
from wellread.plan import Part, Plan
from wellread.report.model import Passage, Report, Value

Ending = Literal["covered", "nothing_new", "budget", "search_failed"]


class Strand(Value):
    """The research on one part."""

    part: Part
    pending: list[str] = []  # queries
    searched: list[str] = []
    recalled: list[str] = []  # queries that memory answered instead
    found: list[list[str]] = []  # for each round, the ids of the passages it added, best first
    failure: str = ""  # why its pending queries could not be searched
    coverage: int | None = None  # from 1 to 5
    gap: str = ""

    @property
    def name(self) -> str:
        """Its section's."""
        return f"part {self.part.id}"

    @property
    def asked(self) -> list[str]:
        return [*self.recalled, *self.searched]

    @property
    def ids(self) -> list[str]:
        return in_turn(self.found)


class Dispute(Value):
    subject: str
    passages: list[str]


class Score(Value):
    part: int
    coverage: int | None = None
    gap: str = ""
    queries: list[str] = []


class Analysis(Value):
    scores: list[Score] = []
    disputes: list[Dispute] = []


class Dossier(Value):
    plan: Plan
    strands: list[Strand]
    passages: dict[str, Passage] = Field({}, exclude=True)  # they have a table of their own
    labels: Labels = Labels()
    disputes: list[Dispute] = []
    pages: list[str] = []  # the addresses of all that were read
    unread: list[str] = []  # a sentence on each pasted link that could not be
    hints: list[str] = []
    rounds: int = 0
    step: Literal["search", "analyse", "write"] = "search"  # the next
    refused: bool = False  # searching again will not help until the user acts
    ending: Ending | None = None
    # What this turn has spent. A research that is continued starts these again.
    analyses: int = 0
    credits: int = 0
    seconds: float = 0

    @classmethod
    def of(cls, plan: Plan, credits: int) -> Self:
        strands = [Strand(part=part, pending=part.queries) for part in plan.parts]
        return cls(plan=plan, strands=strands, credits=credits)

    @classmethod
    def of_report(cls, report: Report, offered: Sequence[Passage], depth: Depth) -> Self:
        """For a note, which keeps only what it cites, or a report that was written in one piece."""
        passages = report.evidence | {passage.id: passage for passage in offered}
        parts = {
            section.blocks[0].text: [
                m.passage for f in section.findings for m in f.marks if m.passage in passages
            ]
            for section in report.sections
            if section.is_part
        }
        strands = [
            Strand(part=Part(id=id_, title=title), found=[ids])
            for id_, (title, ids) in enumerate((parts or {report.question: [*passages]}).items(), 1)
        ]
        titles = (section.blocks[0].text for section in report.sections if section.name == "title")
        plan = Plan(
            title=next(titles, report.question),
            depth=depth,
            parts=[strand.part for strand in strands],
            own_format=not parts,
        )
        return cls(plan=plan, strands=strands, passages=passages, step="write")

    def only(self, passages: Iterable[Passage]) -> Self:
        """Without the passages that are not among these."""
        kept = {passage.id: passage for passage in passages if passage.id in self.passages}
        strands = [
            s.but(found=[[i for i in ids if i in kept] for ids in s.found]) for s in self.strands
        ]
        disputes = [dispute for dispute in self.disputes if kept.keys() >= set(dispute.passages)]
        return self.but(passages=kept, strands=strands, disputes=disputes)

    def strand(self, name: str) -> Strand | None:
        return next((strand for strand in self.strands if strand.name == name), None)

    @property
    def to_analyse(self) -> list[Strand]:
        """After the first round, only the parts that have just gained something."""
        usable = [strand for strand in self.strands if strand.asked]
        return [s for s in usable if self.analyses == 0 or s.found[-1]]

    def read(self, ids: Iterable[str]) -> list[Passage]:
        return [self.passages[id_] for id_ in ids]

    def public(self, ids: Iterable[str]) -> list[Passage]:
        """What the analyst may read, since it writes queries."""
        return [passage for passage in self.read(ids) if not passage.source.private]

    def sources_of(self, strand: Strand) -> int:
        return len({passage.source.url for passage in self.read(strand.ids)})
