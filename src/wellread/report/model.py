"""A report as data. All text here is plain: only a view, such as Markdown, adds markup."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date, datetime
from hashlib import sha256
from itertools import count
from typing import Any, Literal, Self, get_args
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, model_validator

from wellread.depth import Depth
from wellread.report.kinds import Kind, kind_of
from wellread.text import spell_date

Intent = Literal["quick_search", "simple_search", "deep_research", "follow_up", "conversation"]
Topic = Literal["general", "news", "finance"]
ShelfLife = Literal["fast", "slow", "stable"]
Verdict = Literal["supported", "unclear", "unsupported", "unchecked"]
Origin = Literal["web", "memory", "mixed", "documents", "none"]
Decision = Literal["remembered", "discarded", "forgotten"]
Style = Literal["strong", "em", "code"]

CELL = "\t"  # parts the cells in the text of a table's row


def shortest(*lives: ShelfLife) -> ShelfLife:
    return min(lives, key=get_args(ShelfLife).index)


class Value(BaseModel):
    model_config = ConfigDict(frozen=True)

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


class Source(Value):
    url: str
    title: str
    retrieved: datetime
    published: date | None = None
    private: bool = False  # the user's own, so no call that writes a search query may see it

    @property
    def site(self) -> str:
        return (urlsplit(self.url).hostname or "private").removeprefix("www.")

    @property
    def site_and_date(self) -> str:
        return f"{self.site}, {spell_date(self.published)}" if self.published else self.site

    @property
    def kind(self) -> Kind | None:
        return kind_of(self.url)


class Recalled(Value):
    """The note that a passage was taken from."""

    note: str
    approved: datetime
    shelf_life: ShelfLife  # nothing that rests on the passage keeps longer


class Passage(Value):
    source: Source
    text: str
    heading: str = ""  # the one that it stands under
    recalled: Recalled | None = None

    @property
    def id(self) -> str:
        return sha256(f"{self.source.url}\n{self.text}".encode()).hexdigest()[:16]

    @property
    def in_context(self) -> str:
        """A passage often leaves its subject to the page's title, or to its heading."""
        return ". ".join(filter(None, [self.source.title, self.heading, self.text]))


class Mark(Value):
    """A citation: the reader's [source], at an offset in a finding, resting on one passage."""

    at: int
    source: int
    passage: str


class Span(Value):
    start: int
    end: int
    style: Style


class Finding(Value):
    """A sentence, a bullet, a quotation or a table's row."""

    text: str
    marks: list[Mark] = []
    spans: list[Span] = []
    # An aside, such as "The options are:", claims nothing and gets no verdict.
    kind: Literal["fact", "analysis", "calculation", "own", "aside"] = "fact"
    verdict: Verdict = "unchecked"
    reason: str = ""  # why it is doubtful, as a sentence for the reader
    shelf_life: ShelfLife = "slow"
    life_chosen: bool = False  # by the user, so it holds when the finding is found again
    carried: bool = False  # from an earlier note, at the user's wish

    @property
    def is_users(self) -> bool:
        """It is there by the user's will, and not by research."""
        return self.kind == "own" or self.carried

    @property
    def plain(self) -> str:
        return self.text.replace(CELL, " | ")


class Block(Value):
    kind: Literal["paragraph", "bullet", "numbered", "quote", "table", "title", "heading", "code"]
    findings: list[Finding] = []
    text: str = ""  # what claims nothing: a heading, a table's header, code
    depth: int = 0  # of a heading, or within a list
    number: int = 1
    language: str = ""  # of code


class Section(Value):
    """What one writing call makes."""

    blocks: list[Block] = []
    name: str = ""  # in a deep report: "summary", "part 2", "analysis" and so on
    complete: bool = True  # False until it is written and checked, and if it was cut or rescued
    searches: list[str] = []  # what it answers, so that memory need not search for that again

    @property
    def findings(self) -> Iterator[Finding]:
        return (finding for block in self.blocks for finding in block.findings)

    @property
    def is_part(self) -> bool:
        return self.name.startswith("part")

    def changed(self, change: Callable[[Finding], Finding | None]) -> Self:
        """With each finding changed, or left out for None. A block that is emptied goes too."""
        blocks = []
        for block in self.blocks:
            findings = [new for finding in block.findings if (new := change(finding))]
            if findings or not block.findings:
                blocks.append(block.but(findings=findings))
        return self.but(blocks=blocks)


class Citations(BaseModel):
    """The sources that a report cites, numbered from 1, and the passages cited from them."""

    sources: list[Source] = []
    passages: dict[str, Passage] = {}

    def mark(self, passage: Passage, at: int) -> Mark:
        urls = [source.url for source in self.sources]
        if passage.source.url not in urls:
            self.sources.append(passage.source)
            urls.append(passage.source.url)
        place = urls.index(passage.source.url)
        if passage.source.retrieved < self.sources[place].retrieved:  # it is as old as its oldest
            self.sources[place] = passage.source
        self.passages[passage.id] = passage
        return Mark(at=at, source=place + 1, passage=passage.id)

    def behind(self, finding: Finding) -> list[Passage]:
        return [self.passages[id_] for id_ in dict.fromkeys(m.passage for m in finding.marks)]

    def recalled(self, finding: Finding) -> Recalled | None:
        """The first note that the finding draws on, if any."""
        return next((p.recalled for p in self.behind(finding) if p.recalled), None)

    @property
    def origin(self) -> Origin:
        from_memory = {bool(passage.recalled) for passage in self.passages.values()}
        return "mixed" if len(from_memory) > 1 else "memory" if True in from_memory else "web"


