"""Small talk that plain rules miss, known by its likeness to example messages."""

import numpy as np

from wellread.errors import EmbeddingError
from wellread.evidence.embedder import Embedder, Vectors
from wellread.graph.route import Asked, Route
from wellread.graph.small_talk import EXAMPLES, is_addressed, other_words, sounds_like_small_talk

NEAR = 0.35  # small talk is at least this near to one of its examples
DOUBT = 0.15  # what each word that may name a subject counts against it, and a "you" for it


class Likeness:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._learnt: tuple[Vectors, Vectors] | None = None

    async def route(self, asked: Asked, by_rules: Route) -> Route:
        message = asked.message
        if by_rules.links or not (by_rules.wanted and sounds_like_small_talk(message)):
            return by_rules
        try:
            (vector,) = await self._embedder.embed([message])
            examples, direction = self._learnt = self._learnt or await self._learn()
        except EmbeddingError:
            return by_rules  # the researcher tells of it
        needed = DOUBT * (len(other_words(message)) - is_addressed(message))
        if (examples @ vector).max() >= NEAR and direction @ vector > needed:
            return Route(intent="conversation", query=message)
        return by_rules

    async def _learn(self) -> tuple[Vectors, Vectors]:
        """The small talk's vectors, and the direction from questions (-1) to small talk (1).

        The nearest example alone goes by subject, and takes "How old is he?" for "How old are
        you?". A ridge regression on all of them goes by who is meant.
        """
        talk, questions = EXAMPLES["small_talk"], EXAMPLES["questions"]
        vectors = await self._embedder.embed([*talk, *questions])
        labels = np.repeat([1, -1], [len(talk), len(questions)])
        weights = np.linalg.solve(vectors @ vectors.T + np.eye(len(vectors)), labels)
        return vectors[: len(talk)], (weights @ vectors).astype(np.float32)
