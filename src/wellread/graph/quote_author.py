"""Quote mode: the best sentences, word for word and cited, with no model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
import regex

from wellread.evidence.claims import Claim, Opinion
from wellread.evidence.embedder import Embedder
from wellread.evidence.rank import best_first, score
from wellread.evidence.terms import is_titled, names
from wellread.graph.brief import Brief
from wellread.graph.coverage import Need
from wellread.graph.deep.analysts import RuleAnalyst
from wellread.graph.likeness import Likeness
from wellread.graph.route import Asked, Route
from wellread.graph.sheet import Sheet
from wellread.report.model import Block, Citations, Finding, Passage, Report, Section
from wellread.storage.journal import Journal
from wellread.text import URL, count_words, sentences

ADD_A_MODEL = (
    "Quoted word for word, since no model is set. For written reports, set INCEPTION_API_KEY, "
    "OPENAI_API_KEY, GOOGLE_API_KEY or OPENAI_BASE_URL."
)
WHAT_I_DO = "Ask me a question, or paste a link, and I will research it and cite my sources."

PASSAGE_WEIGHT = 1.0  # how much a sentence gains by the passage that it stands in
NEIGHBOUR_WEIGHT = 0.2  # and by its best neighbour, which often holds the rest of the thought
_LEANS = regex.compile(r"(?:It|Its|He|His|She|Her|They|Their|This|These)\b")


@dataclass(frozen=True, order=True)
class _Sentence:
    passage: int
    position: int
    start: int
    end: int


class QuoteAuthor:
    model = None
    analyst = RuleAnalyst()

    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._likeness = Likeness(embedder)

    async def route(self, asked: Asked, by_rules: Route, journal: Journal) -> Route:
        return await self._likeness.route(asked, by_rules)

    async def confirm(
        self, question: str, journal: Journal, remembered: Sequence[str]
    ) -> list[bool]:
        return [False] * len(remembered)

    async def covers(self, request: str, needs: Sequence[Need], journal: Journal) -> list[bool]:
        return [False] * len(needs)

    async def restates(
        self, journal: Journal, pairs: Sequence[tuple[str, str]]
    ) -> list[bool | None]:
        return [None] * len(pairs)

    async def reply(self, brief: Brief, journal: Journal) -> Report:
        return brief.blank.but(notices=[WHAT_I_DO])

    async def write(self, brief: Brief, sheet: Sheet, journal: Journal) -> Report:
        if not brief.quoted_words:
            return brief.blank
        passages = brief.passages
        unknown = "No page found mentions “{}”.".format("” or “".join(brief.unmentioned))
        if brief.unmentioned and brief.unmentioned == names(URL.sub("", brief.message)):
            return brief.blank.but(notices=[f"{unknown} Check the spelling, or try other words."])
        every = [
            _Sentence(number, position, start, end)
            for number, passage in enumerate(passages)
            for position, (start, end) in enumerate(_thoughts(passage.text))
        ]
        texts = {s: passages[s.passage].text[s.start : s.end] for s in every}
        if brief.route.wanted:
            every = await self._best_first(texts, brief)
            if is_titled(passages[0].source.title, brief.route.wanted[0]):
                every = [*list(texts)[:2], *every]
        elif brief.route.links:
            every.sort(key=lambda sentence: sentence.position)  # each passage's opening
        chosen: dict[str, _Sentence] = {}
        room = brief.quoted_words
        for sentence in every:
            words = count_words(texts[sentence])
            if chosen and words > 2 * room:
                break
            if texts[sentence] not in chosen:
                chosen[texts[sentence]] = sentence
                room -= words

        citations = Citations()
        blocks = []
        for passage, text in _quotations(list(chosen.values()), passages):
            finding = Finding(
                text=text, marks=[citations.mark(passage, len(text))], verdict="supported"
            )
            blocks.append(Block(kind="quote", findings=[finding]))
        report = brief.blank.but(
            sections=[Section(blocks=blocks)],
            citations=citations,
        )
        if brief.unmentioned:
            notice = f"{unknown} These passages may not answer the question."
            return report.but(notices=[*report.notices, notice], complete=False)
        return report

    async def check(self, claims: Sequence[Claim], journal: Journal) -> list[Opinion | None]:
        return [claim.local.judgement[0] for claim in claims]

    async def _best_first(self, texts: dict[_Sentence, str], brief: Brief) -> list[_Sentence]:
        embedder = self._embedder if self._embedder.model.built else None
        every = list(texts)
        own = await score(list(texts.values()), brief.route.wanted, embedder)
        whole = await score([p.in_context for p in brief.passages], brief.route.wanted, embedder)
        home = np.array([sentence.passage for sentence in every])
        joined = home[1:] == home[:-1]
        before = np.pad(own[:, :-1] * joined, ((0, 0), (1, 0)))
        after = np.pad(own[:, 1:] * joined, ((0, 0), (0, 1)))
        scores = (
            own + PASSAGE_WEIGHT * whole[:, home] + NEIGHBOUR_WEIGHT * np.maximum(before, after)
        )
        return [every[at] for at in best_first(scores)]


def _thoughts(text: str) -> list[tuple[int, int]]:
    """Sentences. One that opens with "It" or "This" means little without the one before."""
    bounds: list[tuple[int, int]] = []
    alone = False
    for start, end in sentences(text):
        joins = alone and bool(_LEANS.match(text, start))
        bounds.append((bounds.pop()[0] if joins else start, end))
        alone = not joins
    return bounds


def _quotations(chosen: list[_Sentence], passages: list[Passage]) -> Iterator[tuple[Passage, str]]:
    """Each passage's chosen sentences as one quotation, with an ellipsis at each gap."""
    for number in dict.fromkeys(sentence.passage for sentence in chosen):
        own = sorted(sentence for sentence in chosen if sentence.passage == number)
        runs = [
            [sentence for _, sentence in run]
            for _, run in groupby(enumerate(own), lambda pair: pair[1].position - pair[0])
        ]
        text = passages[number].text
        yield passages[number], " … ".join(text[run[0].start : run[-1].end] for run in runs)
