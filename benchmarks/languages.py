"""Ranking, quoting and matching in XQuAD's languages, with WELLREAD_EMBEDDING_MODEL.

Each question is ranked against its own page and the four likeliest others. English is SQuAD,
whose pages are much longer, so it compares models and not languages.
"""

import argparse
import asyncio
import json
import time
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from unittest.mock import Mock

import bm25s
import numpy as np

from benchmarks.rig import read_rows
from wellread.evidence.embedder import Embedder
from wellread.evidence.rank import rank
from wellread.evidence.split import Page, split
from wellread.graph.brief import Brief
from wellread.graph.quote_author import QuoteAuthor
from wellread.graph.route import EFFORT, Asked, Route
from wellread.graph.rules import route_by_rules
from wellread.memory.context import stands_alone
from wellread.memory.same import NEAR_ENOUGH, is_same
from wellread.report.model import Passage, Report, Source
from wellread.settings import Settings
from wellread.text import flat

LANGUAGES = ["ar", "de", "es", "hi", "ru", "zh", "en"]
OTHER_PAGES = 4

Row = dict[str, Any]


def read(data: Path, language: str) -> tuple[list[Row], list[Row]]:
    """Pages and questions. A question's `within` is the text where its answer is meant."""
    if language == "en":
        pages = read_rows(data / "corpus_squad.jsonl")
        questions = read_rows(data / "questions_squad.jsonl")[:400]
        paragraphs = [(page["url"], flat(p)) for page in pages for p in page["text"].split("\n")]
        for row in questions:
            url, within = next(pair for pair in paragraphs if flat(row["evidence"]) in pair[1])
            row |= {"answers": [row["answer"]], "gold_urls": [url], "within": within}
        return pages, questions
    pages, questions = (
        [row for row in read_rows(data / "xquad" / name) if row["lang"] == language]
        for name in ("corpus.jsonl", "questions.jsonl")
    )
    texts = {page["url"]: page["text"].split("\n\n") for page in pages}
    for row in questions:
        row["within"] = flat(texts[row["gold_urls"][0]][row["paragraph"]])
    return pages, questions


def pools(pages: list[Row], questions: list[Row]) -> list[list[Passage]]:
    """Searched by runs of three letters, so that a change to our terms leaves the pools alone."""

    def runs(text: str) -> list[str]:
        return [text[at : at + 3].lower() for at in range(len(text) - 2)]

    now = datetime.now(UTC)
    sources = [Source(url=page["url"], title=page["title"], retrieved=now) for page in pages]
    passages = [split(Page(source=s, text=p["text"])) for s, p in zip(sources, pages, strict=True)]
    index = bm25s.BM25()
    index.index([runs(page["text"]) for page in pages], show_progress=False)
    found = []
    for row in questions:
        gold = [source.url for source in sources].index(row["gold_urls"][0])
        order = np.argsort(-index.get_scores(runs(row["question"])), kind="stable")
        others = [at for at in order if at != gold][:OTHER_PAGES]
        found.append([passage for at in sorted([gold, *others]) for passage in passages[at]])
    return found


def answers(text: str, row: Row) -> bool:
    """A short answer, such as "two", also stands in passages about something else."""
    return any(
        flat(answer) in part and (part[:30] in row["within"] or part[-30:] in row["within"])
        for part in text.split(" … ")
        for answer in row["answers"]
    )


async def quoted(route: Route, passages: list[Passage], embedder: Embedder | None) -> list[str]:
    blank = Report(question=route.query, intent=route.intent)
    author = QuoteAuthor(embedder or Embedder(Settings()))  # it uses only a model that is loaded
    report = await author.write(
        Brief(route.query, route, passages, None, blank, []), Mock(), Mock()
    )
    return [finding.text for finding in report.findings]


async def ranking(row: Row, pool: list[Passage], embedder: Embedder | None) -> dict[str, float]:
    route = route_by_rules(Asked(row["question"], [], datetime.now(UTC).date()))
    if not route.searches:
        return {}
    began = time.perf_counter()
    offered = await rank(pool, route.wanted, EFFORT[route.intent].passages, embedder)
    seconds = time.perf_counter() - began
    hits = [answers(passage.text, row) for passage in offered]
    return {
        "searched": 1,
        "first": hits[0],
        "offered": any(hits),
        "quoted": any(answers(text, row) for text in await quoted(route, offered, embedder)),
        "seconds": seconds,
    }


def retyped(question: str) -> list[str]:
    bare = question.rstrip("?？؟。।. ")
    return [bare, f"{bare}?", f"{bare} ？", f" {question.replace(' ', '  ')} "]


async def matching(questions: Sequence[str], embedder: Embedder | None) -> dict[str, float]:
    """With no model, every other question is nominated, as if it were as near as can be."""
    near = np.ones((len(questions), len(questions)), dtype=np.float32)
    if embedder:
        vectors = await embedder.embed(questions)
        near = vectors @ vectors.T
    np.fill_diagonal(near, 0)
    counts: Counter[str] = Counter()
    for question, row in zip(questions, near, strict=True):
        nearest = np.flatnonzero(row == row.max()).tolist()
        if embedder:
            counts["other_near"] += bool(row.max() >= NEAR_ENOUGH)
        counts["other_same"] += any(is_same(question, questions[at], row[at]) for at in nearest)
        # With no nearness at all, since a retyped question is found by its key.
        counts["retyped_same"] += all(
            stands_alone(again) and is_same(question, again, 0) for again in retyped(question)
        )
    return {name: count / len(questions) for name, count in counts.items()}


async def measure(
    pages: list[Row], questions: list[Row], embedder: Embedder | None
) -> dict[str, float]:
    figures = await matching(list(dict.fromkeys(flat(q["question"]) for q in questions)), embedder)
    for row, pool in zip(questions, pools(pages, questions), strict=True):
        for name, value in (await ranking(row, pool, embedder)).items():
            figures[name] = figures.get(name, 0) + value / len(questions)
    return {name: round(value, 3) for name, value in figures.items()}


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds xquad/ and the SQuAD files")
    parser.add_argument("--languages", nargs="+", choices=LANGUAGES, default=LANGUAGES)
    parser.add_argument("--words-only", action="store_true", help="use no embedding model")
    parser.add_argument("--tuning", action="store_true", help="use the half kept for tuning")
    args = parser.parse_args()
    embedder = None if args.words_only else Embedder(Settings.load())
    for language in args.languages:
        pages, questions = read(args.data, language)
        figures = await measure(pages, questions[0 if args.tuning else 1 :: 2], embedder)
        print(json.dumps({"language": language, **figures}), flush=True)


if __name__ == "__main__":
    asyncio.run(main())
