"""Dividing a depth's limits among planning, analysis and the report's sections.

Each call's evidence is cut to its share before the call is made, so calls that run side by side
need no common meter, and a resumed run makes the same calls.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from math import ceil

from wellread.depth import Limits
from wellread.graph.route import Route
from wellread.plan import Plan
from wellread.report.model import Passage
from wellread.sources.engine import Search

# Shares of the tokens.
SCOUTING = 0.025
PLANNING = 0.06  # with the scouting
FURTHER = 0.08  # a section that only research shows to be needed
ANALYSIS = 0.2
SECTIONS = 0.64

FIRST_ROUND = 0.6  # of the credits
LATER_ROUND = 0.6  # of those that are left
QUERIES_A_PART = 3
SCOUT_RESULTS = 6
SMALLEST_ANALYSIS = 1200  # tokens
SMALLEST_EVIDENCE = 700  # tokens, which are about five passages
PASSAGE_TOKENS = 160

SECTION_TOKENS = 900  # the instructions for writing one and checking it
CITED = 0.6  # the share of a writer's passages that the check reads again
PASSAGE_LABEL_TOKENS = 15
MOST_TOKENS_A_WORD = 16  # of evidence; more makes a writer slower and no better
FEWEST_TOKENS_A_WORD = 12  # of the whole limit, for a length that was asked for
FEWEST_PART_WORDS = 70


def tokens_of(text: str) -> int:
    """A likely figure, where `estimate_tokens` gives a safe one."""
    return len(text.encode()) // 4 + 1


def within(passages: Iterable[Passage], tokens: int) -> list[Passage]:
    """The first ones, and always one."""
    every = list(passages)
    sizes = accumulate(tokens_of(passage.text) + PASSAGE_LABEL_TOKENS for passage in every)
    return every[: max(sum(size <= tokens for size in sizes), 1)]


def search(route: Route, limits: Limits, query: str = "") -> Search:
    """One that costs one credit. More results cost none, but there must be room to read them."""
    return route.search(5 if limits.tokens < 50_000 else 8, "included", query)


def first_round(limits: Limits) -> int:
    return max(int(limits.credits * FIRST_ROUND), min(limits.parts, limits.credits))


@dataclass(frozen=True)
class Budget:
    """The words and the tokens of each call, for one plan."""

    plan: Plan
    limits: Limits

    @property
    def total(self) -> int:
        if self.plan.words:
            return min(self.plan.words, self.limits.tokens // FEWEST_TOKENS_A_WORD)
        # The headings and the closing sections take the rest of the limit.
        fewest, most = 0.62 * self.limits.words, 0.9 * self.limits.words
        return int(min(max(700 + 450 * len(self.plan.parts), fewest), most))

    @property
    def summary(self) -> int:
        return min(int(0.18 * self.total), 450)

    @property
    def analysis(self) -> int:
        return min(int(0.17 * self.total), 700)

    @property
    def comparison(self) -> int:
        return min(int(0.12 * self.total), 400) if self.plan.comparison else 0

    @property
    def extra(self) -> int:
        return min(int(0.09 * self.total), 300)

    @property
    def part(self) -> int:
        overviews = self.summary + self.analysis + self.comparison
        return (self.total - overviews) // len(self.plan.parts)

    @property
    def in_one_piece(self) -> bool:
        """The length or the format that was asked for leaves no room for sections."""
        return self.plan.own_format or (bool(self.plan.words) and self.part < FEWEST_PART_WORDS)

    @property
    def part_evidence(self) -> int:
        if self.in_one_piece:
            return self.evidence(self.total) // len(self.plan.parts)
        return max(self.evidence(self.part), SMALLEST_EVIDENCE)

    def overview_evidence(self, words: int) -> int:
        """A section that spans the parts needs something of each."""
        least = max(PASSAGE_TOKENS * len(self.plan.parts), SMALLEST_EVIDENCE)
        return max(self.evidence(words), least)

    def analysis_tokens(self, done: int) -> int:
        """For the analysis that follows `done` others. The first has every part to read."""
        limits = self.limits
        spare = (1 - PLANNING - FURTHER) * limits.tokens - self._section_tokens
        left, share = min(ANALYSIS * limits.tokens, spare), 0.4 * ANALYSIS * limits.tokens
        for rounds_left in range(limits.rounds - 1, limits.rounds - 1 - done, -1):
            left -= share
            share = min(max(left / max(rounds_left, 1), SMALLEST_ANALYSIS), left)
        return int(share)

    def next_round(self, rounds: int, credits: int, seconds: float) -> int:
        """How many searches may follow, when so much has been spent."""
        limits = self.limits
        left = max(limits.credits - credits, 0)
        if rounds >= limits.rounds or seconds >= limits.seconds:
            return 0
        if self.analysis_tokens(rounds) < SMALLEST_ANALYSIS:
            return 0
        return left if rounds + 1 == limits.rounds else ceil(LATER_ROUND * left)

    @property
    def _section_tokens(self) -> float:
        """What writing and checking the planned sections will read."""
        evidence = [self.evidence(self.total)]
        if not self.in_one_piece:
            overviews = filter(None, [self.summary, self.analysis, self.comparison])
            evidence = [self.part_evidence] * len(self.plan.parts)
            evidence += map(self.overview_evidence, overviews)
        return (1 + CITED) * sum(evidence) + SECTION_TOKENS * len(evidence) + 1.5 * self.total

    def evidence(self, words: int) -> int:
        """The tokens of evidence for a section of so many words."""
        sections = 1 if self.in_one_piece else len(self.plan.parts) + 2 + bool(self.comparison)
        room = SECTIONS * self.limits.tokens - sections * SECTION_TOKENS - 1.5 * self.total
        room = max(room / (1 + CITED), 2 * self.total)
        if self.in_one_piece:  # however short, it must choose from all that was found
            return int(room * words / self.total)
        return int(words * min(room / self.total, MOST_TOKENS_A_WORD))
