"""Ranking passages on the CPU: by their words, and then the best of those by their meaning."""

import asyncio
import logging
from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest
from typing import TypeVar

import numpy as np

from wellread.evidence.embedder import Embedder, Vectors
from wellread.evidence.terms import loose_terms, terms
from wellread.lazy import IMPORTING
from wellread.report.kinds import STANDING
from wellread.report.model import Passage
from wellread.text import is_latin

T = TypeVar("T")

SHORTLIST = 24
MEANING_WEIGHT = 1.5
# A text that scores less than this share of the best is about something else.
RELEVANT_SHARE = 0.4
# For each step of a source's standing. It settles near ties: a journal gains 9% on a forum.
STANDING_BONUS = 0.03


def word_scores(texts: Sequence[str], queries: Sequence[str]) -> Vectors:
    """BM25, a row for each query, scaled so that its best text scores 1."""
    with IMPORTING:
        import bm25s

    logging.getLogger("bm25s").setLevel(logging.WARNING)  # it sets itself to DEBUG on import
    words = terms if all(map(is_latin, queries)) else loose_terms
    index = bm25s.BM25()
    index.index([words(text) or [""] for text in texts], show_progress=False)
    rows = [index.get_scores_from_ids(index.get_tokens_ids(words(query))) for query in queries]
    scores = np.array(rows, dtype=np.float32)
    scaled: Vectors = scores / np.maximum(scores.max(axis=1, keepdims=True), 1e-6)
    return scaled


async def score(
    texts: Sequence[str], queries: Sequence[str], embedder: Embedder | None, keep: int = SHORTLIST
) -> Vectors:
    """How well each text answers each query. With no embedder that reads it, by words alone."""
    scores = await asyncio.to_thread(word_scores, texts, queries)
    if embedder and (read := [at for at, query in enumerate(queries) if embedder.reads(query)]):
        shortlist = np.unique(np.argsort(-scores[read], kind="stable")[:, :keep])
        wanted = [queries[at] for at in read]
        vectors = await embedder.embed([*wanted, *(texts[at] for at in shortlist)])
        meaning = vectors[: len(read)] @ vectors[len(read) :].T
        scores[np.ix_(np.array(read), shortlist)] += MEANING_WEIGHT * meaning.clip(min=0)
    return scores


async def rank(
    passages: Sequence[Passage],
    queries: Sequence[str],
    count: int,
    embedder: Embedder | None,
    keep: int = SHORTLIST,
) -> list[Passage]:
    """Only each query's best `keep` are ranked by meaning, which takes nearly all the time."""
    if not passages:
        return []
    texts = [passage.in_context for passage in passages]
    scores = await score(texts, queries, embedder, keep)
    relevant = (scores >= RELEVANT_SHARE * scores.max(axis=1, keepdims=True)).any(axis=0)
    standing = np.array([STANDING.get(passage.source.kind, 0) for passage in passages])
    scores *= 1 + STANDING_BONUS * standing
    return [passages[at] for at in best_first(scores) if relevant[at]][:count]


def best_first(scores: Vectors) -> list[int]:
    """The best text for each query, then the second best for each, so that no part goes short."""
    return in_turn(np.argsort(-scores, kind="stable").tolist())


def in_turn(lists: Iterable[Sequence[T]]) -> list[T]:
    """The first of each, then the second of each, so that a cut leaves none of them out."""
    return list(dict.fromkeys(x for x in chain(*zip_longest(*lists)) if x is not None))


def distinct(passages: Iterable[Passage]) -> list[Passage]:
    return list({passage.id: passage for passage in passages}.values())


def spread(passages: Sequence[Passage], count: int) -> list[Passage]:
    """For an overview of a page: its opening, and then passages from all the way through it."""
    if len(passages) <= count:
        return list(passages)
    opening = count // 3
    rest = np.linspace(opening, len(passages) - 1, count - opening).round().astype(int)
    return [*passages[:opening], *(passages[at] for at in rest)]