def joined(apart: Iterable[tuple[Section, Citations]]) -> tuple[list[Section], Citations]:
    """Sections that were written apart, with their sources numbered in the order of reading."""
    shared = Citations()

    def renumbered(section: Section, own: Citations) -> Section:
        return section.changed(
            lambda f: f.but(marks=[shared.mark(own.passages[m.passage], m.at) for m in f.marks])
        )

    return [renumbered(*pair) for pair in apart], shared


class Remembered(Value):
    note: str
    approved: datetime
    asked: str = ""  # the question that it was served for


class Changes(Value):
    """How a report differs from an earlier one on its question. Rewording is no change."""

    since: datetime
    new: list[str] = []
    changed: list[tuple[str, str]] = []  # as it was, and as it is
    gone: list[str] = []


class PastReport(Value):
    turn: str
    conversation: str
    question: str
    asked: datetime
    decision: Decision | None = None


class Report(Value):
    """One immutable version of a turn's answer."""

    version: int = 1
    question: str
    intent: Intent
    depth: Depth | None = None  # of a deep report
    origin: Origin = "none"
    topic: Topic = "general"
    language: str | None = None
    model: str | None = None  # None in quote mode
    sections: list[Section] = []
    citations: Citations = Citations()
    notices: list[str] = []  # what the reader must know of the answer; they stay with it
    hints: list[str] = []  # about this run and its settings; memory does not repeat them
    complete: bool = True  # an answer that was cut short or rescued is not offered to memory
    standalone: bool = True  # False when the question leans on its chat or its day
    private: bool = False  # its writer saw a private passage, or it has the user's own words
    only_memory: bool = False  # the web was not to be used, so it may not be the whole answer
    remembered: Remembered | None = None
    changes: Changes | None = None
    undecided: PastReport | None = None  # on much the same question; it is never evidence
    withheld: list[str] = []  # passages that also say something that the user has unticked

    @model_validator(mode="before")
    @classmethod
    def _from_the_first_format(cls, stored: Any) -> Any:
        """Its deep reports have no depth, and are about as long as a brief one."""
        deep = isinstance(stored, dict) and stored.get("intent") == "deep_research"
        return {"depth": "brief"} | stored if deep else stored

    @property
    def findings(self) -> list[Finding]:
        return [finding for section in self.sections for finding in section.findings]

    @property
    def claims(self) -> list[Finding]:
        """The findings that were put to the checker: all but those that claim nothing."""
        return [finding for finding in self.findings if finding.kind != "aside"]

    @property
    def numbered(self) -> dict[int, Finding]:
        """The claims, each with its place among all the findings, from 1."""
        return {n: finding for n, finding in enumerate(self.findings, 1) if finding.kind != "aside"}

    @property
    def evidence(self) -> dict[str, Passage]:
        """The cited passages that a writer may be offered again."""
        return {id_: p for id_, p in self.citations.passages.items() if id_ not in self.withheld}

    def changed(self, findings: Mapping[int, Finding | None]) -> Self:
        """With the findings of these numbers replaced, or left out for None."""
        numbers = count(1)
        sections = [s.changed(lambda f: findings.get(next(numbers), f)) for s in self.sections]
        return self.but(sections=sections)

    @property
    def points(self) -> list[list[Finding]]:
        """What a reader counts by, in "the second point": list items, paragraphs or sentences."""
        blocks = [block for part in self.sections for block in part.blocks if block.findings]
        items = [b for b in blocks if b.kind in ("bullet", "numbered") and b.depth == 0]
        if len(counted := items or blocks) > 1:
            return [block.findings for block in counted]
        return [[finding] for finding in self.findings]

    @property
    def retrieved(self) -> datetime:
        """When the oldest cited passage was read. Only for a report that cites one."""
        return min(passage.source.retrieved for passage in self.citations.passages.values())

    @property
    def researched(self) -> datetime:
        """When the newest was. The rest may be from memory."""
        return max(passage.source.retrieved for passage in self.citations.passages.values())

    def retrieved_for(self, finding: Finding) -> datetime:
        read = [passage.source.retrieved for passage in self.citations.behind(finding)]
        return min(read) if read else self.retrieved

    @property
    def ages(self) -> dict[ShelfLife, datetime]:
        """For each shelf life, when the oldest claim that has it was read."""
        youngest_first = sorted(self.claims or self.findings, key=self.retrieved_for, reverse=True)
        return {claim.shelf_life: self.retrieved_for(claim) for claim in youngest_first}

    @property
    def shelf_life(self) -> ShelfLife:
        """A report is stale as soon as any of its claims is."""
        return shortest(*(finding.shelf_life for finding in self.claims or self.findings))

    @property
    def offer(self) -> Literal["card", "bookmark"] | None:
        """How the report is offered to memory."""
        if self.remembered or self.only_memory or not (self.complete and self.citations.sources):
            return None
        return "card" if self.intent in ("quick_search", "deep_research") else "bookmark"
